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
from pathshift.methods.deap.homes import homes_of, own_factor
from pathshift.methods.regulators import Regulators
from pathshift.model.changes import Changes
from pathshift.model.collection import Collection
from pathshift.model.gene_sets import unweighted
from pathshift.stats.competitive import enrichment, standardised

CLEAR = 1.645
"""Further evidence counts from this z-score on, which chance reaches one time in twenty."""

_SURE = 5
"""A best path further beyond its rotations says how strong the study is, not which map it is."""

MANY_MAPS = 100
"""From this many on, random genes are drawn from the maps', which change more than others do."""

_IN_STEP = 0.5
"""Members move in step if their mean t is this many of all genes' SDs from the mean."""


class Ranking(NamedTuple):
    """For each pathway.

    Attributes:
        columns: Its `rank_score`, `activity`, `drivers` and `regulators`; and its `naming_score`,
            in which its own factor counts twice, since such a map best names a finding.
        competitive_p: The chance that random genes change as much as its members, its targets or
            those of the factors whose home it is.
        signals: What each gene adds to its members' score.
        reach: The genes that it accounts for: those, and the changed targets of its own factor.
        unmapped: The first regulator, if it stands out and no map is its home, unless the
            leading map has a factor of its own.
    """

    columns: dict[str, Floats | list[str]]
    competitive_p: Floats
    signals: csr_array
    reach: csr_array
    unmapped: str | None


def rank_pathways(
    changes: Changes,
    collection: Collection,
    rows: Ints,
    regulators: Regulators | None,
    z_paths: Floats,
) -> Ranking:
    """Judge some `rows` of a collection, whose best paths have these z-scores if it has samples."""
    t, genes, outputs = changes.t, changes.genes, collection.outputs
    members = unweighted(collection.members.on(genes)[rows])
    targets = outputs["targets"].on(genes)[rows]
    peers = np.unique(members.indices) if len(rows) >= MANY_MAPS else np.arange(len(t))
    z_members = enrichment(members[:, peers], np.abs(t[peers]))
    z_targets = enrichment(unweighted(targets)[:, peers], np.abs(t[peers]))
    z_targets = np.where(np.diff(targets.indptr), z_targets, np.nan)
    further, signed = [np.minimum(z_paths, _SURE)], [standardised(targets, t)]
    signals = reach = findings.signals(members, np.abs(t))
    explaining, z_own, unmapped = [""] * len(rows), np.full(len(rows), np.nan), None
    if regulators and regulators.genes:
        factors = outputs["effectors"].on(regulators.genes)[rows]
        homes = homes_of(collection, regulators)[rows]
        z_own, own = own_factor(homes, regulators, CLEAR)
        further.append(enrichment(unweighted(factors), np.abs(regulators.scores)))
        signed += [standardised(factors, regulators.scores), (own * factors) @ regulators.z]
        reach = signals + own @ regulators.signals
        explaining = regulators.explaining(signals, unweighted(factors), own)
        first = regulators.table.iloc[0]
        if first["stands_out"] and first.name not in homes.indices:
            unmapped = first["regulator"]

    scores = z_members + _clear(z_targets) + _clear(z_own) + sum(map(_clear, further))
    naming = (scores + _clear(z_own)).clip(0)
    if unmapped and len(rows) and z_own[naming.argmax()] > CLEAR:
        unmapped = None
    direction = _direction(np.array(signed), outputs["members"].on(genes)[rows], members, t)
    columns: dict[str, Floats | list[str]] = {
        "rank_score": scores,
        "naming_score": naming,
        "activity": findings.activity(direction),
        "drivers": findings.drivers(signals, changes.labels),
        "regulators": explaining,
    }
    p = special.ndtr(-np.array([z_members, z_targets, z_own]))
    return Ranking(columns, _simes(p), signals, reach, unmapped)


def _clear(z: Floats) -> Floats:
    """Keep only clear evidence: many maps draw no targets, or others than a study's cells have."""
    return np.asarray(np.fmax(z - CLEAR, 0))


def _simes(p: Floats) -> Floats:
    """Join the p-values in each column, of which some may be missing."""
    places = np.arange(1, len(p) + 1)[:, None]
    return np.asarray(np.nanmin(np.sort(p, axis=0) / places, axis=0) * (~np.isnan(p)).sum(axis=0))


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
