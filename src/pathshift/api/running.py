"""Running the methods, on a prepared study, a finished table or a DataFrame of log2 values."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

import pandas as pd
from threadpoolctl import threadpool_limits

from pathshift.api.arguments import (
    Footprints,
    Pathways,
    Sheet,
    as_analysis,
    as_collection,
    as_networks,
    as_study,
)
from pathshift.base.errors import InputError
from pathshift.config import DeapSettings, GpcSettings, SetsSettings
from pathshift.config.loading import parse
from pathshift.methods import DEAP, GPC, METHODS, SETS, combination
from pathshift.methods.scores import sample_scores

if TYPE_CHECKING:
    from pathshift.methods.deap.results import DeapResult
    from pathshift.methods.gpc.results import GpcResult
    from pathshift.methods.sets.steps import SetsResult

Keys = Mapping[str, Any] | None


def run_deap(
    expression: Any,
    samples: Sheet = None,
    pathways: Pathways | None = None,
    contrast: Keys = None,
    *,
    regulons: Pathways | None = None,
    footprints: Footprints | None = None,
    seed: int = 1,
    threads: int = 1,
    describe_nodes: bool = False,
    **settings: Any,
) -> DeapResult:
    """Find each pathway's best path, and test it by rotation.

    Args:
        expression: What `prepare_study` or `read_finished_table` returns; or a DataFrame of
            normalised log2 values or NaN, whose genes are the index or a `gene` column.
        samples: The DataFrame's sample sheet. Samples are the index or a `sample` column.
        pathways: An edge table, a path, a `Collection` or `Pathway` objects.
        contrast: A contrast as in the config, with any `covariates` and `block`.
        regulons: Regulators and their targets, which sharpen the ranking and explain it.
        footprints: One source or a list of them, which rank and call the pathways they speak for.
        seed: Seeds the rotations.
        threads: How many threads share them. It never changes a result.
        describe_nodes: Also fill the result's `nodes`, which takes a bootstrap.
        **settings: The keys of the config's `deap` section.

    Returns:
        The result, whose `pathways` is the workflow's `deap.tsv`.
    """
    options = parse(DeapSettings, settings, "deap")
    how: dict[str, Any] = {"seed": seed, "threads": threads, "is_brief": not describe_nodes}
    networks = as_networks(expression, regulons, footprints)
    analysis = as_analysis(expression, samples, contrast, networks, **how)
    collection = as_collection(pathways, expression)
    result = cast("DeapResult", analysis.run(DEAP, collection, options))
    return replace(result, changes=analysis.changes(), collection=collection)


def run_sets(
    expression: Any,
    samples: Sheet = None,
    pathways: Pathways | None = None,
    contrast: Keys = None,
    *,
    regulons: Pathways | None = None,
    footprints: Footprints | None = None,
    **settings: Any,
) -> SetsResult:
    """Test gene sets, with the arguments of `run_deap`. The result's `pathways` is `sets.tsv`."""
    options = parse(SetsSettings, settings, "sets")
    networks = as_networks(expression, regulons, footprints)
    analysis = as_analysis(expression, samples, contrast, networks)
    return cast("SetsResult", analysis.run(SETS, as_collection(pathways, expression), options))


def run_gpc(
    expression: Any,
    samples: Sheet = None,
    pathways: Pathways | None = None,
    contrast: Keys = None,
    *,
    seed: int = 1,
    threads: int = 1,
    **settings: Any,
) -> GpcResult:
    """Score every gene against every pathway's summary, and test the pairs by permutation.

    The arguments are those of `run_deap`, with the keys of the config's `gpc` section. For
    `level="feature"`, a DataFrame has a `feature` column beside its `gene` column.

    Returns:
        The result, whose `pathways`, `pairs` and `top` are the workflow's three tables.
    """
    options = parse(GpcSettings, settings, "gpc")
    analysis = as_analysis(
        expression, samples, contrast, by_feature=options.by_feature, seed=seed, threads=threads
    )
    return cast("GpcResult", analysis.run(GPC, as_collection(pathways, expression), options))


def run_regulators(
    expression: Any,
    samples: Sheet = None,
    regulons: Pathways | None = None,
    contrast: Keys = None,
    *,
    footprints: Footprints | None = None,
) -> pd.DataFrame:
    """Return the workflow's `regulators.tsv`; or its `footprints.tsv`, given those instead."""
    if len(networks := as_networks(expression, regulons, footprints)) != 1:
        cause = "footprints are given too" if networks else "none are given"
        raise InputError("regulons", cause, "Give either regulons or footprints")
    [tested] = as_analysis(expression, samples, contrast, networks).activities.values()
    return tested.table.reset_index(drop=True)


def compare_genes(expression: Any, samples: Sheet = None, contrast: Keys = None) -> pd.DataFrame:
    """Return each gene's effect, moderated t, p and q: the workflow's `genes.tsv`."""
    return as_analysis(expression, samples, contrast).genes()


def score_samples(expression: Any, pathways: Pathways) -> pd.DataFrame:
    """Score every pathway in every sample, blind to the groups: the workflow's `scores.tsv`."""
    sheet = None
    if isinstance(expression, pd.DataFrame):
        names = expression.columns.astype("str")
        sheet = pd.DataFrame({"sample": names[~names.str.lower().isin(["gene", "feature"])]})
    study, collection = as_study(expression, sheet), as_collection(pathways, expression)
    with threadpool_limits(1):
        scores = sample_scores(study, collection)
    if scores.empty:
        cause = "none of its usable genes is in a pathway"
        raise InputError(study.name, cause, "Translate both with a gene table")
    return scores


def combine(
    contrasts: Mapping[str, tuple[Any, ...]],
    pathways: Pathways,
    *,
    method: str | None = None,
    regulons: Pathways | None = None,
    footprints: Footprints | None = None,
    seed: int = 1,
    threads: int = 1,
    **settings: Any,
) -> combination.Combination:
    """Test the pathways in independent studies, and combine the results.

    Args:
        contrasts: By name, each `(study, contrast)` or `(expression, samples, contrast)`.
        pathways: As for `run_deap`.
        method: "deap" or "sets"; by default the first if the pathways have edges.
        regulons: As for `run_deap`.
        footprints: Likewise.
        seed: Seeds the rotations.
        threads: How many threads share them.
        **settings: The keys of the method's section of the config.

    Returns:
        The combination, whose `pathways` and `paths` are the tables under `combined/`.
    """
    given = list(contrasts.values())
    if len(given) < 2 or any(not isinstance(own, tuple | list) or len(own) < 2 for own in given):
        remedy = "Give two or more, as {name: (study, contrast)}"
        raise InputError("contrasts", "they cannot be combined", remedy)
    collection = as_collection(pathways, given[0][0])
    networks = as_networks(given[0][0], regulons, footprints)
    method = (
        method or (DEAP if any(pathway.edges for pathway in collection.pathways) else SETS).name
    )
    if method not in ("deap", "sets"):
        raise InputError("method", f"'{method}' cannot be combined", "Use deap or sets")
    options = parse(DeapSettings if method == "deap" else SetsSettings, settings, method)
    how: dict[str, Any] = {"seed": seed, "threads": threads, "is_brief": True}
    analyses = {
        name: as_analysis(study, next(iter(sheet), None), contrast, networks, **how)
        for name, (study, *sheet, contrast) in contrasts.items()
    }
    combination.require_independent({n: a.comparison() for n, a in analyses.items()}, "contrasts")
    members = {}
    for name, analysis in analyses.items():
        result = analysis.run(METHODS[method], collection, options)
        paths = result.paths if METHODS[method].paths else None
        members[name] = combination.Member(analysis.comparison(), result.pathways, paths)
    return combination.combine(members, METHODS[method])
