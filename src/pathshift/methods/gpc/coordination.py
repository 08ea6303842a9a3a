"""Couples of pathways whose summaries correlate differently in the two groups."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.methods.gpc.ranks import TIE, Order, Ranks, fisher, unit_rows
from pathshift.methods.gpc.specificity import Factors
from pathshift.methods.gpc.study import MIN_RANGE
from pathshift.methods.gpc.summary import centre_groups, summarise


class Couples(NamedTuple):
    """Pathways two at a time, each summarised without the features that they share.

    Attributes:
        pathways: 2 by couples: their places among the tested pathways.
        shared: How many features each couple shares.
        summaries: 2 by couples: their rows in `order`.
        order: The summaries' sort order, after subtracting each group's mean.
        rhos: 2 by couples: Spearman's correlation in the cases, and in the controls.
        specificity: The z-score of the change beyond array-wide factors.
    """

    pathways: Ints
    shared: Ints
    summaries: Ints
    order: Order
    rhos: Floats
    specificity: Floats

    @property
    def changes(self) -> Floats:
        """What is tested for each couple."""
        return change(self.rhos)

    def reached(self, permuted: Floats) -> Ints:
        """Count the permuted changes that reach each couple's: its own, and all couples'.

        Args:
            permuted: Correlations, as groups by permutations by couples.
        """
        null, bars = change(permuted), self.changes - TIE
        pooled = null.size - np.searchsorted(np.sort(null, axis=None), bars)
        return np.array([(null >= bars).sum(axis=0), pooled])


def change(rhos: Floats) -> Floats:
    """Compare the groups on Fisher's scale, where chance moves strong and weak ties alike."""
    return np.asarray(np.abs(fisher(rhos[0]) - fisher(rhos[1])))


def couple(
    values: Floats, is_case: Flags, factors: Factors, members: Sequence[Ints], chosen: Ints
) -> Couples:
    """Correlate every two `chosen` pathways that each have two features of their own."""
    sets, rows = {p: frozenset(members[p].tolist()) for p in chosen}, []

    @cache
    def row_of(features: frozenset[int]) -> int:
        rows.append(summarise(values[sorted(features)]))
        return len(rows) - 1

    found = []
    for p, q in combinations(sorted(chosen), 2):
        own = sets[p] - sets[q], sets[q] - sets[p]
        if min(map(len, own)) > 1:
            found.append((p, q, len(sets[p]) - len(own[0]), *map(row_of, own)))
    summaries = np.array(rows).reshape(-1, len(is_case))
    varies = np.minimum(*(np.ptp(summaries[:, g], axis=1) for g in (is_case, ~is_case))) > MIN_RANGE
    table = np.array(found, np.intp).reshape(-1, 5)
    table = np.ascontiguousarray(table[varies[table[:, 3:]].all(axis=1)].T)

    ranks, (one, other) = Ranks.of(summaries, is_case), table[3:]
    rhos = np.array([np.einsum("ij,ij->i", g[one], g[other]) for g in map(unit_rows, ranks)])
    ties, rhos = factors.ties(ranks), rhos.clip(-1, 1)
    specificity = factors.specificity((ties, one), (ties, other), *rhos)
    order = Order.of(centre_groups(summaries, is_case))
    return Couples(table[:2], table[2], table[3:], order, rhos, specificity)
