"""From a delimited file or a workbook to cells of text, with no meaning given to them yet."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path

import pyarrow as pa
import pyarrow.csv
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

from pathshift.base.errors import CONTROL, InputError
from pathshift.io.files import head, read_bytes, read_text

Row = list[str]

TOP_ROWS = 200
"""How many rows are looked at to find the separator and the header."""
MAX_COLUMNS = 50_000
MAX_CELLS = 100_000_000
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass
class Sheet:
    """One sheet of a workbook."""

    path: Path
    name: str
    rows: list[Row]

    @property
    def top(self) -> list[Row]:
        """The first rows."""
        return self.rows[:TOP_ROWS]

    def cells(self, start: int) -> pa.Table:
        """Return the rows from `start` on."""
        return _gather(self.rows[start:], self.path)


class Delimited:
    """A text file, split at one separator."""

    def __init__(self, path: Path, text: str, separator: str) -> None:
        self.path, self.text, self.separator = path, text, separator
        self.lines = [match[0] for match in islice(re.finditer(r".*\n?", text), TOP_ROWS)]
        self.top = [next(self._reader([line.rstrip("\n")]), []) for line in self.lines]

    def agreement(self) -> int:
        """Count the first rows that this separator splits into the same number of fields."""
        widths = Counter(len(row) for row in self.top if len(row) > 1)
        return max(widths.values(), default=0)

    def cells(self, start: int) -> pa.Table:
        """Return the rows from `start` on, with null where a row ends early."""
        body = self.text[sum(map(len, self.lines[:start])) :]
        width = max(map(len, self.top[start : start + 2]), default=1)
        n_lines = body.count("\n") + (not body.endswith("\n"))
        _check_size(n_lines, width, self.path)
        with suppress(pa.ArrowInvalid):
            table = self._parse_rectangle(body, width)
            if table.num_rows == n_lines and self.separator != " ":
                return table
        try:
            return _gather(self._reader(io.StringIO(body), strict=True), self.path)
        except csv.Error as error:
            if self.separator != "\t":
                raise InputError(
                    self.path, f"has a stray quotation mark ({error})", "Close or remove it"
                ) from error
        return _gather((line.split("\t") for line in body.split("\n")), self.path)

    def _reader(self, lines: Iterable[str], strict: bool = False) -> Iterator[Row]:
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=strict)

    def _parse_rectangle(self, body: str, width: int) -> pa.Table:
        """Parse in compiled code, which needs every row to be as wide as the others."""
        names = [str(number) for number in range(width)]
        return pyarrow.csv.read_csv(
            pa.py_buffer(body.encode()),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=1 << 24),
            pyarrow.csv.ParseOptions(delimiter=self.separator, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )


def read_candidates(path: Path) -> Sequence[Sheet | Delimited]:
    """Return each way to read a file, the likeliest first: its sheets, or its separators."""
    if head(path, 4) in WORKBOOK_SIGNATURES:
        return _read_workbook(path)
    text = _as_text(read_text(path))
    if re.match(r"\s*<(!doctype|html|\?xml)", text, re.IGNORECASE):
        raise InputError(path, "is a web page or XML, not a table", "Download the table itself")
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    readings = [Delimited(path, text, separator) for separator in "\t;,"]
    readings.sort(key=Delimited.agreement, reverse=True)
    spaced = Delimited(path, text, " ")
    return [spaced, *readings] if spaced.agreement() > 2 * readings[0].agreement() else readings


def _read_workbook(path: Path) -> list[Sheet]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(path)))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        grids = [_read_grid(book.get_sheet_by_name(name, load_merged_cells=True)) for name in shown]
    except CalamineError as error:
        raise InputError(
            path, f"is not a readable workbook ({error})", "Save it again as .xlsx or as text"
        ) from error
    sheets = [Sheet(path, name, grid) for name, grid in zip(shown, grids, strict=True)]
    return sorted(sheets, key=lambda sheet: len(sheet.rows) < 2 or len(sheet.rows[0]) < 2)


def _read_grid(sheet: CalamineSheet) -> list[Row]:
    """Return a sheet's cells. One that is merged down several rows belongs to each of them."""
    grid = [[_as_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    with suppress(MergedCellsNotSupported):
        for (top, column), (bottom, _) in sheet.merged_cell_ranges:
            for row in grid[top + 1 : bottom + 1]:
                row[column : column + 1] = grid[top][column : column + 1]
    return grid


def _as_text(cell: object) -> str:
    """Spell text as its owner typed it, without control characters; and 7157, not 7157.0."""
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return CONTROL.sub("", unicodedata.normalize("NFC", str(cell)))


def _gather(rows: Iterable[Row], path: Path) -> pa.Table:
    """Turn rows of any lengths into columns, a batch at a time to bound the memory."""
    remaining, batches, n_rows, width = iter(rows), [], 0, 0
    while batch := [row or [""] for row in islice(remaining, 1000)]:
        n_rows, width = n_rows + len(batch), max(width, *map(len, batch))
        _check_size(n_rows, width, path)
        columns = [pa.array(column, pa.large_string()) for column in zip_longest(*batch)]
        batches.append(pa.table(columns, names=[str(n) for n in range(len(columns))]))
    return pa.concat_tables(batches, promote_options="default")


def _check_size(n_rows: int, width: int, path: Path) -> None:
    if width > MAX_COLUMNS or n_rows * width > MAX_CELLS:
        raise InputError(
            path,
            f"has more than {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells",
            "Keep only the rows and columns that the analysis needs",
        )
