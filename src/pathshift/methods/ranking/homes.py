"""Which map each factor and each footprint speaks for.

Dozens of maps draw STAT1 at their margin, and one is built around it. That one is its home, and
STAT1 is one of that map's own factors. A footprint's home is known by its name.
"""

from typing import NamedTuple

import numpy as np
from scipy import special
from scipy.sparse import csr_array

from pathshift.base.arrays import Floats
from pathshift.methods.ranking import CLEAR, clear
from pathshift.methods.regulators import Regulators
from pathshift.model.collection import Collection
from pathshift.model.curated import borrows, known_links, plain, speaks_for

_HUB, _AS_CENTRAL = 0.03, 0.8
"""A factor's home has it on this share of its edges, and on this much of its largest share."""


class Own(NamedTuple):
    """The most changed of each map's own factors, or of its own footprints.

    Attributes:
        homes: Maps by all the factors, with a 1 for each of its own.
        chosen: The same, with a 1 for that one alone.
        names: Its name, or nothing.
        z: Its signed z-score, or 0.
        p: The p-value of its verdict, allowing for the number to choose from; or NaN.
        term: What it adds to the map's rank.
    """

    homes: csr_array
    chosen: csr_array
    names: list[str]
    z: Floats
    p: Floats
    term: Floats


def own_factors(collection: Collection, factors: Regulators) -> Own:
    """Find each map's own factor. A disease's map is home only to one that no other kind has."""
    shares = collection.outputs["hubs"].on(factors.genes)
    is_borrower = np.array([borrows(p.id, p.name) for p in collection.pathways], bool)
    maps, held, share = (entries := shares.tocoo()).row, entries.col, entries.data
    share = share * ~(is_borrower[maps] & np.isin(held, held[~is_borrower[maps]]))
    most = np.zeros(shares.shape[1])
    np.maximum.at(most, held, share)
    is_home = share >= (_AS_CENTRAL * most[held]).clip(_HUB)
    homes = csr_array((np.ones(is_home.sum()), (maps[is_home], held[is_home])), shares.shape)
    return _most_changed(homes, factors)


def own_footprints(collection: Collection, footprints: Regulators) -> Own:
    """Find each map's own footprint.

    Few maps have one, and any strong treatment moves them all. So its score has to pass the usual
    one of the footprints that have a home, as well as chance.
    """
    names, more = footprints.column("regulator").tolist(), footprints.network.links
    own = _most_changed(speaks_for(names, collection.pathways, more), footprints)
    listed = {plain(footprint) for footprint, _ in (*known_links(), *more)}
    has_home = (own.homes.sum(axis=0) > 0) | np.array([plain(name) in listed for name in names])
    usual = np.sqrt(np.square(footprints.scores[has_home]).sum() / (has_home.sum() + 1))
    return own._replace(
        term=(own.chosen @ np.abs(footprints.scores) - np.hypot(usual, CLEAR)).clip(0)
    )


def _most_changed(homes: csr_array, regulators: Regulators) -> Own:
    z, choices = regulators.z.independent, np.diff(homes.indptr)
    maps = np.flatnonzero(choices)
    best = np.ravel((homes * (1 + np.abs(regulators.scores))).tocsr().argmax(axis=1))
    chosen = csr_array((np.ones(len(maps)), (maps, best[maps])), homes.shape)
    names = np.where(choices, regulators.column("regulator")[best], "").tolist()
    p = np.where(choices, regulators.column("p_stands_out")[best] * choices, np.nan).clip(max=1)
    by_chance = special.log_ndtr(-np.abs(chosen @ regulators.scores)) + np.log(2 * choices.clip(1))
    return Own(
        homes, chosen, names, chosen @ z, p, clear(-special.ndtri_exp(by_chance.clip(max=0)))
    )
