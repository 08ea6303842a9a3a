"""Everything before the rotations: observed scores, best paths and the pilot."""

import numpy as np

from pathshift.base.arrays import Flags, Floats
from pathshift.base.errors import InputError
from pathshift.base.qc import Ledger
from pathshift.config import DeapSettings
from pathshift.methods.deap import FIRST_ROTATIONS, cache, sweep
from pathshift.methods.deap.circuit import Unfolded
from pathshift.methods.deap.effects import build_statistic, membership
from pathshift.methods.deap.model import DeapTest, Null, Observed
from pathshift.methods.deap.nodes import node_columns
from pathshift.methods.deap.paths import best_paths, sole_gene
from pathshift.methods.deap.ranking import rank_pathways
from pathshift.methods.deap.rotate import rotated_scores
from pathshift.methods.deap.stability import bootstrap_shifts
from pathshift.methods.method import Task
from pathshift.stats.design.model import Design
from pathshift.stats.genewise import project
from pathshift.stats.resampling import generator
from pathshift.stats.rotation_space import Space, rotation_space

PILOT_ROTATIONS = 1024
NO_EDGES = "no pathway of the collection has an edge"


def obstacle(task: Task[DeapSettings]) -> str | None:
    """Say why DEAP does not apply to the pathways, if it does not."""
    return None if any(pathway.edges for pathway in task.collection.pathways) else NO_EDGES


def prepare(task: Task[DeapSettings]) -> DeapTest:
    """Score the observed data, and estimate each pathway's null mean and SD."""
    design = task.comparison.design
    settings, seed = task.settings, task.seed
    symbols = {**task.comparison.symbols, **task.collection.symbols}
    unfolded = cache.unfolded(task.collection.pathways, settings.max_states, task.threads)
    fit, measurements = task.comparison.fit, task.comparison.measured.to_numpy()
    matrix = fit.values
    space = _space(matrix, design, settings)
    genes = task.comparison.genes
    members = membership(unfolded.nodes, genes, measurements)
    coordinates = project(matrix, space.axes)
    statistic = build_statistic(
        settings.statistic, coordinates, fit.scale, space.axes, members, design
    )

    observed = statistic.node_values(statistic.identity())[:, 0]
    labels = [";".join(sorted(symbols.get(g, g) for g in node)) for node in unfolded.nodes]
    paths = best_paths(unfolded.circuits, observed, labels)
    scores = rotated_scores(unfolded.circuits, statistic, statistic.identity())[:, 0]
    trials = statistic.draw(generator(seed, "pilot"), PILOT_ROTATIONS)
    pilot = rotated_scores(unfolded.circuits, statistic, trials)

    pathways, nodes = unfolded.pathway_nodes()
    measured = np.bincount(pathways, np.diff(members.indptr)[nodes] > 0).astype(int)
    tested = measured > 0
    rows = np.flatnonzero([bool(pathway.edges) for pathway in task.collection.pathways])
    ranking = rank_pathways(task.comparison, task.collection, rows, task.regulators)
    effects = fit.t if settings.statistic == "moderated_t" else fit.effect
    columns = {
        "pathway": unfolded.ids,
        "name": unfolded.names,
        "score": scores,
        "direction": np.sign([path.score for path in paths]).astype(int),
        "path": [path.spell(labels) for path in paths],
        "path_length": [len(path.nodes) for path in paths],
        "n_nodes": np.bincount(pathways),
        "n_measured": measured,
        "exact": unfolded.exact,
        "rests_on": [sole_gene(path, members, effects, task.comparison.labels) for path in paths],
        "competitive_p": ranking.competitive_p,
        **ranking.columns,
    }
    nodes_table = {}
    if not task.is_brief:
        shifts = matrix @ bootstrap_shifts(design, seed)
        if settings.statistic == "moderated_t":
            shifts /= fit.scale[:, None]
        nodes_table = node_columns(unfolded, statistic, members, shifts, paths, labels)
    method = {
        **settings.model_dump(exclude={"shards"}),
        "variance": space.variance,
        "sd_ratio": space.sd_ratio,
        "dimensions": space.axes.shape[1],
        "skipped": None if unfolded.ids else NO_EDGES,
    }
    qc = _ledger(unfolded, tested, space)
    described = Observed(tested, columns, nodes_table, pilot, ranking.signals, method, qc)
    is_open = settings.rotations == "auto"
    rotations = (
        FIRST_ROTATIONS if settings.rotations == "auto" else settings.rotations
    ) * tested.any()
    threshold = scores * (1 - sweep.TIE)
    null = Null.of(pilot)
    return DeapTest(
        unfolded.circuits, statistic, seed, int(rotations), is_open, threshold, null, described
    )


def _space(values: Floats, design: Design, settings: DeapSettings) -> Space:
    if settings.statistic != "log_of_means":
        return rotation_space(values, design, settings.variance)
    if settings.variance == "unequal":
        raise InputError(
            "config key deap.variance",
            "log_of_means differs between groups of unequal variance even if no mean does",
            "Use log_ratio or moderated_t with it",
        )
    return rotation_space(values, design, "pooled")


def _ledger(unfolded: Unfolded, tested: Flags, space: Space) -> Ledger:
    qc = Ledger()
    qc.record("pathways", "kept", tested.sum(), f"tested, with {space.variance} variances")
    if not unfolded.ids:
        qc.record("pathways", "skipped", len(unfolded.edgeless), f"DEAP was skipped: {NO_EDGES}")
        return qc
    ids = np.array(unfolded.ids)
    for name in unfolded.edgeless:
        qc.record("pathways", "dropped", 1, f"{name}: no edge")
    for name in ids[~tested]:
        qc.record("pathways", "dropped", 1, f"{name}: no measured gene on an edge")
    for name in ids[tested & ~unfolded.exact]:
        qc.record("pathways", "changed", 1, f"{name}: too many cycles to score every path")
    return qc
