"""Where each method ranks a study's known pathway and regulator, and which way it calls them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pathshift.base.errors import InputError
from pathshift.base.networks import REGULONS
from pathshift.config import Config
from pathshift.evaluation import comparators, peers
from pathshift.evaluation.benchmark import Entry
from pathshift.evaluation.peers import Ordering
from pathshift.evaluation.trial import STATISTICS, Trial
from pathshift.methods import DEAP, SETS

TOP = 10

_SPIA_DRAWS = 1999
_SIGNS = {"up": 1, "down": -1, "": 0}
_PLACES = ["study", "kind", "method", "id", "rank", "tied", "among", "sign"]


def order_all(trial: Trial, config: Config) -> pd.DataFrame:
    """Place every pathway that has a measured gene, and every regulator, by every method."""
    entry, tables = trial.entry, [pd.DataFrame(columns=_PLACES)]
    if entry.target:
        tables.append(_pathways(trial, config).assign(kind="pathway"))
    if entry.regulators and REGULONS in trial.analysis.networks:
        tables.append(_regulators(trial, config).assign(kind="regulator"))
    return pd.concat(tables[1:] or tables).assign(study=entry.study)[_PLACES]


def _pathways(trial: Trial, config: Config) -> pd.DataFrame:
    analysis, pathways = trial.analysis, {p.id: p for p in trial.collection.pathways}
    if (target := trial.entry.target.split()[0]) not in pathways:
        cause = f"the target of {trial.entry.study}, {target}, is not in the collection"
        raise InputError("config key validation.targets", cause, "Correct the id in that table")
    found = {}
    for statistic, label in list(STATISTICS.items())[: None if trial.raw else 1]:
        settings = config.deap.model_copy(update={"statistic": statistic})
        table = analysis.run(DEAP, trial.collection, settings).pathways.sort_values("pathway")
        found[f"{label}, by rank"] = _by_rank(table)
        if trial.raw:
            found[f"{label}, by p-value"] = Ordering(table["p_value"].to_numpy())
    ids = table["pathway"].tolist()
    sets = analysis.run(SETS, trial.collection, config.sets).pathways
    found["sets"] = _by_rank(sets.set_index("pathway").reindex(ids))
    if not trial.raw:
        return places(found, ids)

    comparison, tested = analysis.comparison(), [pathways[id] for id in ids]
    if config.validation.peers:
        rows = {gene: row for row, gene in enumerate(comparison.genes)}
        members = [[rows[gene] for gene in p.genes if gene in rows] for p in tested]
        found |= peers.limma(comparison, members) | peers.gseapy(comparison, members, config.seed)
        found |= peers.decoupler(comparison, tested)
    spia = comparators.compare(comparison, tested, _SPIA_DRAWS, config.seed)["spia"]
    return places(found | {"SPIA": Ordering(spia.to_numpy())}, ids)


def _regulators(trial: Trial, config: Config) -> pd.DataFrame:
    analysis = trial.analysis
    table = analysis.activities[REGULONS].table
    found, ids = {"pathshift": _by_rank(table)}, table["regulator"].tolist()
    if config.validation.peers and trial.raw:
        regulons = {regulon.id: regulon for regulon in analysis.networks[REGULONS].pathways}
        if set(ids) <= set(regulons):
            found |= peers.decoupler(analysis.comparison(), [regulons[id] for id in ids])
    return places(found, ids)


def _by_rank(table: pd.DataFrame) -> Ordering:
    signs: Any = table["activity"].map(_SIGNS).to_numpy(float)
    return Ordering(table["rank"].to_numpy(float), signs)


def places(orderings: dict[str, Ordering], ids: Sequence[str]) -> pd.DataFrame:
    """Rank the ids. Tied ones share their mean rank, and those without a value tie for last."""
    tables = []
    for method, (keys, signs) in orderings.items():
        rank = pd.Series(keys).rank(method="average", na_option="bottom")
        table = pd.DataFrame({"method": method, "id": ids, "rank": rank, "among": len(ids)})
        tied = rank.map(rank.value_counts()) - 1
        tables.append(
            table.assign(tied=tied, sign=np.nan if signs is None else np.nan_to_num(signs))
        )
    return pd.concat(tables)


def target_ranks(orders: pd.DataFrame, entries: Sequence[Entry]) -> pd.DataFrame:
    """Return each study's target under each method.

    The studies that do not accept the target are its controls. `control` is its median percent in
    those, `control_rank` its median rank, and `auc` the chance that it ranks higher here than in
    one of them. A method that favours it whatever the data does well there too.
    """
    known = pd.DataFrame(entries, columns=Entry._fields).set_index("study")
    table = orders[orders["kind"] == "pathway"].astype({"rank": float, "among": int})
    table = table.assign(percent=100 * table["rank"] / table["among"])
    targets = known["target"].str.split().str[0].dropna()
    table = table[table["id"].isin(targets)]
    own = table[table["id"] == table["study"].map(targets)].join(
        known.drop(columns="target"), "study"
    )
    accepted = known["target"].str.split().explode().items()
    others = table[~pd.MultiIndex.from_frame(table[["study", "id"]]).isin(list(accepted))]
    pairs = own.merge(others, on=["method", "id"], suffixes=("", "_there"))
    pairs["auc"] = (1 + np.sign(pairs["percent_there"] - pairs["percent"])) / 2
    controls = pairs.groupby(["study", "method"]).agg(
        control=("percent_there", "median"),
        control_rank=("rank_there", "median"),
        auc=("auc", "mean"),
    )
    own = own.join(controls, ["study", "method"]).rename(
        columns={"id": "target", "among": "pathways"}
    )
    own["activity"] = _verdicts(own)
    own["group"] = own["study"].where(own["label"] == "", own["accession"] + " " + own["label"])
    columns = ["rank", "tied", "pathways", "percent", "control", "activity", "control_rank", "auc"]
    return own[["study", "target", "method", *columns, "group", "in_progeny_index"]]


def regulator_ranks(orders: pd.DataFrame, entries: Sequence[Entry]) -> pd.DataFrame:
    """Return each study's best-placed true regulator under each method."""
    known = pd.DataFrame(
        [
            (entry.study, name, entry.direction)
            for entry in entries
            for name in entry.regulator_names
        ],
        columns=["study", "name", "direction"],
    )
    table = orders[orders["kind"] == "regulator"]
    table = (
        table.assign(name=table["id"].map(str.upper).astype(str))
        .merge(known)
        .sort_values("rank", kind="stable")
    )
    best = table.drop_duplicates(["study", "method"]).sort_index()
    best = best.assign(activity=_verdicts(best)).rename(
        columns={"id": "regulator", "among": "regulators"}
    )
    return best[["study", "method", "regulator", "rank", "regulators", "activity"]]


def _verdicts(table: pd.DataFrame) -> pd.Series[str]:
    """Judge each call as right, wrong or open; blank without a call or a known direction."""
    truth = table["direction"].map({"up": 1, "down": -1}).astype(float)
    return (
        (table["sign"].astype(float) * truth).map({1: "right", -1: "wrong", 0: "open"}).fillna("")
    )


def summarise(ranks: pd.DataFrame, regulators: pd.DataFrame) -> pd.DataFrame:
    """Sum up each method, and say how the first fares against it. Each group counts once."""
    methods = list(dict.fromkeys([*ranks["method"], *peers.NAMES]))

    def by_group(values: pd.Series) -> pd.DataFrame:
        means = values.astype(float).groupby([ranks["group"], ranks["method"]]).mean()
        return means.unstack().reindex(columns=methods)

    percent = by_group(ranks["percent"])
    right, wrong, left_open = (
        by_group(ranks["activity"] == word).sum() for word in ("right", "wrong", "open")
    )
    is_found = (regulators["rank"] <= TOP) & regulators["activity"].isin(["right", ""])
    method_of = regulators["method"].replace({"pathshift": methods[0]})
    table = pd.DataFrame(
        {
            "status": np.where(percent.count() > 0, "ran", "skipped"),
            "studies": percent.count(),
            "median_percent": percent.median(),
            "mean_percent": percent.mean(),
            "deap_better": percent.gt(percent.iloc[:, 0], axis=0).sum(),
            "deap_worse": percent.lt(percent.iloc[:, 0], axis=0).sum(),
            "top_three": by_group(ranks["rank"] <= 3).mean(),
            "top_ten": by_group(ranks["rank"] <= TOP).mean(),
            "control_percent": by_group(ranks["control"]).median(),
            "control_rank": by_group(ranks["control_rank"]).median(),
            "auc": by_group(ranks["auc"]).mean(),
            "activity_called": (right + wrong) / (right + wrong + left_open),
            "activity_right": right / (right + wrong),
            "regulator_top_ten": is_found.groupby(method_of).mean().reindex(methods),
        }
    )
    return table.rename_axis("method").reset_index()


def by_training(ranks: pd.DataFrame, regulators: pd.DataFrame) -> pd.DataFrame:
    """Sum up apart the studies that PROGENy was fitted to, and the others."""
    is_trained, tables = ranks["in_progeny_index"] == "true", []
    for side in (True, False):
        own = ranks[is_trained == side]
        table = summarise(own, regulators[regulators["study"].isin(own["study"])])
        table.insert(0, "in_progeny_index", side)
        tables.append(table[table["status"] == "ran"])
    return pd.concat(tables)
