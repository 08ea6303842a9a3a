"""Writing result tables, and reading them back."""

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
        *("feature", "gene", "symbol", "reason", "detail"),
        *("regulator", "regulators", "drivers", "activity", "finding_name", "rests_on"),
    }
)
"""Columns of names and ids, which stay text even where they look like numbers."""

_DIGITS = "%.10g"
_RUNS_AS_FORMULA = re.compile(f"(?!{NUMBER}|[+-]$){FORMULA}")
_GUARD = re.compile(f"^'(?={FORMULA})")


def write_table(frame: pd.DataFrame, path: Path) -> None:
    """Write a tab-separated table, without its index, that is safe to open in a spreadsheet."""
    columns = [c if c.dtype.kind in "fiu" else c.map(_spell) for _, c in frame.items()]
    pd.DataFrame(dict(enumerate(column.array for column in columns))).to_csv(
        path,
        sep="\t",
        header=[_spell(name) for name in frame.columns],
        index=False,
        float_format=_DIGITS,
        lineterminator="\n",
    )


def read_result(path: Path) -> pd.DataFrame:
    """Read a table from `write_table`, with numbers and booleans typed and ids left as text."""
    text = pd.read_csv(path, sep="\t", dtype=str, na_filter=False)
    return pd.DataFrame({_GUARD.sub("", str(name)): _typed(c) for name, c in text.items()})


def _spell(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if value is None or value is pd.NA or value != value:
        return ""
    text = _DIGITS % value if isinstance(value, float) else re.sub(r"[\t\r\n]", " ", str(value))
    return f"'{text.lstrip()}" if _RUNS_AS_FORMULA.match(text.lstrip()) else text


def _typed(column: "pd.Series[str]") -> pd.Series:
    if column.name not in TEXT_COLUMNS:
        if len(column) and column.isin(["true", "false"]).all():
            return column == "true"
        with suppress(ValueError):
            return pd.to_numeric(column)
    return column.str.replace(_GUARD, "", regex=True)
