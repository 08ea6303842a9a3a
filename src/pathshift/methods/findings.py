"""From tested pathways to findings: those that stand out, grouped by the genes that they share."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.base.errors import examples
from pathshift.base.significance import FDR
from pathshift.model.pathway import borrows
from pathshift.stats.resampling import benjamini_hochberg

DRIVERS = 10
SHARED = 0.5
"""A pathway belongs to a finding if this share of its signal is in that finding's genes."""

_CALLED = 1.96


def activity(z: Floats) -> list[str]:
    """Call each z-score up or down, or leave it open."""
    return ["up" if value >= _CALLED else "down" if value <= -_CALLED else "" for value in z]


def standing_out(rotation: Floats, competitive: Floats) -> dict[str, Floats | Flags]:
    """Return `q_stands_out`, the larger q-value of changing and of changing more than others.

    `stands_out` says whether it is small. A finished table has no rotation p-values, so its q-value
    is blank, and the second test decides alone.
    """
    both = benjamini_hochberg(rotation), benjamini_hochberg(competitive)
    return {"q_stands_out": np.maximum(*both), "stands_out": np.fmax(*both) <= FDR}


def signals(weights: csr_array, x: Floats) -> csr_array:
    """Return sets by genes: what each gene adds to its set's score, where it adds anything."""
    added = (weights * (x - x.mean())).tocsr()
    added.data = added.data.clip(0)
    added.eliminate_zeros()
    return added


def drivers(signals: csr_array, symbols: Sequence[str]) -> list[str]:
    """Name the genes that add most to each set."""
    spans = map(slice, signals.indptr[:-1], signals.indptr[1:])
    top = (signals.indices[s][np.argsort(-signals.data[s], kind="stable")[:DRIVERS]] for s in spans)
    return [";".join(symbols[gene] for gene in genes) for genes in top]


def with_findings(
    table: pd.DataFrame, signals: csr_array, reach: csr_array, merit: str
) -> pd.DataFrame:
    """Add `finding` and `finding_name` to a table in rank order.

    Its index is of `signals`, and of `reach`, which has the genes that each row accounts for.
    The size of the column `merit` says which rows may name a finding first.
    """
    found = table[table["stands_out"]]
    rows = found.index.to_numpy()
    is_borrower = np.array(list(map(borrows, found["pathway"], found["name"])), bool)
    order = np.lexsort((-found[merit].abs().to_numpy(), is_borrower))
    leads = pd.Series(_leads(signals[rows], reach[rows], is_borrower, order), found.index)
    names = found["name"].where(found["name"] != "", found["pathway"]).to_numpy()
    return table.assign(
        finding=pd.Series(pd.factorize(leads)[0] + 1, found.index, dtype="Int64"),
        finding_name=pd.Series(names[leads.to_numpy(int)], found.index, dtype=str),
    ).fillna({"finding_name": ""})


def in_brief(table: pd.DataFrame) -> str:
    """Sum up a table of pathways in a line."""
    found = table.dropna(subset="finding").drop_duplicates("finding")["finding_name"]
    return f"{len(table):,} pathways; findings: {examples(found, 3) or 'none'}"


def _leads(signals: csr_array, reach: csr_array, is_borrower: Flags, order: Ints) -> list[int]:
    """Give each row the row that names its finding.

    The maps of single processes come first in `order`, and each joins the finding that holds most
    of its signal, or starts one. A map of a disease draws on many, so all of them together count,
    and it joins the first that holds a good part of it; unless it has a factor of its own.
    """
    is_borrower = is_borrower & (np.diff(reach.indptr) == np.diff(signals.indptr))
    leads = list(range(len(order)))
    founders: list[int] = []
    named_by = np.zeros((signals.shape[1], 0), bool)  # genes by findings: those of the founder
    is_taken = np.zeros(signals.shape[1], bool)
    for row in order.tolist():
        own = slice(*signals.indptr[row : row + 2])
        genes, shares = signals.indices[own], signals.data[own] / signals.data[own].sum()
        overlaps = shares @ named_by[genes]
        shared = shares @ is_taken[genes] if is_borrower[row] else overlaps.max(initial=0)
        if shared >= SHARED and overlaps.any():
            leads[row] = founders[np.argmax(overlaps >= overlaps.max() / (1 + is_borrower[row]))]
        else:
            founders.append(row)
            named_by = np.column_stack([named_by, reach[[row]].toarray()[0] > 0])
            is_taken |= named_by[:, -1]
        is_taken[genes] = True
    return leads
