"""Where each method ranks the pathway of a study's own disease."""

import numpy as np
import pandas as pd

from pathshift.base.errors import InputError
from pathshift.config import Config
from pathshift.evaluation import comparators, peers
from pathshift.evaluation.trial import STATISTICS, Trial
from pathshift.methods import DEAP

_SPIA_DRAWS = 1999


def rank_target(trial: Trial, config: Config) -> pd.DataFrame:
    """Rank the pathways that DEAP can test by every method, and return the target's places."""
    study, target, _ = trial.entry
    pathways = {pathway.id: pathway for pathway in trial.collection.pathways}
    if target not in pathways:
        cause = f"the target of {study}, {target}, is not in {config.validation.collection}"
        raise InputError("config key validation.targets", cause, "Correct the id in that table")

    orders = pd.DataFrame()
    for statistic, label in STATISTICS.items():
        settings = config.deap.model_copy(update={"statistic": statistic})
        table = trial.analysis.run(DEAP, trial.collection, settings).pathways
        table = table.set_index("pathway").sort_index()
        orders[f"{label}, by rank"] = table["rank"]
        orders[f"{label}, by p-value"] = table["p_value"]

    comparison = trial.analysis.comparison()
    tested = [pathways[name] for name in orders.index]
    spia = comparators.compare(comparison, tested, _SPIA_DRAWS, config.seed)["spia"]
    found = {"SPIA": spia.to_numpy()}
    if config.validation.peers:
        values, design = comparison.values.to_numpy(), comparison.design
        rows = {gene: row for row, gene in enumerate(comparison.genes)}
        sets = [[rows[gene] for gene in pathway.genes if gene in rows] for pathway in tested]
        found |= peers.limma(values, design, sets) | peers.gseapy(values, design, sets, config.seed)
    methods = [*orders, *peers.LIMMA, *peers.GSEAPY, "SPIA"]
    return (
        places(orders.assign(**found), target)
        .reindex(methods)
        .reset_index()
        .assign(study=study, target=target)[
            ["study", "target", "method", "rank", "tied", "pathways", "percent"]
        ]
    )


def places(orders: pd.DataFrame, target: str) -> pd.DataFrame:
    """Find the target in each column, lowest first.

    Tied pathways share their mean rank, and those without a value tie for last.
    """
    ranks = orders.rank(method="average", na_option="bottom").rename_axis(columns="method")
    own = ranks.reindex([target]).iloc[0]
    tied = (ranks == own).sum() - 1
    return pd.DataFrame(
        {
            "rank": own,
            "tied": tied.where(own.notna()),
            "pathways": len(ranks),
            "percent": 100 * own / len(ranks),
        }
    )


def summarise(ranks: pd.DataFrame) -> pd.DataFrame:
    """Return each method's median and mean percent, and how the first method fares against it."""
    percent = ranks.pivot(index="study", columns="method", values="percent")
    percent = percent[ranks["method"].unique()]
    first = percent.iloc[:, 0]
    table = pd.DataFrame(
        {
            "status": np.where(percent.count() > 0, "ran", "skipped"),
            "studies": percent.count(),
            "median_percent": percent.median(),
            "mean_percent": percent.mean(),
            "deap_better": percent.gt(first, axis=0).sum(),
            "deap_worse": percent.lt(first, axis=0).sum(),
        }
    )
    return table.reset_index()
