"""Which pathways stand out, and which way: from their members, their targets and their factors.

A signal changes a pathway's activity, and that shows in the expression of its targets more than of
its members. A best path reaches one target at most, so the ranking looks at the whole map.
"""

from typing import NamedTuple

import numpy as np
from scipy import special
from scipy.sparse import csr_array

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.methods import findings
from pathshift.methods.regulators import Regulators
from pathshift.model.changes import Changes
from pathshift.model.collection import Collection
from pathshift.model.gene_sets import unweighted
from pathshift.model.pathway import borrows
from pathshift.stats.competitive import enrichment, standardised

CLEAR = 1.645
"""Further evidence counts from this z-score on, which chance reaches one time in twenty."""

_SURE = 5
"""A best path further beyond its rotations says how strong the study is, not which map it is."""

MANY_MAPS = 100
"""From this many on, random genes are drawn from the maps', which change more than others do."""

_HUB, _AS_CENTRAL = 0.03, 0.8
"""A factor's home has it on this share of its edges, and on this much of its largest share."""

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
    z_targets = _where_any(targets, enrichment(unweighted(targets)[:, peers], np.abs(t[peers])))
    further, signed = [np.minimum(z_paths, _SURE)], [standardised(targets, t)]
    signals = reach = findings.signals(members, np.abs(t))
    explaining, z_own, unmapped = [""] * len(rows), np.full(len(rows), np.nan), None
    if regulators and regulators.genes:
        factors = outputs["effectors"].on(regulators.genes)[rows]
        is_borrower = np.array([borrows(p.id, p.name) for p in collection.pathways], bool)
        homes = _homes(outputs["hubs"].on(regulators.genes), is_borrower)[rows]
        z_own, own = _own_factor(homes, regulators)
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


def _where_any(sets: csr_array, z: Floats) -> Floats:
    return np.where(np.diff(sets.indptr) > 0, z, np.nan)


def _simes(p: Floats) -> Floats:
    """Join the p-values in each column, of which some may be missing."""
    places = np.arange(1, len(p) + 1)[:, None]
    return np.asarray(np.nanmin(np.sort(p, axis=0) / places, axis=0) * (~np.isnan(p)).sum(axis=0))


def _homes(shares: csr_array, is_borrower: Flags) -> csr_array:
    """Mark, in maps by factors, the maps that are built around each factor.

    Dozens of maps draw STAT1 at their margin, and one is its home. The map of a disease is home
    only to a factor that no other kind of map has.
    """
    maps, factors, share = (entries := shares.tocoo()).row, entries.col, entries.data
    share = share * ~(is_borrower[maps] & np.isin(factors, factors[~is_borrower[maps]]))
    most = np.zeros(shares.shape[1])
    np.maximum.at(most, factors, share)
    is_home = share >= (_AS_CENTRAL * most[factors]).clip(_HUB)
    return csr_array((np.ones(is_home.sum()), (maps[is_home], factors[is_home])), shares.shape)


def _own_factor(homes: csr_array, regulators: Regulators) -> tuple[Floats, csr_array]:
    """Find the most changed of each map's own factors.

    Returns:
        Its z-score, allowing for the number to choose from; and maps by factors, with a 1 for it
        if that is clear and it stands out.
    """
    sizes = (homes * np.abs(regulators.z)).tocsr()
    p = 2 * special.ndtr(-sizes.max(axis=1).toarray()) * np.diff(homes.indptr)
    z, best = _where_any(homes, -special.ndtri(p.clip(1e-300, 1))), sizes.argmax(axis=1)
    maps = np.flatnonzero((z > CLEAR) & regulators.table["stands_out"].loc[best].to_numpy())
    return z, csr_array((np.ones(len(maps)), (maps, best[maps])), homes.shape)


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
