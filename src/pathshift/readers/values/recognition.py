"""Deciding, once, what a table of values is: where its header stands, and which layout it has."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from pathshift.base.errors import InputError
from pathshift.io.tables.cells import Row
from pathshift.io.tables.numbers import ANY_NUMBER, INFINITE
from pathshift.io.tables.reading import (
    PADDING,
    first_full_row,
    open_table,
    require_one_sheet,
    take_rows,
)
from pathshift.readers.values import layouts
from pathshift.readers.values.columns import is_id_name
from pathshift.readers.values.layouts import Layout, Quantity, find_layout, find_named
from pathshift.readers.values.sample_names import match_names

HEADING_ROWS = 5
"""How many full rows of text, such as the samples' groups, may stand above the header."""
PERSEUS_MARK = r"#!\{(.*?)\}"
_NO_NUMBER = re.compile(f"{INFINITE}|nan?")


@dataclass
class Table:
    """A recognised table.

    Attributes:
        layout: Its layout.
        cells: Its features as text, with NaN where a row ends early.
        sample_columns: Where its samples are, if the file says so.
        samples: What the file says of its samples, with a `sample` column.
        sheet: The sheet that it is on, if its workbook has several.
    """

    layout: Layout
    cells: pd.DataFrame
    sample_columns: list[int] | None = None
    samples: pd.DataFrame | None = None
    sheet: str = ""


def recognise(
    path: Path, samples: Sequence[str] = (), *, needs_header: bool = True, sheet: str | None = None
) -> Table:
    """Read a table under its header: the row above the numbers that names the most samples.

    Where that leaves a choice, it is the row of a known layout, or one that names the ids, or else
    the first full row.
    """
    candidates = open_table(path, sheet)
    options = [(c, *heading) for c in candidates for heading in _headings(c.top)]
    options = options or [(candidates[0], 0, layouts.PLAIN)]
    scores = [
        (_count_samples(_tidy(own.top[start]), layout, samples), layout is not layouts.PLAIN)
        for own, start, layout in options
    ]
    best, start, layout = options[scores.index(max(scores))]
    # The samples' names single out a sheet. The usual names of a test's columns do not.
    least = max(scores)[0] if needs_header else 0
    rivals = [o[0] for o, (n, _) in zip(options, scores, strict=True) if n >= least]
    rivals = [own for own in rivals if own is best or _holds_values(own.top, best.top)]
    require_one_sheet(rivals, "Set sheet to the right one")
    name = getattr(best, "name", "") if sheet or len(candidates) > 1 else ""
    if layout.instead:
        raise InputError(path, *layout.instead)
    top, rows = best.top, best.cells(start)
    del candidates, options, rivals, best
    header = _tidy(top[start])
    is_data = any(_is_number(cell) or _NO_NUMBER.fullmatch(cell) for cell in header[1:])
    if not needs_header and is_data and not is_id_name(header[0]):
        cells = take_rows(rows, path, header=False)
        return Table(layout, cells.rename(columns={"0": ""}), sheet=name)
    cells = take_rows(rows, path)
    del rows
    if layout is layouts.GCT:
        return _split_gct(cells, top[start - 1], path)
    if layout is layouts.PERSEUS:
        return _split_perseus(cells)
    if layout is layouts.FIREHOSE:
        return _split_firehose(cells)
    return _split_paw(cells) if layout is layouts.PAW else Table(layout, cells, sheet=name)


def match_columns(
    samples: Sequence[str], columns: Sequence[str], block: dict[int, str]
) -> dict[int, str]:
    """Return where the samples are in a block. They may be named with or without its title."""
    whole = {c: s for s, c in match_names(samples, (columns[n] for n in block)).items()}
    found = {n: whole[columns[n]] for n in block if columns[n] in whole}
    rest = {n: name for n, name in block.items() if n not in found and name != columns[n]}
    taken = set(found.values())
    spare = [sample for sample in samples if sample not in taken] if rest else []
    part = {column: sample for sample, column in match_names(spare, rest.values()).items()}
    return dict(
        sorted((found | {n: part[name] for n, name in rest.items() if name in part}).items())
    )


def _headings(top: list[Row]) -> Iterator[tuple[int, Layout]]:
    """Yield each row that may be the header, the likeliest first, and its layout.

    Below the first full row, a row with numbers is data, unless it is headed like ids.
    """
    if len(top) > 2 and re.match(r"#1\.[23]\W*$", "".join(top[0]).strip(PADDING)):
        yield 2, layouts.GCT
        return
    first = first_full_row(top)
    full = [first]
    for number in range(first + 1, min(first + HEADING_ROWS, len(top))):
        row = _tidy(top[number])
        if any(re.match(PERSEUS_MARK, cell) for cell in row):
            yield first, layouts.PERSEUS
            return
        has_numbers = any(map(_is_number, row))
        if row and (is_id_name(row[0]) or not has_numbers):
            full.append(number)
        if has_numbers:
            break
    full.sort(key=lambda number: not any(map(is_id_name, top[number])))
    for number in (*full, *range(first)):
        if len(top[number]) > 1:
            yield number, find_layout(_tidy(top[number]))


def _count_samples(header: Row, layout: Layout, samples: Sequence[str]) -> int:
    """Count the samples that a row names. One alone may be a title's, or a sample sheet's."""
    if not samples:
        return 0
    blocks = (quantity.find(header) for quantity in {*layout.quantities, Quantity()})
    count = max(len(set(match_columns(samples, header, block).values())) for block in blocks)
    return count if count > 1 or len(samples) == 1 else 0


def _holds_values(top: list[Row], other: list[Row]) -> bool:
    """Whether most rows have a number, and they are not few beside another sheet's."""
    return 2 * sum(any(map(_is_number, _tidy(row))) for row in top) > max(len(top), len(other) / 2)


def _tidy(row: Row) -> Row:
    return [cell.strip(PADDING) for cell in row]


def _is_number(cell: str) -> bool:
    return re.match(ANY_NUMBER, cell) is not None


def _split_gct(cells: pd.DataFrame, sizes: Row, path: Path) -> Table:
    """Use GCT's second line: its rows, samples, columns of annotation and rows of annotation."""
    numbers = [int(number) for number in re.findall(r"\d+", " ".join(sizes))]
    remedy = "Check that the file is whole, or correct its second line"
    if len(numbers) not in (2, 4):
        raise InputError(path, "does not declare its size, as a GCT file must", remedy)
    n_rows, n_samples, n_notes, n_fields = (*numbers, 1, 0)[:4]
    for what, declared, found in (
        ("rows", n_rows, len(cells) - n_fields),
        ("samples", n_samples, cells.shape[1] - 1 - n_notes),
    ):
        if declared != found:
            raise InputError(path, f"declares {declared:,} {what} but has {found:,}", remedy)
    columns = list(range(1 + n_notes, cells.shape[1]))
    fields = cells.iloc[:n_fields, columns].set_axis(pd.Index(cells.iloc[:n_fields, 0]), axis=0)
    return Table(layouts.GCT, cells.iloc[n_fields:], columns, _as_sheet(fields))


def _split_perseus(cells: pd.DataFrame) -> Table:
    """Use Perseus's rows: `#!{Type}` marks samples with E, and `#!{C:name}` gives their groups."""
    top = cells.head(100).fillna("")
    found = (re.search(PERSEUS_MARK, "".join(row)) for row in top.to_numpy().tolist())
    labels = {number: match[1] for number, match in enumerate(found) if match}
    notes = top.iloc[list(labels)].map(lambda cell: re.sub(PERSEUS_MARK, "", cell))
    notes.index = pd.Index(labels.values())
    types = notes.loc["Type"] if "Type" in notes.index else ["E"] * cells.shape[1]
    columns = [number for number, kind in enumerate(types) if kind in ("E", "Expression", "Main")]
    fields = notes.loc[notes.index.str.match("[CN]:")].iloc[:, columns].rename(lambda s: s[2:])
    return Table(layouts.PERSEUS, cells.iloc[max(labels) + 1 :], columns, _as_sheet(fields))


def _split_firehose(cells: pd.DataFrame) -> Table:
    """Use Firehose's second header, which names the unit of each of a sample's columns."""
    units = cells.head(1).fillna("").to_numpy().ravel().tolist()
    if any(map(_is_number, units)):
        return Table(layouts.FIREHOSE, cells)
    if not (counts := find_named(units, "raw counts?")):
        return Table(layouts.FIREHOSE, cells.iloc[1:])
    layout = layouts.FIREHOSE._replace(quantities=(Quantity("raw counts", unit="reads"),))
    return Table(layout, cells.iloc[1:, [0, *counts]], list(range(1, len(counts) + 1)))


def _split_paw(cells: pd.DataFrame) -> Table:
    """Leave out the notes under PAW's table. Of its three blocks, the last is the corrected."""
    last = find_named(list(cells.columns), "uniqfrac")[0]
    is_last = ~cells.columns.duplicated(keep="last")
    columns = [number for number in range(last + 1, cells.shape[1]) if is_last[number]]
    cells = cells.fillna("")
    return Table(layouts.PAW, cells[cells.iloc[:, last] != ""], columns)


def _as_sheet(fields: pd.DataFrame) -> pd.DataFrame | None:
    fields = fields[fields.index != "sample"].fillna("")
    return fields.T.reset_index(names="sample") if len(fields) else None
