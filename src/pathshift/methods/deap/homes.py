"""Which map each regulator speaks for.

Dozens of maps draw STAT1 at their margin, and one is built around it. That one is its home, and
STAT1 is one of that map's own factors.
"""

import numpy as np
from scipy import special
from scipy.sparse import csr_array

from pathshift.base.arrays import Floats
from pathshift.methods.regulators import Regulators
from pathshift.model.collection import Collection
from pathshift.model.pathway import borrows

_HUB, _AS_CENTRAL = 0.03, 0.8
"""A factor's home has it on this share of its edges, and on this much of its largest share."""


def homes_of(collection: Collection, regulators: Regulators) -> csr_array:
    """Mark each factor's homes, in maps by factors.

    The map of a disease is home only to a factor that no other kind of map has.
    """
    shares = collection.outputs["hubs"].on(regulators.genes)
    is_borrower = np.array([borrows(p.id, p.name) for p in collection.pathways], bool)
    maps, factors, share = (entries := shares.tocoo()).row, entries.col, entries.data
    share = share * ~(is_borrower[maps] & np.isin(factors, factors[~is_borrower[maps]]))
    most = np.zeros(shares.shape[1])
    np.maximum.at(most, factors, share)
    is_home = share >= (_AS_CENTRAL * most[factors]).clip(_HUB)
    return csr_array((np.ones(is_home.sum()), (maps[is_home], factors[is_home])), shares.shape)


def own_factor(homes: csr_array, regulators: Regulators, least: float) -> tuple[Floats, csr_array]:
    """Find the most changed of each map's own factors.

    Returns:
        Its z-score, allowing for the number to choose from, or NaN; and maps by factors, with a 1
        for it if that is over `least` and it stands out.
    """
    sizes, choices = (homes * np.abs(regulators.z)).tocsr(), np.diff(homes.indptr)
    largest, best = sizes.max(axis=1).toarray().ravel(), np.ravel(sizes.argmax(axis=1))
    p = np.where(choices, 2 * special.ndtr(-largest) * choices, np.nan)
    z = -special.ndtri(p.clip(1e-300, 1))
    maps = np.flatnonzero((z > least) & regulators.table["stands_out"].loc[best].to_numpy())
    return z, csr_array((np.ones(len(maps)), (maps, best[maps])), homes.shape)
