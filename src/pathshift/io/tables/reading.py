"""Finding the header of a table that a person saved, and its columns by name."""

from collections.abc import Collection, Iterable
from itertools import takewhile
from os import PathLike
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pathshift.base.errors import InputError, examples
from pathshift.io.tables.cells import Delimited, Row, Sheet, read_candidates

PADDING = " \t\n\0\u00a0\u200b\u3000\ufeff"
FORMULA = r"'*[=+\-@]"
"""How text begins that a spreadsheet would run. It is written with an apostrophe in front."""


def read_table(
    path: Path,
    required: Iterable[str] = (),
    *,
    expected: Iterable[str] = (),
    header: bool = True,
) -> pd.DataFrame:
    """Read a delimited file or a workbook as stripped text, with "" for blanks.

    Titles above the header, empty rows and empty unnamed columns are left out. A header that is
    one field short, as R writes it, leaves the first column named "". Names may repeat.

    Args:
        path: The file, compressed or not.
        required: Columns that must be there, in any letter case. They come back spelt as here.
        expected: Columns that are likely to be there. Like `required`, they locate the header.
        header: False keeps every row, and numbers the columns.
    """
    required = list(required)
    wanted = {name.casefold() for name in (*required, *expected)}
    candidates = open_table(path)
    scores = [max(_count_wanted(row, wanted) for row in own.top) for own in candidates]
    best = candidates[scores.index(max(scores))]
    rivals = (own for own, n in zip(candidates, scores, strict=True) if n == max(scores) > 0)
    require_one_sheet(rivals, "Save the right one as a file of its own")
    start = _find_header(best.top, wanted) if header else 0
    if header and isinstance(best, Delimited) and _heads_one_column(best.top[start], wanted):
        best = Delimited(path, best.text, "\t")  # Spaces and commas are then part of the names.
    del candidates, rivals
    frame = take_rows(best.cells(start), path, header=header).fillna("")
    return frame.rename(columns={find_column(frame, name, path): name for name in required})


def open_table(path: Path, sheet: str | None = None) -> list[Sheet | Delimited]:
    """Return each way to read a file that is not empty, the likeliest first."""
    candidates = [c for c in read_candidates(path) if any(map(_count_filled, c.top))]
    if not candidates:
        raise InputError(path, "is empty", "Give a table with a header and at least one row")
    if sheet is None:
        return candidates
    sheets = {own.name: own for own in candidates if isinstance(own, Sheet)}
    named = [own for name, own in sheets.items() if name.strip().casefold() == sheet.casefold()]
    if not named:
        remedy = f"Set sheet to one of {examples(sheets, 20)}" if sheets else "Leave out sheet"
        raise InputError(path, f"has no sheet '{sheet}'", remedy)
    return [*named]


def require_one_sheet(rivals: Iterable[Sheet | Delimited], remedy: str) -> None:
    """Refuse a workbook of which several sheets could be meant. Copies count once."""
    sheets = [own for own in rivals if isinstance(own, Sheet)]
    if any(own.rows != sheets[0].rows for own in sheets):
        cause = (
            f"could mean any of its sheets {examples(dict.fromkeys(s.name for s in sheets), 20)}"
        )
        raise InputError(sheets[0].path, cause, remedy)


def take_rows(cells: pa.Table, path: Path, *, header: bool = True) -> pd.DataFrame:
    """Return cells as stripped text under their first row, with NaN where a row ends early."""
    columns = _tidy(cells)
    numbers = [str(number) for number in range(len(columns))]
    names = _take_header(columns, path) if header else numbers
    frame: pd.DataFrame = pa.table(columns, names=numbers).to_pandas()
    frame.columns = pd.Index(names)
    return frame


def first_full_row(top: list[Row]) -> int:
    """Return the first row that is as wide as the table, and is no comment or title."""
    filled = [_count_filled(row) for row in top]
    # One row that starts with # may be a header. Several of them describe the header below.
    marked = list(takewhile(lambda row: row and row[0].startswith("#"), top))
    n_notes = len(marked) if sum(row[0][1:2] not in " #" for row in marked) > 1 else 0
    uncommented = [
        number
        for number, row in enumerate(top)
        if number >= n_notes and row and not row[0].startswith(("# ", "##"))
    ]
    full = max((filled[number] for number in uncommented), default=0)
    for number in uncommented:
        # The header may leave the column of ids unnamed; a title is set off by an empty row.
        is_title = not all(filled[number : number + 3]) or (full == 2 and bool(top[number][0]))
        if filled[number] == full or (filled[number] == full - 1 and not is_title):
            return number
    return 0


def find_column(frame: pd.DataFrame, name: str, source: str | PathLike[str]) -> str:
    """Return the table's own spelling of the one column called `name` in any letter case."""
    found = [str(c) for c in frame.columns if c == name] or [
        str(c) for c in frame.columns if str(c).casefold() == name.casefold()
    ]
    if not found:
        raise InputError(
            source,
            f"has no column '{name}', only {examples(frame.columns, 12)}",
            "Correct the name or add the column",
        )
    if len(found) > 1:
        raise InputError(source, f"has {len(found)} columns named '{name}'", "Keep one of them")
    return found[0]


def _count_filled(row: Row) -> int:
    return sum(bool(cell.strip(PADDING)) for cell in row)


def _count_wanted(row: Row, wanted: Collection[str]) -> int:
    return len({cell.strip(PADDING).casefold() for cell in row}.intersection(wanted))


def _find_header(top: list[Row], wanted: Collection[str]) -> int:
    """Return the first row with the most of the wanted names, or else the first full row."""
    filled = [_count_filled(row) for row in top]
    matches = [_count_wanted(row, wanted) for row in top]
    # Several names, but never two in a row, run down a column.
    if max(matches) > 1 or _count_wanted([cell for row in top for cell in row], wanted) == 1:
        rows = [number for number, found in enumerate(matches) if found == max(matches)]
        return next((number for number in rows if filled[number] > 1), rows[0])
    return first_full_row(top)


def _heads_one_column(row: Row, wanted: Collection[str]) -> bool:
    return len(row) == 1 and _count_wanted(row, wanted) == 1


def _tidy(cells: pa.Table) -> list[pa.ChunkedArray]:
    """Strip every cell, undo the guard against formulas, and drop empty rows and columns."""
    columns, used = [], pa.scalar(False)
    for column in cells.columns:
        column = pc.utf8_trim(column, PADDING)
        if pc.any(pc.starts_with(column, "'")).as_py():
            column = pc.replace_substring_regex(column, f"^'({FORMULA})", r"\1")
        filled = pc.not_equal(column, "").fill_null(False)
        if pc.any(filled).as_py():
            columns.append(column)
            used = pc.or_(used, filled)
    return columns if pc.all(used).as_py() else [column.filter(used) for column in columns]


def _take_header(columns: list[pa.ChunkedArray], path: Path) -> list[str]:
    """Cut the first row off the columns, and return it as their names."""
    names = [column[0].as_py() for column in columns]
    columns[:] = [column[1:] for column in columns]
    if len(names) > 1 and all(names[:-1]) and not names[-1]:
        n_filled = pc.sum(pc.not_equal(columns[-1], "")).as_py()
        if 2 * n_filled > len(columns[-1]) or (names[-1] is None and not columns[-1].null_count):
            return ["", *names[:-1]]
    if None in names:
        too_long = pc.not_equal(columns[names.index(None)], "").fill_null(False)
        raise InputError(
            path,
            f"has more fields than its header in row {examples(columns[0].filter(too_long), 3)}",
            "Name every column, and put quotes around text that holds the separator",
        )
    return names
