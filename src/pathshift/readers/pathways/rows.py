"""Text files whose lines differ in length, as people and spreadsheets save them."""

import csv
import re
from contextlib import suppress
from pathlib import Path

from pathshift.base.errors import InputError
from pathshift.io.files import head, read_text
from pathshift.io.tables import read_table
from pathshift.io.tables.cells import TOP_ROWS, WORKBOOK_SIGNATURES
from pathshift.io.tables.reading import PADDING
from pathshift.model.pathway import Node, node
from pathshift.readers.identifiers.spelling import members

Row = list[str]


def read_rows(path: Path) -> tuple[list[Row], str]:
    """Return a file's rows, without comments or the blanks at their ends, and its separator."""
    if head(path, 4) in WORKBOOK_SIGNATURES:
        cells, separator = read_table(path, header=False).to_numpy().tolist(), "\t"
    else:
        lines = [line for line in read_text(path).split("\n") if line.strip()]
        separator = _separator(lines[:TOP_ROWS])
        cells = (_split(line, separator) for line in lines)
    rows = []
    for fields in cells:
        row = [field.strip(PADDING) for field in fields]
        while row and not row[-1]:
            row.pop()
        if row and not row[0].startswith(("#", "```")):
            rows.append(row)
    return rows, separator


def has_header(rows: list[Row], *names: str) -> bool:
    """Tell whether a row has all these names, whichever mark separates them."""
    cells = (re.split(r'\s*[\t,;"]\s*', "\t".join(row).lower()) for row in rows)
    return any(map(set(names).issubset, cells))


def parse_genes(cell: str, source: str) -> Node:
    """Return the genes in one cell of a table."""
    if re.fullmatch(r"\d{1,3}(,\d{3})+", cell):
        raise InputError(
            source,
            f"'{cell}' could be one id or several",
            "Write ids without thousands separators, and join a node's genes with ;",
        )
    # A column of Entrez ids with blanks in it becomes 7157.0 in pandas.
    return node(re.sub(r"^(\d+)\.0$", r"\1", gene) for gene in members(cell.replace("\n", ";")))


def _separator(lines: list[str]) -> str:
    """Tabs come first, since the other marks also occur inside names."""
    used = {mark: sum(mark in line for line in lines) for mark in "\t,; "}
    common = [mark for mark in "\t,;" if 2 * used[mark] > max(used.values())]
    return "\t" if "\t" in common else max(common, key="".join(lines).count, default=" ")


def _split(line: str, separator: str) -> Row:
    """A stray quotation mark, as in 5" end, is text."""
    if '"' in line:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    return line.split(None if separator == " " else separator)
