"""False positives on real data: every test after each study's labels have been shuffled."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from pathshift.analysis import Analysis
from pathshift.base.arrays import Flags
from pathshift.base.progress import progress
from pathshift.config import Config
from pathshift.evaluation.simulation import ALPHA
from pathshift.evaluation.trial import STATISTICS, Trial
from pathshift.methods import DEAP, GPC, SETS
from pathshift.methods.gpc import permute
from pathshift.methods.gpc.prepare import obstacle
from pathshift.model.collection import Collection
from pathshift.stats.design.model import Design
from pathshift.stats.resampling import generator

POOLED = "All studies"

_SPARE_DRAWS = 50


def shuffles(design: Design, count: int, random: np.random.Generator) -> list[Flags]:
    """Return up to `count` distinct ways to choose the cases, keeping each block's number of them.

    The true split is never among them, nor is a split with its two sides exchanged.
    """
    assert design.is_case is not None
    cases, _ = permute.relabel(design, _SPARE_DRAWS * count, random)
    drawn = np.zeros((len(cases), len(design.samples)), bool)
    np.put_along_axis(drawn, cases, True, axis=1)
    drawn = np.vstack([design.is_case, drawn])
    _, first = np.unique(drawn ^ drawn[:, :1], axis=0, return_index=True)
    return list(drawn[np.sort(first)[1 : count + 1]])


def count_positives(
    trial: Trial, config: Config, method: str, shard: int = 0, shards: int = 1
) -> pd.DataFrame:
    """Count, in one shard's shuffles, the tests at or below 0.05 in each column of p or q."""
    design = trial.analysis.comparison().design
    count = getattr(config.validation, f"{method}_shuffles")
    if method == "gpc" and obstacle(design):
        count = 0
    drawn = shuffles(design, count, generator(config.seed, f"shuffles {trial.entry.study}"))
    own = list(enumerate(drawn, start=1))[shard::shards]
    rows = []
    for number, is_case in progress(own, len(own), "Shuffles"):
        seed = int(generator(config.seed, trial.entry.study, number).integers(2**31))
        for label, table in _run(trial.relabelled(is_case, seed), trial.collection, config, method):
            for column, p in table.filter(regex="^(q_|p_(?!stands))").items():
                counts = p.count(), int((p <= ALPHA).sum())
                rows.append((trial.entry.study, label, number, str(column), *counts))
    return _table(rows)


def join(shards: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Put the shards' counts in an order that does not depend on their number."""
    counts = pd.concat([shard for shard in shards if len(shard)] or [_table([])])
    return counts.sort_values(["method", "study", "shuffle"], kind="stable", ignore_index=True)


def summarise(counts: pd.DataFrame) -> pd.DataFrame:
    """Return each study's error rates, and their mean over the studies.

    For `p_value` the rate is the share of tests at or below 0.05, in the shuffles that test
    anything. For an adjusted column it is the share of shuffles in which any test is.
    """
    share = counts["positives"] / counts["tests"].where(counts["tests"] > 0)
    rate = share.where(counts["column"] == "p_value", (counts["positives"] > 0).astype(float))
    keys = ["method", "column"]
    by_study = (
        counts.assign(rate=rate)
        .groupby([*keys, "study"], sort=False)["rate"]
        .agg(shuffles="count", rate="mean", standard_error="sem")
        .reset_index()
    )
    pooled = by_study.groupby(keys, sort=False).agg(
        shuffles=("shuffles", "sum"),
        rate=("rate", "mean"),
        standard_error=("standard_error", lambda each: np.sqrt((each**2).mean() / len(each))),
    )
    return pd.concat([pooled.reset_index().assign(study=POOLED), by_study])[by_study.columns]


def _table(rows: list[tuple[str, str, int, str, int, int]]) -> pd.DataFrame:
    types = {"study": str, "method": str, "shuffle": int, "column": str, "tests": int}
    return pd.DataFrame(rows, columns=[*types, "positives"]).astype({**types, "positives": int})


def _run(
    analysis: Analysis, collection: Collection, config: Config, method: str
) -> Iterator[tuple[str, pd.DataFrame]]:
    if method == "deap":
        for statistic, label in STATISTICS.items():
            changes = {"statistic": statistic, "rotations": config.validation.rotations}
            yield (
                label,
                analysis.run(DEAP, collection, config.deap.model_copy(update=changes)).pathways,
            )
        yield "sets", analysis.run(SETS, collection, config.sets).pathways
        yield "genes", analysis.genes()
        yield from ((kind.table, own.table) for kind, own in analysis.activities.items())
        return
    changes = {"permutations": config.validation.permutations, "level": "gene"}
    yield "GPC", analysis.run(GPC, collection, config.gpc.model_copy(update=changes)).pairs
