"""Which samples make up a study: the sheet's, less the excluded, with replicates merged."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger
from pathshift.config import StudySettings
from pathshift.io.tables import find_column, is_missing
from pathshift.readers.geo import is_geo
from pathshift.readers.study.contrasts import design_columns
from pathshift.readers.values.measurements import Measurements
from pathshift.readers.values.sample_names import LANE_COLUMN, match_names
from pathshift.readers.values.samples import DISPLACED, MAX_SAMPLES
from pathshift.stats.design.labels import require_one_spelling


def without_excluded(sheet: pd.DataFrame, exclude: Sequence[str]) -> pd.DataFrame:
    """Drop the rows of the excluded samples."""
    kept = sheet[~sheet["sample"].isin(list(match_names(exclude, sheet["sample"]).values()))]
    if kept.empty:
        raise InputError("exclude", "leaves no sample", "Exclude fewer")
    return kept.reset_index(drop=True)


def select_samples(
    measured: Measurements,
    sheet: pd.DataFrame | None,
    study: StudySettings,
    qc: Ledger,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the values and the sheet, with a column and a row per sample, in the sheet's order."""
    columns = measured.values.columns
    if columns.has_duplicates:
        twice = examples(columns[columns.duplicated()].unique())
        raise InputError(measured.source, f"has sample {twice} twice", "Give each its own name")
    listed = pd.DataFrame({"sample": columns}) if sheet is None else sheet
    in_files = [*columns, *measured.unread, *measured.left_out]
    used = [*design_columns(study), (study.replicate_of or "").lower()]
    if DISPLACED in listed and "sample" in used:
        cause = f"has a column 'sample', whose place '{study.sample_column}' takes"
        raise InputError(_source(study), cause, f"Call it {DISPLACED} in the config")
    _record_exclusions(study.exclude, [*listed["sample"], *in_files], qc)
    rows = without_excluded(listed[~listed["sample"].isin(measured.left_out)], study.exclude)
    if study.samples and study.samples.is_file() and is_geo(study.samples):
        rows = _with_values(rows, columns, qc)
    samples = _merge_fractions(rows, study, qc)

    column_of = _find_samples(list(samples["sample"]), measured, study)
    accounted = {*column_of.values(), *match_names(study.exclude, in_files).values()}
    accounted.update(measured.left_out)
    unlisted = [name for name in in_files if name not in accounted]
    qc.record("samples", "dropped", len(unlisted), f"not in the sheet: {examples(unlisted, 20)}")
    values = measured.values[list(column_of.values())].set_axis(list(column_of), axis=1)
    if measured.samples_inferred:
        _refuse_strays(values, measured.source)
    if measured.samples is not None:
        own = measured.samples.set_index("sample").reindex(list(column_of.values())).fillna("")
        new = own.loc[:, ~own.columns.str.lower().isin(samples.columns.str.lower())]
        samples = pd.concat([samples, new.reset_index(drop=True)], axis=1)
    return values, samples


def group_replicates(samples: pd.DataFrame, study: StudySettings) -> tuple[list[str], pd.DataFrame]:
    """Return each sample's specimen, and the sheet with one row for each specimen."""
    if not study.replicate_of:
        return samples["sample"].tolist(), samples
    specimens = samples[find_column(samples, study.replicate_of, _source(study))]
    require_one_spelling(
        list(specimens[~is_missing(specimens)]), study.replicate_of, _source(study)
    )
    specimens = specimens.mask(is_missing(specimens), samples["sample"])
    merged = _merge_rows(samples.assign(replicates=samples["sample"]), specimens, study)
    return specimens.tolist(), merged


def _record_exclusions(exclude: Sequence[str], samples: Sequence[str], qc: Ledger) -> None:
    found = match_names(exclude, samples)
    if unknown := [name for name in exclude if name not in found]:
        cause = f"{examples(unknown)} is not among the samples ({examples(dict.fromkeys(samples))})"
        raise InputError("exclude", cause, "Correct the name")
    qc.record("samples", "dropped", len(found), f"excluded: {examples(found, 20)}")


def _refuse_strays(values: pd.DataFrame, source: str) -> None:
    """Refuse a column that no sheet lists and that is unlike the others, such as a gene's weight.

    Samples order the genes alike, or are all log ratios of either sign, and are of one magnitude.
    """
    some = values.iloc[:: 1 + len(values) // 500].dropna(axis=1, how="all")
    if len(some) < 10 or some.shape[1] < 3:
        return
    ranks = some.rank(pct=True)
    with np.errstate(invalid="ignore", divide="ignore"):  # A constant column agrees with nothing.
        agreement = ranks.corrwith(ranks.median(axis=1), min_periods=10)
    agreement = agreement.fillna(0).where(some.count() >= 10)
    negative, size = (some < 0).mean(), some.abs().mean()
    is_stray = (size > 0) & (
        ((negative == 0) & (negative.median() > 0.25))
        | (size > 100 * size.median())
        | ((agreement < 0.5) & (agreement.median() > 0.9))
        | ((agreement < 0.8) & (agreement.median() > 0.98))
    )
    if is_stray.any():
        raise InputError(
            source,
            f"has numbers in {examples(some.columns[is_stray])} that are unlike the other samples'",
            "List the samples in a sheet, or list what is no sample under exclude",
        )


def _with_values(geo_sheet: pd.DataFrame, columns: pd.Index, qc: Ledger) -> pd.DataFrame:
    """Keep the samples that a table has, since GEO's files list those of every platform."""
    found = geo_sheet["sample"].isin(list(match_names(geo_sheet["sample"], columns)))
    absent = geo_sheet.loc[~found, "sample"]
    qc.record("samples", "skipped", len(absent), f"without values: {examples(absent, 20)}")
    return geo_sheet[found].reset_index(drop=True) if found.any() else geo_sheet


def _merge_fractions(rows: pd.DataFrame, study: StudySettings, qc: Ledger) -> pd.DataFrame:
    repeats = rows.loc[rows["sample"].duplicated(), "sample"]
    are_lanes = any(map(LANE_COLUMN.fullmatch, rows.columns))
    if len(repeats) and (study.expression or study.accession) and not are_lanes:
        cause = f"lists sample {examples(repeats.unique())} twice"
        raise InputError(_source(study), cause, "Give each sample one row")
    if study.expression or study.accession:
        qc.record("rows", "merged", len(repeats), "of the sheet: further lanes of a sample")
    else:
        qc.record("files", "merged", len(repeats), "summed with others of their sample")
    return _merge_rows(rows, rows["sample"], study)


def _find_samples(names: list[str], measured: Measurements, study: StudySettings) -> dict[str, str]:
    """Return the column of each sample."""
    column_of = match_names(names, measured.values.columns)
    if absent := [name for name in names if name not in column_of]:
        spare = [c for c in (*measured.values, *measured.unread) if c not in column_of.values()]
        raise InputError(
            _source(study),
            f"lists {examples(absent)}, which {measured.source} lacks"
            + (f" (it also has {examples(spare, 3)})" if spare else ""),
            "Use the same names in both, or list the sample under exclude",
        )
    if len(names) > MAX_SAMPLES:
        raise InputError(measured.source, f"has more than {MAX_SAMPLES:,} samples", "Split it")
    if reserved := [name for name in names if name in {"gene", "feature"}]:
        raise InputError(measured.source, f"has a sample named '{reserved[0]}'", "Rename it")
    return column_of


def _merge_rows(sheet: pd.DataFrame, names: pd.Series[str], study: StudySettings) -> pd.DataFrame:
    """Leave one row for each name. Its rows must agree on all that the design uses."""
    sheet = sheet.assign(sample=names)
    if names.is_unique:
        return sheet

    def join(cells: pd.Series[str]) -> str:
        distinct = list(dict.fromkeys(filter(None, cells)))
        if len(distinct) > 1 and str(cells.name).casefold() in design_columns(study):
            raise InputError(
                _source(study),
                f"the rows of {names[cells.index[0]]} differ in '{cells.name}'"
                f" ({examples(distinct)})",
                "Merge only the runs of one specimen",
            )
        return ";".join(distinct)

    groups = sheet.groupby("sample", sort=False)
    return pd.DataFrame([{name: join(rows[name]) for name in sheet} for _, rows in groups])


def _source(study: StudySettings) -> str:
    return str(study.samples or study.expression or study.accession)
