"""Writing result tables, and reading them back."""

import csv
import re
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd

from pathshift.io.tables.numbers import NUMBER
from pathshift.io.tables.reading import FORMULA

TEXT_COLUMNS = frozenset(
    {
        *("study", "contrast", "collection", "sample", "group"),
        *("pathway", "name", "path", "node", "source", "target"),
        *("feature", "gene", "symbol", "reason", "detail", "other", "other_name"),
        *("regulator", "regulators", "drivers", "activity", "finding_name", "rests_on"),
        *("driver_directions", "own_factor", "own_footprint", "activity_from", "caveat"),
        "members_direction",
    }
)
"""Columns of names and ids, which stay text even where they look like numbers."""

_CELLS_AT_ONCE = 1_000_000
_DIGITS = "%.10g"
_RUNS_AS_FORMULA = re.compile(f"(?!{NUMBER}|[+-]$){FORMULA}")
_is_plain = re.compile(r"(\w[^\t\r\n]*)?").fullmatch
_GUARD = re.compile(f"^'(?={FORMULA})")


def write_table(frame: pd.DataFrame, path: Path) -> None:
    """Write a tab-separated table, without its index, that is safe to open in a spreadsheet."""
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(map(_spell, frame.columns))
        step = 1 + _CELLS_AT_ONCE // max(frame.shape[1], 1)
        for start in range(0, len(frame), step):
            columns = (_cells(column) for _, column in frame.iloc[start : start + step].items())
            writer.writerows(zip(*columns, strict=True))


def read_result(path: Path) -> pd.DataFrame:
    """Read a table from `write_table`, with numbers and booleans typed and ids left as text."""
    text = pd.read_csv(path, sep="\t", dtype=str, na_filter=False)
    return pd.DataFrame({_GUARD.sub("", str(name)): _typed(c) for name, c in text.items()})


def _cells(column: pd.Series) -> list[str]:
    values = column.tolist()
    if column.dtype == int:
        return list(map(str, values))
    if column.dtype == float:
        return ["" if value != value else _DIGITS % value for value in values]
    # Most cells are plain names, which need no closer look.
    return [value if type(value) is str and _is_plain(value) else _spell(value) for value in values]


def _spell(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if value is None or value is pd.NA or value != value:
        return ""
    text = _DIGITS % value if isinstance(value, float) else re.sub(r"[\t\r\n]", " ", str(value))
    return f"'{text.lstrip()}" if _RUNS_AS_FORMULA.match(text.lstrip()) else text


def _typed(column: pd.Series[str]) -> pd.Series:
    if column.name not in TEXT_COLUMNS:
        if len(column) and column.isin(["true", "false"]).all():
            return column == "true"
        with suppress(ValueError):
            return pd.to_numeric(column)
    return column.str.replace(_GUARD, "", regex=True)
