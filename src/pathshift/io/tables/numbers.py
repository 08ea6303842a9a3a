"""From cells of text to numbers, whichever way they mark decimals and thousands."""

from contextlib import suppress
from os import PathLike

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pathshift.base.errors import InputError

MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "<na>", "-", "--", ".")
UNMEASURED = (*MISSING, "filtered", "undetermined")
"""What stands for a missing number. Spectronaut and qPCR machines write the last two."""
INFINITE = "(?i)([+\u2212-]?)" r"(inf(inity)?|∞|1[.,]#inf0*|1[.,]797\d*e\+?308)"
"""How programs write infinity. Cuffdiff writes the largest number that there is."""
NUMBER = r"^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$"
ANY_NUMBER = "^[+\u2212-]?[.,]?\\d[\\d.,\u00a0\u202f]*([eE][+-]?\\d+)?$"
SPACES = "[ \u00a0\u202f'\u2019]"


def is_missing(column: pd.Series[str]) -> pd.Series[bool]:
    """Flag blanks and the usual spellings of a missing value."""
    return column.str.lower().isin(MISSING)


def is_number(column: pd.Series[str]) -> pd.Series[bool]:
    """Flag the cells that look like a number in some locale."""
    return column.str.match(ANY_NUMBER)


def as_typed_ids(ids: pd.Series[str]) -> pd.Series[str]:
    """Undo a program's formatting of numeric ids: 7157.0, or 7,157 throughout the column."""
    if ids.str.fullmatch(rf"|[1-9]\d{{0,2}}(([,.]|{SPACES})\d{{3}})*").all():
        return ids.str.replace(r"\D", "", regex=True)
    return ids.str.removesuffix(".0") if ids.str.fullmatch(r"|\d+(\.0)?").all() else ids


def to_numbers(frame: pd.DataFrame, source: str | PathLike[str]) -> pd.DataFrame:
    """Convert a table of text to floats, with NaN for missing values.

    The table as a whole settles whether a comma marks decimals or thousands. Text, infinities and
    numbers that could be read both ways are refused, naming the row's index and the column.
    """
    columns = [
        pa.chunked_array(pa.array(c.astype("str"), pa.large_string())) for _, c in frame.items()
    ]
    cells = pa.chunked_array([c for column in columns for c in column.chunks], pa.large_string())

    def refuse(flags: pa.ChunkedArray, fault: str, remedy: str) -> InputError:
        first = pc.index(flags, True).as_py()
        column, row = divmod(first, len(frame))
        place = f"row '{frame.index[row]}', column '{frame.columns[column]}'"
        return InputError(source, f"'{cells[first].as_py()[:40]}' in {place} {fault}", remedy)

    values = _cast(cells)
    if values is None:
        plain = pc.if_else(pc.is_in(pc.ascii_lower(cells), pa.array(UNMEASURED)), None, cells)
        values = _cast(plain)
    else:
        plain = cells
    if values is None or _may_group_by_points(plain):
        mark = _decimal_mark(plain)
        if mark is None:
            raise refuse(
                pc.match_substring_regex(plain, _grouped("[.,]", ".,")),
                "could hold a decimal mark or a thousands separator",
                "Save the numbers without thousands separators, and with a decimal point",
            )
        plain = _respell(plain, mark)
        values = _cast(plain)
    if values is None:
        wrong = pc.invert(pc.match_substring_regex(plain, NUMBER))
        raise refuse(wrong, "is not a number", "Correct it, or write NA for a missing value")
    if pc.any(pc.is_inf(values)).as_py():
        raise refuse(pc.is_inf(values), "is infinite", "Give a finite value, or NA")
    matrix = np.require(values.to_numpy(), requirements="W").reshape(frame.shape[::-1]).T
    return pd.DataFrame(matrix, index=frame.index, columns=frame.columns, copy=False)


def _cast(cells: pa.ChunkedArray) -> pa.ChunkedArray | None:
    with suppress(pa.ArrowInvalid):
        for chunk in cells.chunks:  # A failing cast is slow, so look at a few cells first.
            chunk[:20].cast(pa.float64())
        return cells.cast(pa.float64())
    return None


def _count(cells: pa.ChunkedArray, pattern: str) -> int:
    return int(pc.sum(pc.match_substring_regex(cells, pattern), min_count=0).as_py())


def _grouped(separator: str, mark: str) -> str:
    """Return the pattern of a number like 1,234.5."""
    return f"^[+\u2212-]?[1-9]\\d{{0,2}}({separator}\\d{{3}})+([{mark}]\\d*)?$"


def _may_group_by_points(cells: pa.ChunkedArray) -> bool:
    """Recognise whole numbers like 87, 412 and 1.234, which would pass for decimals."""
    some = cells[:100_000]
    n_grouped = _count(some, _grouped("[.]", ","))
    return n_grouped > 1 and n_grouped == _count(some, "[.]") and _count(some, r"^\d{3}$") > 0


def _decimal_mark(cells: pa.ChunkedArray) -> str | None:
    """Return the mark that more of the unambiguous numbers use, or None if none is unambiguous."""
    some = cells.drop_null()
    if len(some) > 200_000:
        some = some.take(np.linspace(0, len(some) - 1, 100_000).astype(int))
    some = some.filter(pc.match_substring_regex(some, r"^\D?[\d.,]*\d[^a-df-zA-DF-Z]*$"))
    if not _count(some, "[.,]"):
        return "."
    votes = {}
    for mark, other in (".,", ",."):
        marked = _count(some, f"[{mark}]")
        surely_decimal = marked - _count(some, _grouped(f"[{mark}]", other))
        on_every_number = marked == len(some)
        votes[mark] = surely_decimal + on_every_number + _count(some, f"[{other}].*[{other}]")
    return max(votes, key=votes.__getitem__) if any(votes.values()) else None


def _respell(cells: pa.ChunkedArray, mark: str) -> pa.ChunkedArray:
    """Write numbers as programs do. One that contradicts `mark` is left unreadable."""
    separator = f"(?:{SPACES}|[{'.' if mark == ',' else ','}])"
    chunks = []
    for chunk in cells.chunks:
        grouped = pc.match_substring_regex(chunk, _grouped(separator, mark))
        if pc.any(grouped).as_py():
            chunk = pc.if_else(grouped, pc.replace_substring_regex(chunk, separator, ""), chunk)
        if mark == ",":
            chunk = pc.replace_substring(pc.replace_substring(chunk, ".", "?"), ",", ".")
        chunks.append(pc.replace_substring(chunk, "\u2212", "-"))
    return pa.chunked_array(chunks, pa.large_string())
