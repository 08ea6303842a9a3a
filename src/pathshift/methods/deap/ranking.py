"""Which pathways stand out, and which way: from their members, their targets and their factors.

A signal changes a pathway's activity, and that shows in the expression of its targets more than of
its members. A best path reaches one target at most, so the ranking looks at the whole map.
"""

from typing import NamedTuple

import numpy as np
from scipy import special
from scipy.sparse import csr_array

from pathshift.base.arrays import Floats, Ints
from pathshift.methods import findings
from pathshift.methods.regulators import Regulators
from pathshift.model.changes import Changes
from pathshift.model.collection import Collection
from pathshift.model.gene_sets import unweighted
from pathshift.stats.competitive import enrichment, standardised

CLEAR = 1.645
"""Targets and factors count from this z-score on, which chance reaches one time in twenty."""

_IN_STEP = 0.5
"""Members move in step if their mean t is this many of all genes' SDs from the mean."""


class Ranking(NamedTuple):
    """For each pathway.

    Attributes:
        columns: Its `rank_score`, `activity`, `drivers` and `regulators`.
        competitive_p: The chance that random genes change as much as its members or its targets.
        signals: What each gene adds to its members' score.
    """

    columns: dict[str, Floats | list[str]]
    competitive_p: Floats
    signals: csr_array


def rank_pathways(
    changes: Changes, collection: Collection, rows: Ints, regulators: Regulators | None
) -> Ranking:
    """Judge some `rows` of a collection."""
    t, genes, outputs = changes.t, changes.genes, collection.outputs
    members = unweighted(collection.members.on(genes)[rows])
    targets = outputs["targets"].on(genes)[rows]
    z_members, z_targets = (
        enrichment(members, np.abs(t)),
        enrichment(unweighted(targets), np.abs(t)),
    )
    # Many maps draw no targets, or others than a study's cells have: only clear evidence counts.
    scores = z_members + np.maximum(z_targets - CLEAR, 0)
    signed = [standardised(targets, t)]
    signals, explaining = findings.signals(members, np.abs(t)), [""] * len(rows)
    if regulators and regulators.genes:
        factors = outputs["effectors"].on(regulators.genes)[rows]
        scores += np.maximum(enrichment(unweighted(factors), np.abs(regulators.scores)) - CLEAR, 0)
        signed.append(standardised(factors, regulators.scores))
        explaining = regulators.explaining(signals, factors)

    has_targets = np.diff(targets.indptr) > 0
    p = special.ndtr(-np.array([z_members, z_targets]))
    simes = np.minimum(2 * p.min(axis=0), p.max(axis=0))
    direction = _direction(np.array(signed), outputs["members"].on(genes)[rows], members, t)
    columns: dict[str, Floats | list[str]] = {
        "rank_score": scores,
        "activity": findings.activity(direction),
        "drivers": findings.drivers(signals, changes.labels),
        "regulators": explaining,
    }
    return Ranking(columns, np.where(has_targets, simes, p[0]), signals)


def _direction(outputs: Floats, signed_members: csr_array, members: csr_array, t: Floats) -> Floats:
    """Join the outputs' z-scores; a map that has no outputs goes by its signed members.

    Members that say more than that overrule it if they move in step, as the cell cycle's do, and
    otherwise leave it open where they disagree.
    """
    terms = np.count_nonzero(outputs, axis=0)
    z = np.where(
        terms, outputs.sum(axis=0) / np.sqrt(terms.clip(1)), standardised(signed_members, t)
    )
    bulk = standardised(members, t)
    is_louder = np.abs(bulk) > np.abs(z)
    is_in_step = np.abs(bulk) >= _IN_STEP * np.sqrt(np.diff(members.indptr))
    return np.select([is_louder & is_in_step, is_louder & (bulk * z < 0)], [bulk, 0], z)
