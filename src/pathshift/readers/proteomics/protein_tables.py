"""Read the protein tables of MaxQuant, FragPipe, DIA-NN, PAW and Scavager."""

import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path, PureWindowsPath

import numpy as np
import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger
from pathshift.config import ProteomicsSettings
from pathshift.io.tables import is_missing, is_number, read_table, to_numbers
from pathshift.readers.proteomics.layouts import PAW, Layout, Quantity
from pathshift.readers.proteomics.proteins import group_id, is_contaminant, is_decoy
from pathshift.readers.values.matrix import SUMMARY_ROW
from pathshift.readers.values.measurements import Measurements
from pathshift.readers.values.scale import LARGEST_LOG


def read_study_table(
    path: Path, layout: Layout, settings: ProteomicsSettings, wanted: Collection[str]
) -> Measurements:
    """Read a table of protein groups by samples, naming its columns as `wanted` does."""
    qc = Ledger()
    table = read_groups(path, layout, qc)
    leaders = table.index.str.replace(r" \(\+\d+\)$", "", regex=True)  # PAW's count of members
    leaders_and_members = zip(leaders, list_members(table, layout), strict=True)
    table.index = pd.Index([group_id([ids, *more]) for ids, more in leaders_and_members])
    if layout is PAW:  # the Total, Unique and Corrected blocks repeat the samples' names
        table = table.iloc[:, [name.lower() for name in table.columns].index("uniqfrac") + 1 :]
        table = table.loc[:, ~table.columns.duplicated(keep="last")]
    table = table.loc[:, [not _is_text(column) for _, column in table.items()]]
    quantity, values = read_quantity(table, path, layout, settings.quantity)
    qc.record("columns", "read", values.shape[1], f"{layout.program}'s {quantity.title}")
    values.columns = pd.Index(_name_samples(list(values.columns), wanted, path))
    values = drop_unwanted(values, settings.decoy_prefix, path, qc)
    return as_proteomics(Measurements(str(path), values, qc=qc), quantity.kind == "counts")


def read_groups(path: Path, layout: Layout, qc: Ledger) -> pd.DataFrame:
    """Read a table as text, indexed by id, without the rows that its program flags."""
    table = read_table(path, expected=layout.marks, complete=layout is not PAW)
    columns = {str(name).lower(): position for position, name in enumerate(table.columns)}
    if "precursor.id" in columns:
        raise InputError(path, "lists precursors, not proteins", "Give DIA-NN's pg_matrix file")
    ids = next((name for name in layout.ids if name in columns), None)
    if ids is None:
        raise InputError(path, f"has no column '{layout.ids[0]}'", "Give the table unchanged")
    table.index = pd.Index(table.iloc[:, columns[ids]]).rename(None)
    if layout is PAW:  # notes follow the table
        table = table[table.iloc[:, columns["uniqfrac"]] != ""]
    reasons = [("no protein id", np.asarray(table.index.str.fullmatch(f"{SUMMARY_ROW}|")))] + [
        (reason, ~table.iloc[:, columns[name]].str.lower().isin(["", "na", "false"]).to_numpy())
        for name, reason in layout.flags
        if name in columns
    ]
    kept = np.ones(len(table), bool)
    for reason, flagged in reasons:
        qc.record("features", "dropped", (kept & flagged).sum(), reason)
        kept &= ~flagged
    return table.loc[kept]


def list_members(table: pd.DataFrame, layout: Layout) -> list[list[str]]:
    """Return the further proteins of each row's group."""
    for name, column in table.items():
        if layout.members and str(name).lower() == layout.members:
            return [re.findall(r"[^,;&\s]+", text) for text in column.tolist()]
    return [[] for _ in table.index]


def read_quantity(
    table: pd.DataFrame, path: Path, layout: Layout, kind: str
) -> tuple[Quantity, pd.DataFrame]:
    """Return the best block of columns that is of this kind, or "auto", and is not all zero."""
    for quantity in layout.quantities:
        if kind in ("auto", quantity.kind) and (samples := quantity.find(table.columns)):
            values = to_numbers(table.iloc[:, list(samples)], path)
            if (values > 0).any(axis=None):
                return quantity, values.set_axis(list(samples.values()), axis="columns")
    if kind == "auto":
        raise InputError(path, "quantifies no protein", "Check the search that wrote it")
    raise InputError(path, f"holds no {kind} values", "Set proteomics.quantity to auto")


def drop_unwanted(
    values: pd.DataFrame, decoy_prefix: str, source: str | Path, qc: Ledger
) -> pd.DataFrame:
    """Drop the groups that a decoy leads, and those that hold a contaminant."""
    ids = values.index.tolist()
    decoy = np.array([is_decoy(group.partition(";")[0], decoy_prefix) for group in ids], bool)
    contaminant = np.array([any(map(is_contaminant, group.split(";"))) for group in ids], bool)
    qc.record("features", "dropped", decoy.sum(), "decoy")
    qc.record("features", "dropped", (contaminant & ~decoy).sum(), "contaminant")
    if (decoy | contaminant).all():
        cause = f"holds nothing but decoys and contaminants, such as {examples(ids, 3)}"
        remedy = "Check proteomics.decoy_prefix; to measure a contaminant, remove its id's prefix"
        raise InputError(source, cause, remedy)
    return values.iloc[np.flatnonzero(~(decoy | contaminant))]


def as_proteomics(measurements: Measurements, counts: bool) -> Measurements:
    """Declare the assay. Among counts a blank is zero; among intensities a zero is missing."""
    values, qc = measurements.values, measurements.qc
    if counts:
        qc.record("values", "filled", values.isna().to_numpy().sum(), "a blank count is zero")
        measurements.values = values.fillna(0)
        measurements.scale, measurements.assay = "counts", "spectral_counts"
    else:
        qc.record("values", "changed", (values == 0).to_numpy().sum(), "zero intensity is missing")
        measurements.values = values.where(values != 0)
        measurements.scale = "linear" if (values > LARGEST_LOG).any(axis=None) else None
        measurements.assay = "protein_intensities"
    return measurements


def _is_text(column: "pd.Series[str]") -> bool:
    """Tell a column of notes from a run, even one in which nothing was found."""
    return not (is_number(column).any() or is_missing(column).all())


def _name_samples(columns: list[str], wanted: Collection[str], path: Path) -> list[str]:
    """Name runs as the sheet does: by path, file name, or file name without its extension."""
    forms = [_spellings(column) for column in columns]
    uses = Counter(name for spellings in forms for name in set(spellings))
    if ambiguous := [name for name in wanted if uses[name] > 1]:
        cause = f"has several runs named {examples(ambiguous)}"
        raise InputError(path, cause, "Name each by its whole path in the sample sheet")
    wanted = set(wanted)
    return [
        next((name for name in spellings if name in wanted), None)
        or next((name for name in reversed(spellings) if uses[name] == 1), spellings[0])
        for spellings in forms
    ]


def _spellings(column: str) -> list[str]:
    stem = re.sub(r"(\.(d|raw|wiff2?|mzml|mzxml|dia))+$", "", column, flags=re.IGNORECASE)
    if stem == column:
        return [column]
    return [column, stem, PureWindowsPath(column).name, PureWindowsPath(stem).name]
