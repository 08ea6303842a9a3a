"""Everything before the rotations: observed scores, best paths and the pilot."""

import numpy as np
from scipy.sparse import csr_array

from pathshift.base.arrays import Flags, Floats
from pathshift.base.errors import InputError
from pathshift.base.qc import Ledger
from pathshift.config import DeapSettings
from pathshift.methods.deap import FIRST_ROTATIONS, cache, sweep
from pathshift.methods.deap.circuit import Unfolded
from pathshift.methods.deap.effects import build_statistic, membership
from pathshift.methods.deap.model import DeapTest, Null, Observed
from pathshift.methods.deap.nodes import node_columns
from pathshift.methods.deap.paths import Path, best_paths, path_genes, sole_gene
from pathshift.methods.deap.rotate import rotated_scores
from pathshift.methods.deap.stability import bootstrap_shifts
from pathshift.methods.deap.statistics import LogRatio, Statistic
from pathshift.methods.method import Task
from pathshift.model.changes import Changes
from pathshift.model.comparison import Comparison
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
    """Score the observed data, and estimate each pathway's null mean and SD if it has samples."""
    changes, settings, seed = task.changes, task.settings, task.seed
    symbols = {**changes.symbols, **task.collection.symbols}
    unfolded = cache.unfolded(task.collection.pathways, settings.max_states, task.threads)
    members = membership(unfolded.nodes, changes.genes, changes.measured.to_numpy())
    effects = changes.t if settings.statistic == "moderated_t" else changes.effect
    statistic, space = _statistic(changes, settings, members, effects)

    observed = statistic.node_values(statistic.identity())[:, 0]
    labels = [";".join(sorted(symbols.get(g, g) for g in node)) for node in unfolded.nodes]
    paths = best_paths(unfolded.circuits, observed, labels)
    scores = rotated_scores(unfolded.circuits, statistic, statistic.identity())[:, 0]
    pilot: Floats = np.empty((len(scores), 0))
    if space:
        trials = statistic.draw(generator(seed, "pilot"), PILOT_ROTATIONS)
        pilot = rotated_scores(unfolded.circuits, statistic, trials)

    pathways, nodes = unfolded.pathway_nodes()
    measured = np.bincount(pathways, np.diff(members.indptr)[nodes] > 0).astype(int)
    tested = measured > 0
    null = Null.of(pilot)
    z_scores = null.standardise(scores[:, None])[:, 0]
    columns = {
        "pathway": unfolded.ids,
        "name": unfolded.names,
        "score": scores,
        "z_score": z_scores,
        "direction": np.sign([path.score for path in paths]).astype(int),
        "path": [path.spell(labels) for path in paths],
        "path_length": [len(path.nodes) for path in paths],
        "n_nodes": np.bincount(pathways),
        "n_measured": measured,
        "exact": unfolded.exact,
        "rests_on": [sole_gene(path, members, effects, changes.labels) for path in paths],
    }
    nodes_table = {}
    if not task.is_brief:
        shifts = _shifts(changes, settings, seed)
        nodes_table = node_columns(unfolded, statistic, members, shifts, paths, labels)
    method = {
        **settings.model_dump(exclude={"shards"}),
        "variance": space and space.variance,
        "sd_ratio": space and space.sd_ratio,
        "dimensions": space and 1 + round(space.df),
        "skipped": None if unfolded.ids else NO_EDGES,
    }
    qc = _ledger(unfolded, tested, space)
    chosen = path_genes(unfolded, paths, tested), _path_values(changes, members, paths)
    described = Observed(tested, columns, nodes_table, *chosen, pilot, method, qc)
    is_open = settings.rotations == "auto" and space is not None
    rotations = FIRST_ROTATIONS if settings.rotations == "auto" else settings.rotations
    rotations *= bool(space and tested.any())
    threshold = scores * (1 - sweep.TIE)
    return DeapTest(
        unfolded.circuits, statistic, seed, rotations, is_open, threshold, null, described
    )


def _statistic(
    changes: Changes, settings: DeapSettings, members: csr_array, effects: Floats
) -> tuple[Statistic, Space | None]:
    """Return the nodes' values and the space to rotate them in, which a finished table lacks."""
    if isinstance(changes, Comparison):
        fit, design = changes.fit, changes.design
        space = _space(fit.values, design, settings)
        arguments = project(fit.values, space.axes), fit.scale, space, members, design
        return build_statistic(settings.statistic, *arguments), space
    if settings.statistic == "log_of_means":
        cause = f"log_of_means needs samples, and {changes.name} is a finished table"
        raise InputError("config key deap.statistic", cause, "Use log_ratio")
    return LogRatio(members @ effects[:, None]), None


def _shifts(changes: Changes, settings: DeapSettings, seed: int) -> Floats | None:
    """Return how each bootstrap of the samples moves each gene."""
    if not isinstance(changes, Comparison):
        return None
    shifts = changes.fit.values @ bootstrap_shifts(changes.design, seed)
    return shifts / changes.fit.scale[:, None] if settings.statistic == "moderated_t" else shifts


def _path_values(changes: Changes, members: csr_array, paths: list[Path]) -> dict[str, Floats]:
    """Return each sample's signed sums along the paths, around their mean unless of ratios."""
    if not (isinstance(changes, Comparison) and paths):
        return {}
    nodes = members @ changes.values.to_numpy()
    sums = np.array([np.array(path.signs) @ nodes[path.nodes] for path in paths])
    sums -= changes.design.is_relative * sums.mean(axis=1, keepdims=True)
    return dict(zip(changes.design.samples, sums.T, strict=True))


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


def _ledger(unfolded: Unfolded, tested: Flags, space: Space | None) -> Ledger:
    qc = Ledger()
    how = f"tested, with {space.variance} variances" if space else "scored, without rotations"
    qc.record("pathways", "kept", tested.sum(), how)
    if not unfolded.ids:
        qc.record("pathways", "skipped", len(unfolded.edgeless), NO_EDGES)
        return qc
    ids = np.array(unfolded.ids)
    for name in unfolded.edgeless:
        qc.record("pathways", "skipped", 1, f"{name}: no edge, so no best path")
    for name in ids[~tested]:
        qc.record("pathways", "skipped", 1, f"{name}: no measured gene on an edge, so no best path")
    for name in ids[tested & ~unfolded.exact]:
        qc.record("pathways", "changed", 1, f"{name}: too many cycles to score every path")
    return qc
