"""From tested pathways to findings: those that stand out, grouped by the genes that they share."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from pathshift.base.arrays import Flags, Floats
from pathshift.base.errors import examples
from pathshift.base.significance import FDR
from pathshift.model.changes import Changes
from pathshift.model.curated import borrows
from pathshift.stats.combining import simes
from pathshift.stats.resampling import benjamini_hochberg

DRIVERS = 10
SHARED = 0.5
"""A pathway belongs to a finding if this share of its signal is in that finding's genes."""
CALLED = 1.96
"""A direction is called from this z-score on."""


def activity(z: Floats) -> list[str]:
    """Call each z-score up or down, or leave it open."""
    return ["up" if value >= CALLED else "down" if value <= -CALLED else "" for value in z]


def standing_out(*tests: Floats) -> dict[str, Floats | Flags]:
    """Return the verdict's columns, from the p-values of one competitive test or of several.

    Each test is a family of its own, with gaps where it does not apply. They share the error rate.
    """
    families = [benjamini_hochberg(p) for p in tests if not np.isnan(p).all()] or list(tests)
    q = simes(np.nan_to_num(families, nan=1))
    return {"q_stands_out": q, "stands_out": q <= FDR}


def signals(weights: csr_array, x: Floats) -> csr_array:
    """Return sets by genes: what each gene adds to its set's score, where it adds anything."""
    added = (weights * (x - x.mean())).tocsr()
    added.data = added.data.clip(0)
    added.eliminate_zeros()
    return added


def drivers(signals: csr_array, changes: Changes) -> dict[str, list[str]]:
    """Name the genes that add most to each set, and say which way each of them went."""
    spans = map(slice, signals.indptr[:-1], signals.indptr[1:], strict=True)
    top = [signals.indices[s][np.argsort(-signals.data[s], kind="stable")[:DRIVERS]] for s in spans]
    ways: list[str] = np.where(changes.t < 0, "down", "up").tolist()
    words = {"drivers": changes.labels, "driver_directions": ways}
    return {key: [";".join(own[g] for g in genes) for genes in top] for key, own in words.items()}


def with_findings(
    table: pd.DataFrame, signals: csr_array, has_own: Flags | None = None
) -> pd.DataFrame:
    """Add `finding` and `finding_name` to a table in rank order.

    Its index is of `signals`, and of `has_own`: whether a row has a factor of its own, which
    lets the map of a disease name the first finding if it leads.
    """
    found = table[table["stands_out"]]
    is_borrower = np.array(list(map(borrows, found["pathway"], found["name"], strict=True)), bool)
    if has_own is not None:
        is_borrower[:1] &= ~has_own[found.index[:1]]
    leads = pd.Series(_leads(signals[found.index.to_numpy()], is_borrower), found.index)
    names = found["name"].where(found["name"] != "", found["pathway"]).to_numpy()
    return table.assign(
        finding=pd.Series(pd.factorize(leads)[0] + 1, found.index, dtype="Int64"),
        finding_name=pd.Series(names[leads.to_numpy(int)], found.index, dtype=str),
    ).fillna({"finding_name": ""})


def in_brief(table: pd.DataFrame) -> str:
    """Sum up a table of pathways in a line."""
    found = table.dropna(subset="finding").drop_duplicates("finding")["finding_name"]
    return f"{len(table):,} pathways; findings: {examples(found, 3) or 'none'}"


def _leads(signals: csr_array, is_borrower: Flags) -> list[int]:
    """Give each row the row that names its finding.

    The maps of single processes come first, and each joins the finding that holds most of its
    signal, or starts one. A map of a disease draws on many, so all of them together count, and it
    joins the first that holds a good part of it.
    """
    leads = list(range(len(is_borrower)))
    founders: list[int] = []
    named_by = np.zeros((signals.shape[1], 0), bool)  # genes by findings: those of the founder
    is_taken = np.zeros(signals.shape[1], bool)
    for row in np.argsort(is_borrower, kind="stable").tolist():
        own = slice(*signals.indptr[row : row + 2])
        genes, shares = signals.indices[own], signals.data[own] / signals.data[own].sum()
        overlaps = shares @ named_by[genes]
        shared = shares @ is_taken[genes] if is_borrower[row] else overlaps.max(initial=0)
        if shared >= SHARED and overlaps.any():
            leads[row] = founders[np.argmax(overlaps >= overlaps.max() / (1 + is_borrower[row]))]
        else:
            founders.append(row)
            named_by = np.column_stack([named_by, signals[[row]].toarray()[0] > 0])
            is_taken |= named_by[:, -1]
        is_taken[genes] = True
    return leads
