"""The terms of each pathway's rank, and its verdict."""

from collections.abc import Mapping

import numpy as np
from scipy import special
from scipy.sparse import csr_array, diags_array

from pathshift.base.arrays import Floats
from pathshift.base.networks import FOOTPRINTS, REGULONS, Network
from pathshift.methods import findings
from pathshift.methods.ranking import Ranking, clear
from pathshift.methods.ranking.activity import activity_columns
from pathshift.methods.ranking.homes import own_factors, own_footprints
from pathshift.methods.regulators import Regulators
from pathshift.model.changes import Changes
from pathshift.model.collection import Collection
from pathshift.model.curated import borrows
from pathshift.model.gene_sets import unweighted
from pathshift.stats.competitive import enrichment, standardised

MAP_CORRELATION = 0.01
"""The usual correlation of the absolute changes of two genes in a map."""


def rank_pathways(
    changes: Changes,
    collection: Collection,
    activities: Mapping[Network, Regulators],
    z_paths: Mapping[str, float],
) -> Ranking:
    """Judge every pathway. `z_paths` has the z-score of each best path that there is, by id."""
    t, pathways, outputs = changes.t, collection.pathways, collection.outputs
    members = unweighted(collection.members.on(changes.genes))
    is_ranked = np.diff(members.indptr) > 0
    zeros: Floats = np.zeros(len(pathways))
    moved = changes.statistics.absolute.test(members, MAP_CORRELATION)
    p = [special.ndtr(-moved.correlated)]
    signed = [standardised(outputs["targets"].on(changes.genes), t)]
    signals = findings.signals(members, np.abs(t))
    columns = dict.fromkeys(("regulators", "own_factor", "own_footprint"), [""] * len(pathways))
    of_factors, of_own, z_footprint, unmapped = zeros, zeros, zeros, None
    own_signals, has_own = csr_array(signals.shape), np.zeros(len(pathways), bool)

    if (factors := activities.get(REGULONS)) and factors.genes:
        own, effectors = own_factors(collection, factors), outputs["effectors"].on(factors.genes)
        found = (own.chosen * factors.column("stands_out")).tocsr()
        of_factors = clear(enrichment(unweighted(effectors), np.abs(factors.scores)))
        of_own, own_signals = own.term, own.chosen @ factors.signals
        has_own = found.sum(axis=1) > 0
        p.append(own.p)
        signed += [standardised(effectors, factors.scores), (found * effectors).sum(axis=1) * own.z]
        columns["regulators"] = factors.explaining(signals, unweighted(effectors), found)
        columns["own_factor"], first = own.names, factors.table.iloc[0]
        if first["stands_out"] and first.name not in own.homes.indices:
            unmapped = first["regulator"]

    if (footprints := activities.get(FOOTPRINTS)) and footprints.genes:
        own = own_footprints(collection, footprints)
        is_larger = own.term > of_own
        own_signals = _scaled(own_signals, 1.0 * ~is_larger)
        own_signals += _scaled(own.chosen @ footprints.signals, 1.0 * is_larger)
        of_own, z_footprint, columns["own_footprint"] = (
            np.maximum(of_own, own.term),
            own.z,
            own.names,
        )
        p.append(own.p)

    terms = {
        "rank_members": moved.independent,
        "rank_path": clear(np.array([z_paths.get(pathway.id, 0) for pathway in pathways])),
        "rank_factors": of_factors,
        "rank_own": of_own,
    }
    scores = np.sum(list(terms.values()), axis=0)
    signals = _scaled(signals, moved.independent.clip(1e-6)) + _scaled(own_signals, of_own)
    if unmapped and len(scores):
        lead = pathways[top := scores.argmax()]
        if has_own[top] or (of_own[top] and not borrows(lead.id, lead.name)):
            unmapped = None
    drivers = findings.drivers(signals, changes)
    is_signalling = np.array([pathway.is_signalling for pathway in pathways], bool)
    evidence = z_footprint, signed, standardised(members, t), is_signalling
    return Ranking(
        {
            "pathway": [pathway.id for pathway in pathways],
            "name": [pathway.name for pathway in pathways],
            "rank_score": scores,
            **terms,
            **columns,
            **drivers,
            **activity_columns(*evidence, drivers["driver_directions"]),
            **findings.standing_out(*np.where(is_ranked, p, np.nan)),
        },
        is_ranked,
        signals,
        has_own,
        unmapped,
    )


def _scaled(signals: csr_array, totals: Floats) -> csr_array:
    """Make each row add up to its total."""
    return csr_array(diags_array(totals / signals.sum(axis=1).clip(1e-100)) @ signals)
