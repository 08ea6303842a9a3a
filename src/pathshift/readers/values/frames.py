"""A DataFrame in memory as the cells that a file of it would hold, for the same reader."""

import pandas as pd
import pyarrow as pa

from pathshift.base.errors import CONTROL
from pathshift.readers.values.layouts import find_layout
from pathshift.readers.values.recognition import Table


def as_cells(frame: pd.DataFrame) -> pd.DataFrame:
    """Return stripped text, with "" for blanks. An index that is more than row numbers leads."""
    columns = [column for _, column in frame.items()]
    if frame.index.names != [None] or not isinstance(frame.index, pd.RangeIndex):
        levels = map(frame.index.get_level_values, range(frame.index.nlevels))
        own = [level for level in levels if level.name is None or level.name not in frame]
        columns = [*(pd.Series(level, name=level.name or "") for level in own), *columns]
    cells = pd.DataFrame({number: _as_text(column).array for number, column in enumerate(columns)})
    return cells.set_axis([str(column.name).strip() for column in columns], axis=1)


def as_table(frame: pd.DataFrame) -> Table:
    """Recognise a table of values by its columns' names."""
    cells = as_cells(frame)
    return Table(find_layout(list(cells.columns)), cells)


def _as_text(column: pd.Series) -> pd.Series[str]:
    if column.dtype.kind in "fiu" and not isinstance(column.dtype, pd.SparseDtype):
        text = pa.array(column, from_pandas=True).cast(pa.large_string())
        return pd.Series(text.fill_null(""), dtype="str")
    return column.astype("str").fillna("").str.replace(CONTROL.pattern, "", regex=True).str.strip()
