"""The first step of a test: adjust the values, summarise the pathways and choose among them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from pathshift.base.arrays import Floats
from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger
from pathshift.config import GpcSettings
from pathshift.methods.gpc import filters
from pathshift.methods.gpc.classical import welch_p
from pathshift.methods.gpc.components import ALIGNMENT_TIE
from pathshift.methods.gpc.describe import Description, describe
from pathshift.methods.gpc.model import PATHWAY_COLUMNS, Columns, GpcTest, Pairs, outsiders
from pathshift.methods.gpc.ranks import Order, Ranks
from pathshift.methods.gpc.study import AdjustedStudy
from pathshift.methods.gpc.summary import centre_groups
from pathshift.model.pathway import Pathway
from pathshift.stats.design.model import Design
from pathshift.stats.resampling import benjamini_hochberg

MIN_GROUP = 5
MAX_SAMPLES = 5_000
MAX_PAIRS = 500_000_000
GLOBAL_WARNING = 0.9

TOO_FEW_GENES = "fewer than two measured genes"
TOO_FEW_VARYING = "fewer than two genes that vary"
FLAT_SUMMARY = "summary is constant within a group"
NO_OUTSIDERS = "no gene outside the pathway has a score"
LOW_VARIANCE = "variance explained is too low"
LOW_ALIGNMENT = "alignment is too low"


def obstacle(design: Design) -> str | None:
    """Say why GPC does not apply to a design, or return None if it does."""
    if design.is_case is None:
        return "GPC needs a contrast of two groups"
    smaller = min(int(design.is_case.sum()), int((~design.is_case).sum()))
    if smaller < MIN_GROUP:
        return f"GPC needs {MIN_GROUP} or more samples in each group, and one has {smaller}"
    return None


def prepare(
    values: pd.DataFrame,
    genes: Sequence[str],
    design: Design,
    pathways: Sequence[Pathway],
    settings: GpcSettings,
    *,
    seed: int,
    symbols: Mapping[str, str],
    threads: int = 1,
) -> GpcTest:
    """Make the test of one contrast against one collection.

    Args:
        values: Complete log2 values, features by samples.
        genes: Each feature's gene: "" for none, and several joined by `;`.
        design: The contrast. If GPC does not apply to it, every pathway is excluded for that.
        pathways: The gene sets.
        settings: The filters and the number of permutations.
        seed: Seeds the automatic thresholds and the permutations.
        symbols: Each gene's symbol; a gene without one goes by its id.
        threads: How many to use. It never changes a result.
    """
    features, table = _list_features(values.index, genes, symbols), _list_pathways(pathways, genes)
    adjusted: Floats = np.empty((0, len(design.samples)))
    described, pairs = {}, None
    ledger, skip = Ledger(), obstacle(design)
    if skip:
        table["reason"] = skip
    elif not _remaining(table).empty:
        _check_size(len(values), len(_remaining(table)), design, settings)
        with threadpool_limits(1):
            measured = values[list(design.samples)].to_numpy(float)
            study = AdjustedStudy.of(measured, design, settings.remove_components)
            described = _summarise(study, table, settings, threads)
            _filter(study, table, settings, seed, threads)
            pairs = _pair(study, _remaining(table), described)
        adjusted = study.values
        gene_p = np.where(study.varies, welch_p(study.values, study.is_case), np.nan)
        features["gene_q_value"] = benjamini_hochberg(gene_p)
        constant = features["feature"][~study.is_scored]
        detail = f"constant within a group, so without a score: {examples(constant)}"
        ledger.record("features", "dropped", len(constant), detail)
    table["tested"] = table["reason"] == ""
    _record_pathways(table, skip, ledger)
    return GpcTest(
        design=design,
        seed=seed,
        permutations=settings.permutations if pairs else 0,
        top=settings.top,
        gene_fdr=settings.gene_fdr,
        features=features,
        values=adjusted,
        pathways={column: table[column].to_numpy() for column in PATHWAY_COLUMNS},
        coherence=_list_members(described, table, features),
        summaries=np.array([described[p].summary for p in _remaining(table).index]),
        pairs=pairs,
        ledger=ledger,
    )


def _list_features(ids: pd.Index, genes: Sequence[str], symbols: Mapping[str, str]) -> Columns:
    names = [";".join(symbols.get(gene, gene) for gene in joined.split(";")) for joined in genes]
    return {
        "feature": np.array(ids.astype(str), object),
        "gene": np.array(genes, object),
        "symbol": np.array(names, object),
        "gene_q_value": np.full(len(genes), np.nan),
    }


def _list_pathways(pathways: Sequence[Pathway], genes: Sequence[str]) -> pd.DataFrame:
    """Start the table that the later steps fill in; `members` holds each pathway's features."""
    rows = defaultdict(list)
    for row, joined in enumerate(genes):
        for gene in filter(None, joined.split(";")):
            rows[gene].append(row)
    entries = []
    for pathway in pathways:
        measured = [rows[gene] for gene in pathway.genes if gene in rows]
        members = np.array(sorted({row for probes in measured for row in probes}), np.intp)
        reason = TOO_FEW_GENES if min(len(measured), len(members)) < 2 else ""
        entries.append((pathway.id, pathway.name, len(measured), len(members), members, reason))
    known = ["pathway", "name", "n_genes", "n_features", "members", "reason"]
    return pd.DataFrame(entries, columns=known).reindex(columns=[*PATHWAY_COLUMNS, "members"])


def _remaining(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["reason"] == ""]


def _exclude(table: pd.DataFrame, which: "pd.Series[bool]", reason: str) -> None:
    """Give this reason to those of the pathways that have none yet."""
    table.loc[which & (table["reason"] == ""), "reason"] = reason


def _check_size(features: int, pathways: int, design: Design, settings: GpcSettings) -> None:
    samples = len(design.samples)
    if samples > MAX_SAMPLES:
        cause = f"the contrast has {samples:,} samples, and the limit is {MAX_SAMPLES:,}"
        raise InputError("gpc", cause, "Choose a subset with `where`, or set `methods: [deap]`")
    if features * pathways > MAX_PAIRS:
        cause = f"{features:,} features and {pathways:,} pathways make over {MAX_PAIRS:,} pairs"
        raise InputError("gpc", cause, "Split the collection, or use `level: gene`")
    # Two dimensions must be left within the groups, or every correlation is 1 or -1.
    room = max(min(features, samples - 2 - design.covariates.shape[1]) - 2, 0)
    if settings.remove_components > room:
        cause = f"removing {settings.remove_components} components leaves nothing to correlate"
        raise InputError("gpc.remove_components", cause, f"Set it to {room} or less")


def _summarise(
    study: AdjustedStudy, table: pd.DataFrame, settings: GpcSettings, threads: int
) -> dict[int, Description]:
    """Describe each pathway that can be, by its row in the table, and enter its statistics."""
    table["members"] = pd.Series([rows[study.varies[rows]] for rows in table["members"]])
    _exclude(table, table["members"].map(len) < 2, TOO_FEW_VARYING)
    left = _remaining(table)
    found = describe(study, list(left["members"]), settings.coherence_quantile, threads)
    table.update(pd.DataFrame([pathway.statistics for pathway in found], left.index))
    n_outside = table["members"].map(lambda rows: len(outsiders(study.is_scored, rows)))
    _exclude(table, n_outside == 0, NO_OUTSIDERS)
    # With features outside it, only a summary that is constant in a group correlates with none.
    _exclude(table, table["outside_case"].isna() | table["outside_control"].isna(), FLAT_SUMMARY)
    return dict(zip(left.index, found, strict=True))


def _filter(
    study: AdjustedStudy, table: pd.DataFrame, settings: GpcSettings, seed: int, threads: int
) -> None:
    """Enter each threshold in turn, and exclude the pathways that fall short of it."""

    def enter(column: str, setting: float | str, find: filters.Thresholds) -> None:
        left = _remaining(table)
        if not left.empty:
            is_auto = setting == "auto"
            members = list(left["members"])
            table.loc[left.index, column] = (
                find(study, members, seed, threads) if is_auto else setting
            )

    enter("min_variance", settings.min_variance, filters.variance_thresholds)
    _exclude(table, table["variance_explained"] <= table["min_variance"], LOW_VARIANCE)
    enter("min_alignment", settings.min_alignment, filters.alignment_thresholds)
    _exclude(table, table["alignment"] < table["min_alignment"] - ALIGNMENT_TIE, LOW_ALIGNMENT)


def _pair(
    study: AdjustedStudy, tested: pd.DataFrame, described: Mapping[int, Description]
) -> Pairs | None:
    if tested.empty:
        return None
    summaries = np.array([described[p].summary for p in tested.index])
    return Pairs(
        features=study.ranks,
        summaries=Ranks.of(summaries, study.is_case),
        feature_order=Order.of(centre_groups(study.values, study.is_case)),
        summary_order=Order.of(centre_groups(summaries, study.is_case)),
        is_scored=study.is_scored,
        members=list(tested["members"]),
        spans=filters.span(study.values, study.is_case, list(tested["members"])),
        min_alignment=tested["min_alignment"].to_numpy(),
    )


def _list_members(
    described: Mapping[int, Description], table: pd.DataFrame, features: Columns
) -> Columns:
    """Return the table of each member's coherence with its pathway."""
    ids, found = table["pathway"].to_numpy(object)[list(described)], described.values()
    rows = np.concatenate([np.empty(0, int), *(pathway.members for pathway in found)])
    return {
        "pathway": np.repeat(ids, [len(pathway.members) for pathway in found]),
        **{column: features[column][rows] for column in ("feature", "gene", "symbol")},
        "coherence_case": np.concatenate([[], *(pathway.inside_case for pathway in found)]),
        "coherence_control": np.concatenate([[], *(pathway.inside_control for pathway in found)]),
    }


def _record_pathways(table: pd.DataFrame, skip: str | None, ledger: Ledger) -> None:
    tested = _remaining(table)
    for reason, count in table["reason"].value_counts(sort=False).items():
        if reason not in ("", skip):
            ledger.record("pathways", "dropped", count, str(reason))
    ledger.record("pathways", "kept", len(tested), "tested against every feature outside them")
    if tested.empty:
        ledger.record("pathways", "skipped", len(table), skip or "no pathway passed the filters")
    driven = (table["global_correlation"] > GLOBAL_WARNING).sum()
    if 2 * driven > table["global_correlation"].count():
        detail = (
            f"the summaries correlate above {GLOBAL_WARNING} with one array-wide factor, so their"
            " scores say little about these pathways in particular; raise gpc.remove_components"
        )
        ledger.record("pathways", "warning", driven, detail)
