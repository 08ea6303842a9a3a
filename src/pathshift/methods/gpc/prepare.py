"""The first step of a test: adjust the values, summarise the pathways and choose among them."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger
from pathshift.config import GpcSettings
from pathshift.methods.gpc import filters
from pathshift.methods.gpc.components import ALIGNMENT_TIE
from pathshift.methods.gpc.coordination import couple
from pathshift.methods.gpc.describe import Description, describe, welch_p
from pathshift.methods.gpc.model import PATHWAY_COLUMNS, Columns, GpcTest, Pairs
from pathshift.methods.gpc.ranks import Order, Ranks
from pathshift.methods.gpc.specificity import Factors
from pathshift.methods.gpc.study import AdjustedStudy
from pathshift.methods.gpc.summary import centre_groups
from pathshift.model.pathway import Pathway
from pathshift.stats.design.model import Design
from pathshift.stats.resampling import benjamini_hochberg

MIN_GROUP = 5
MAX_SAMPLES = 5_000
MAX_PAIRS = 500_000_000

TOO_FEW_GENES = "fewer than two measured genes"
TOO_FEW_VARYING = "fewer than two genes that vary"
FLAT_SUMMARY = "summary is constant within a group"
NO_OUTSIDERS = "no gene outside the pathway has a score"
LOW_VARIANCE = "variance explained is too low"
LOW_ALIGNMENT = "alignment is too low"
LOW_CONSENSUS = "other pathways are summarised better"
NONE_ASKED = "no gene of gpc.genes has a score"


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
    is_missing: Flags,
    threads: int = 1,
) -> GpcTest:
    """Make the test of one contrast against one collection.

    Args:
        values: Complete log2 values, features by the design's samples.
        genes: Each feature's gene: "" for none, and several joined by `;`.
        design: The contrast. If GPC does not apply to it, every pathway is excluded for that.
        pathways: The gene sets.
        settings: The filters and the number of permutations.
        seed: Seeds the automatic thresholds and the permutations.
        symbols: Each gene's symbol; a gene without one goes by its id.
        is_missing: Which of the values were filled in.
        threads: How many to use. It never changes a result.
    """
    table, ledger, skip = _list_pathways(pathways, genes), Ledger(), obstacle(design)
    if skip:
        table["reason"] = skip
    features = _list_features(values.index[:0], [], symbols)
    adjusted: Floats = np.empty((0, len(design.samples)))
    described, pairs, asked = {}, None, np.empty(0, int)
    if not _remaining(table).empty:
        features = _list_features(values.index, genes, symbols)
        asked = _find_asked(features, settings.genes, ledger)
        _check_size(len(values), len(asked), len(_remaining(table)), design, settings)
        study = AdjustedStudy.of(
            values.to_numpy(float), is_missing, design, settings.remove_components
        )
        described = _summarise(study, table, asked, settings, threads)
        _filter(study, table, settings, seed, threads)
        pairs = _pair(study, _remaining(table), described, asked, settings.coordination)
        adjusted = study.values[asked]
        gene_p = np.where(study.varies, welch_p(study.values, study.is_case), np.nan)
        features["gene_q_value"] = benjamini_hochberg(gene_p)
        features["at_floor"] = study.largest_share(study.is_at_floor)
        constant = features["feature"][asked][~study.is_scored[asked]]
        detail = f"constant within a group, so without a score: {examples(constant)}"
        ledger.record("features", "dropped", len(constant), detail)
    table["tested"] = table["reason"] == ""
    _record_pathways(table, skip, ledger)
    if pairs:
        detail = "array-wide, and held fixed to tell whether a change is specific"
        ledger.record("factors", "kept", len(pairs.factors.case), detail)
    return GpcTest(
        design=design,
        seed=seed,
        permutations=settings.permutations if pairs else 0,
        top=settings.top,
        gene_fdr=settings.gene_fdr,
        features={name: column[asked] for name, column in features.items()},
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
        "at_floor": np.full(len(genes), np.nan),
    }


def _find_asked(features: Columns, words: Sequence[str], ledger: Ledger) -> Ints:
    """Return the features that have one of these ids or symbols, in any letter case; or all."""
    if not words:
        return np.arange(len(features["feature"]))
    rows = defaultdict(set)
    for column in ("feature", "gene", "symbol"):
        for row, joined in enumerate(features[column]):
            for name in joined.upper().split(";"):
                rows[name].add(row)
    absent = [word for word in words if word.upper() not in rows]
    detail = f"in gpc.genes, but not measured in this contrast: {examples(absent)}"
    ledger.record("genes", "warning", len(absent), detail)
    return np.array(sorted({row for word in words for row in rows[word.upper()]}), np.intp)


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


def _exclude(table: pd.DataFrame, which: pd.Series[bool], reason: str) -> None:
    """Give this reason to those of the pathways that have none yet."""
    table.loc[which & (table["reason"] == ""), "reason"] = reason


def _check_size(
    features: int, asked: int, pathways: int, design: Design, settings: GpcSettings
) -> None:
    samples = len(design.samples)
    if samples > MAX_SAMPLES:
        cause = f"the contrast has {samples:,} samples, and the limit is {MAX_SAMPLES:,}"
        raise InputError("gpc", cause, "Choose a subset with `where`, or set `methods: [deap]`")
    if asked * pathways > MAX_PAIRS:
        cause = f"{asked:,} features and {pathways:,} pathways make over {MAX_PAIRS:,} pairs"
        raise InputError("gpc", cause, "Split the collection, or use `level: gene`")
    # Two dimensions must be left within the groups, or every correlation is 1 or -1.
    room = max(min(features, samples - 2 - design.covariates.shape[1]) - 2, 0)
    if settings.remove_components > room:
        cause = f"removing {settings.remove_components} components leaves nothing to correlate"
        raise InputError("gpc.remove_components", cause, f"Set it to {room} or less")


def _summarise(
    study: AdjustedStudy, table: pd.DataFrame, asked: Ints, settings: GpcSettings, threads: int
) -> dict[int, Description]:
    """Describe each pathway that can be, by its row in the table, and enter its statistics."""
    table["members"] = pd.Series([rows[study.varies[rows]] for rows in table["members"]])
    _exclude(table, table["members"].map(len) < 2, TOO_FEW_VARYING)
    left = _remaining(table)
    found = describe(study, list(left["members"]), settings.coherence_quantile, threads)
    table.update(pd.DataFrame([pathway.statistics for pathway in found], left.index))
    is_scored = study.is_scored & np.isin(np.arange(len(study.values)), asked)
    if settings.genes and not is_scored.any():
        _exclude(table, table["reason"] == "", NONE_ASKED)
    n_outside = int(is_scored.sum()) - table["members"].map(lambda rows: is_scored[rows].sum())
    _exclude(table, n_outside == 0, NO_OUTSIDERS)
    # With features outside it, only a summary that is constant in a group correlates with none.
    _exclude(table, table["outside_case"].isna() | table["outside_control"].isna(), FLAT_SUMMARY)
    return dict(zip(left.index, found, strict=True))


def _filter(
    study: AdjustedStudy, table: pd.DataFrame, settings: GpcSettings, seed: int, threads: int
) -> None:
    """Enter each threshold in turn, and exclude the pathways that fall short of it."""

    def enter(column: str, setting: float | str, find: Callable[[list[Ints]], Floats]) -> None:
        left = _remaining(table)
        if not left.empty:
            members = list(left["members"])
            table.loc[left.index, column] = find(members) if setting == "auto" else setting

    enter("min_variance", settings.min_variance, partial(filters.variance_thresholds, study))
    _exclude(table, table["variance_explained"] <= table["min_variance"], LOW_VARIANCE)
    by_permutation = partial(filters.alignment_thresholds, study, seed=seed, threads=threads)
    enter("min_alignment", settings.min_alignment, by_permutation)
    _exclude(table, table["alignment"] < table["min_alignment"] - ALIGNMENT_TIE, LOW_ALIGNMENT)
    if settings.min_variance == "auto":
        left = _remaining(table)
        surplus = _by_merit(left)[filters.places(len(study.is_case)) :]
        table.loc[left.index[surplus], "reason"] = LOW_CONSENSUS


def _by_merit(table: pd.DataFrame) -> Ints:
    return filters.by_merit(table["consensus"].to_numpy(), table["n_genes"].to_numpy())


def _pair(
    study: AdjustedStudy,
    tested: pd.DataFrame,
    described: Mapping[int, Description],
    asked: Ints,
    coordinated: int,
) -> Pairs | None:
    if tested.empty:
        return None
    is_case, members = study.is_case, list(tested["members"])
    summaries = np.array([described[p].summary for p in tested.index])
    feature_ranks, summary_ranks = study.ranks.take(asked), Ranks.of(summaries, is_case)
    factors, bars = Factors.of(study.ranks, study.is_scored), tested["min_alignment"].to_numpy()
    return Pairs(
        features=feature_ranks,
        summaries=summary_ranks,
        feature_order=Order.of(centre_groups(study.values[asked], is_case)),
        summary_order=Order.of(centre_groups(summaries, is_case)),
        is_scored=study.is_scored[asked],
        members=[np.flatnonzero(np.isin(asked, rows, kind="table")) for rows in members],
        spans=filters.span(study.values, is_case, members) if bars.any() else None,
        min_alignment=bars,
        factors=factors,
        feature_ties=factors.ties(feature_ranks),
        summary_ties=factors.ties(summary_ranks),
        couples=couple(study.values, is_case, factors, members, _by_merit(tested)[:coordinated]),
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
