"""The sample sheet."""

import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.io.tables import find_column, read_table

FRACTION_COLUMNS = ("file", "accession")
"""A sample may have several rows if they differ in these columns."""


def read_samples(path: Path) -> pd.DataFrame:
    """Read a sample sheet as text. `sample`, `file` and `accession` come back in lower case."""
    sheet = read_table(path, expected=["sample"])
    if sheet.columns[0] == "" and "sample" not in sheet.columns.str.lower():  # R's row names
        sheet.columns = pd.Index(["sample", *sheet.columns[1:]])
    sheet = sheet.rename(columns={find_column(sheet, "sample", path): "sample"})
    sheet = sheet.loc[:, sheet.columns != ""]
    sheet.columns = pd.Index(
        [c.lower() if c.lower() in FRACTION_COLUMNS else c for c in sheet.columns]
    )
    if sheet.columns.has_duplicates:
        names = examples(sheet.columns[sheet.columns.duplicated()].unique())
        raise InputError(path, f"has more than one column named {names}", "Keep one of them")
    if sheet.empty:
        raise InputError(path, "lists no samples", "Add a row for each sample")
    if (unnamed := sheet["sample"] == "").any():
        row = examples(filter(None, sheet[unnamed].iloc[0]))
        raise InputError(path, f"has a row without a sample ({row})", "Name it or remove the row")
    parts = [column for column in FRACTION_COLUMNS if column in sheet]
    if (repeated := sheet.duplicated(["sample", *parts])).any():
        twice = examples(sheet.loc[repeated, "sample"].unique())
        raise InputError(path, f"lists sample {twice} twice", "Give each sample one row")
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


def match_names(names: Iterable[str], columns: Iterable[str]) -> dict[str, str]:
    """Find each sample among `columns`: as written, or else in a spelling that only it can have.

    Such spellings are another letter case, R's (`X1.a` for `1-a`), and a BAM or CEL file's path.
    """
    names, columns = dict.fromkeys(names), dict.fromkeys(columns)
    matches = {name: name for name in names if name in columns}
    spare_names = _by_spelling(name for name in names if name not in matches)
    spare_columns = _by_spelling(column for column in columns if column not in matches)
    for spelling, spelt in spare_names.items():
        if len(spelt) == len(spare_columns.get(spelling, ())) == 1:
            matches[spelt[0]] = spare_columns[spelling][0]
    return {name: matches[name] for name in names if name in matches}


def _by_spelling(names: Iterable[str]) -> dict[str, list[str]]:
    spellings: dict[str, list[str]] = {}
    for name in filter(None, names):
        stem = re.sub(r"^(?:.*[/\\])?(.*)\.(?:bam|cel)(?:\.gz)?$", r"\1", name.casefold())
        spellings.setdefault(re.sub(r"[\W_]", ".", re.sub(r"^x?0*(?=\d)", "", stem)), []).append(
            name
        )
    return spellings
