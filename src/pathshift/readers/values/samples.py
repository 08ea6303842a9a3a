"""The sample sheet."""

from pathlib import Path

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.io.tables import find_column, read_table
from pathshift.readers.values.columns import are_row_numbers
from pathshift.readers.values.sample_names import LANE_COLUMN

MAX_SAMPLES = 10_000
FRACTION_COLUMNS = ("file", "accession")
"""A sample may have several rows if they differ in these columns, or in one that names lanes."""
SAMPLE_COLUMNS = (
    *(f"sample{gap}{word}" for word in ("id", "name") for gap in ("_", " ", ".", "")),
    "run",
    "source name",
)
"""What other programs call the column of samples: cBioPortal, SRA's run tables and SDRF."""
DISPLACED = "sheet_sample"
"""The name that a sheet's own `sample` column takes, if `sample_column` names another."""


def read_samples(path: Path, sample_column: str | None = None) -> pd.DataFrame:
    """Read a sample sheet as text. `sample`, `file` and `accession` come back in lower case."""
    expected = [sample_column] if sample_column else ["sample", *SAMPLE_COLUMNS]
    return as_sheet(read_table(path, expected=expected), sample_column, path)


def as_sheet(cells: pd.DataFrame, sample_column: str | None, path: Path) -> pd.DataFrame:
    """Check a table of text as a sample sheet."""
    sheet = with_sample_column(cells, sample_column, path)
    sheet = sheet.loc[:, sheet.columns != ""]
    sheet.columns = pd.Index(
        [c.lower() if c.lower() in FRACTION_COLUMNS else c for c in sheet.columns]
    )
    if "source name" in sheet.columns.str.lower():  # SDRF repeats its protocols' columns.
        sheet = sheet.loc[:, ~sheet.columns.duplicated(keep=False)]
    if sheet.columns.has_duplicates:
        names = examples(sheet.columns[sheet.columns.duplicated()].unique())
        raise InputError(path, f"has more than one column named {names}", "Keep one of them")
    if sheet.empty:
        raise InputError(path, "lists no samples", "Add a row for each sample")
    if (unnamed := sheet["sample"] == "").any():
        row = examples(filter(None, sheet[unnamed].iloc[0]))
        raise InputError(path, f"has a row without a sample ({row})", "Name it or remove the row")
    parts = [c for c in map(str, sheet) if c in FRACTION_COLUMNS or LANE_COLUMN.fullmatch(c)]
    if (repeated := sheet.duplicated(["sample", *parts])).any():
        twice = examples(sheet.loc[repeated, "sample"].unique())
        raise InputError(path, f"lists sample {twice} twice", "Give each sample one row")
    return sheet


def with_sample_column(sheet: pd.DataFrame, chosen: str | None, path: Path) -> pd.DataFrame:
    """Put the samples' names under `sample`.

    They are in the chosen column, `sample`, R's row names, or the only one named like samples.
    """
    names = sheet.columns.str.lower()
    if (chosen or "sample").lower() == "sample" and "sample" in names:
        return sheet.rename(columns={find_column(sheet, "sample", path): "sample"})
    alike = list(sheet.columns[names.isin(SAMPLE_COLUMNS)])
    if not chosen and names[0] == "" and not (alike and are_row_numbers(sheet.iloc[:, 0])):
        return sheet.set_axis(["sample", *sheet.columns[1:]], axis=1)
    if not chosen and len(alike) != 1:
        cause = "has no column 'sample', " + (
            f"and {examples(alike)} could each be it"
            if alike
            else f"only {examples(sheet.columns, 12)}"
        )
        raise InputError(path, cause, "Set sample_column to the one that names the samples")
    column = sheet[find_column(sheet, chosen or alike[0], path)]
    sheet = sheet.set_axis(sheet.columns.where(names != "sample", DISPLACED), axis=1)
    sheet.insert(0, "sample", column)
    return sheet


def locate(file: str, sheet_path: Path) -> Path:
    """Find a sheet's `file`: from the working directory, or else from the sheet's folder."""
    path = Path(file.replace("\\", "/")).expanduser()
    for candidate in (path, sheet_path.parent / path):
        if file and candidate.is_file():
            return candidate
    raise InputError(
        sheet_path,
        f"names the file '{file}', which does not exist",
        "Give its path from the working directory or from the sheet's folder",
    )
