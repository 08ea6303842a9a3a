"""From a recognised table to features by samples: its samples, then its ids, then its numbers."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger
from pathshift.io.tables import as_typed_ids, find_column, is_missing, is_number, to_numbers
from pathshift.readers.values import columns, layouts
from pathshift.readers.values.frames import as_table
from pathshift.readers.values.layouts import Layout, Quantity, find_named
from pathshift.readers.values.measurements import Measurements
from pathshift.readers.values.recognition import Table, recognise
from pathshift.readers.values.sample_columns import Block, blocks_of_one, blocks_of_study
from pathshift.readers.values.stacking import stacking_column

SUMMARY_ROW = r"(?i)__.*|N_(unmapped|multimapping|noFeature|ambiguous)|(grand )?totals?:?|sum"
"""HTSeq's and STAR's tallies of unassigned reads, and a spreadsheet's totals."""
_PLEX = re.compile(
    r"(?i)(?:reporter\Wintensity\D+\d+\W|abundances?\b.*?\b(?=F\d+\W+1[23]\d))(F\d+(?=\W+1[23]\d)|.+).*"
)
"""A TMT channel's column as MaxQuant or Proteome Discoverer names it, with its plex."""


def read_matrix(
    path: Path,
    samples: Sequence[str] = (),
    gene_column: str | None = None,
    unit: str = "auto",
    frame: pd.DataFrame | None = None,
    sheet: str | None = None,
) -> Measurements:
    """Read a study's table. Columns that are not samples become its annotation.

    Args:
        path: The file.
        samples: The samples to read, which come back under these names. Without any, all are read.
        gene_column: The column of ids, if the config names it.
        unit: Which of a protein table's quantities to read.
        frame: The table, if it is in memory already. `path` then only names it.
        sheet: The workbook's sheet, if the config names it.
    """
    table = recognise(path, samples, sheet=sheet) if frame is None else as_table(frame)
    if table.layout.one_sample:
        remedy = "Leave out expression, and list each sample's file in the sheet's file column"
        raise InputError(path, f"is {table.layout.name}'s table of one sample", remedy)
    chosen = chosen_ids(table, gene_column, path)
    return read_blocks(table, blocks_of_study(table, samples, chosen, unit, path), chosen, path)


def read_sample_file(path: Path, gene_column: str | None = None) -> Measurements:
    """Read one sample's table, which needs no header."""
    table = recognise(path, needs_header=False)
    chosen = chosen_ids(table, gene_column, path)
    return read_blocks(table, blocks_of_one(table, chosen, path), chosen, path)


def chosen_ids(table: Table, gene_column: str | None, path: Path) -> list[int]:
    """Return the columns of ids that the config or the layout names, the best first."""
    if table.cells.empty:
        raise InputError(path, "has a header but no rows", "Give the whole table")
    names = list(table.cells.columns)
    if gene_column:
        return [names.index(find_column(table.cells, gene_column, path))]
    if table.layout is layouts.GCT:
        return [0]
    return [position for name in table.layout.ids for position in find_named(names, name)]


def read_blocks(
    table: Table, blocks: list[Block], id_columns: list[int], path: Path
) -> Measurements:
    """Read the first block that is not all zero."""
    layout, names, qc = table.layout, list(table.cells.columns), Ledger()
    rows = _without_notes(table.cells, qc)
    cells = rows.fillna("")
    _refuse_shifted_header(cells, path)
    in_blocks = {position for block in blocks for position in (*block.samples, *block.unread)}
    others = [position for position in range(len(names)) if position not in in_blocks]
    if not id_columns:
        id_columns = [columns.find_ids(cells, others or sorted(blocks[0].unread)[:1], path)]
    ids = _read_ids(cells, id_columns, layout)
    kept = _find_features(cells, ids, others, layout, qc)
    _refuse_long_table(cells, ids, path)
    for block in blocks:
        _refuse_short_rows(rows, max(block.samples), ids, path)
        text = cells.iloc[:, list(block.samples)].set_axis(pd.Index(ids).rename(None), axis=0)
        values = to_numbers(text if kept.all() else text[kept], path)
        if block is blocks[-1] or (values > 0).any(axis=None):
            break
    values.columns = pd.Index(block.samples.values())

    quantity, id_name = block.quantity, names[id_columns[0]]
    beside = [n for n in others if n != id_columns[0]] if layout.annotated else []
    notes = [names[n] for n in beside]
    qc.record("columns", "read", len(notes), f"as annotation: {examples(notes, 20)}")
    qc.record("columns", "read", values.shape[1] * bool(quantity.title), quantity.title)
    some = ids.iloc[:: 1 + len(ids) // 2000]
    probes = columns.are_probes(id_name, some)
    return Measurements(
        str(path),
        values,
        layout=_describe(layout, quantity) + f", sheet '{table.sheet}'" * bool(table.sheet),
        id_column=id_name,
        samples=_rename_samples(table, block),
        annotation=pd.concat([ids, cells.iloc[:, beside]], axis=1) if beside else None,
        scale="counts" if quantity.unit == "reads" else None,
        probes=probes,
        transcripts=not probes and columns.are_transcripts(id_name, some),
        quantity=None if quantity.unit == "reads" else quantity.unit,
        samples_inferred=block.inferred,
        unread=[name for n, name in block.unread.items() if n not in id_columns],
        plexes={
            s: plex[1] for n, s in block.samples.items() if (plex := _PLEX.fullmatch(names[n]))
        },
        qc=qc,
    )


def _without_notes(cells: pd.DataFrame, qc: Ledger) -> pd.DataFrame:
    """Drop the lines of a single field, such as a footnote."""
    if cells.shape[1] < 3 or not (are_notes := cells.iloc[:, 1].isna()).any():
        return cells
    qc.record("rows", "dropped", are_notes.sum(), f"notes: {examples(cells[are_notes].iloc[:, 0])}")
    return cells[~are_notes]


def _describe(layout: Layout, quantity: Quantity) -> str:
    has_choice = len(layout.quantities) > 1 and quantity.title
    return f"{layout.name} ({quantity.title})" if has_choice else layout.name


def _read_ids(cells: pd.DataFrame, positions: list[int], layout: Layout) -> pd.Series[str]:
    """Return each row's id from the first column that has one, with the rest of its group."""
    ids = as_typed_ids(cells.iloc[:, positions[0]])
    for position in positions[1:]:
        ids = ids.mask(is_missing(ids), as_typed_ids(cells.iloc[:, position]))
    if layout.members and (found := find_named(list(cells.columns), layout.members)):
        leaders = ids.str.replace(r" \(\+\d+\)$", "", regex=True)  # PAW's count of members
        groups = (
            [leader, *re.findall(r"[^,;&\s]+", more)] if leader else []
            for leader, more in zip(leaders, cells.iloc[:, found[0]].tolist(), strict=True)
        )
        joined = [";".join(dict.fromkeys(m for m in group if m != "NA")) for group in groups]
        ids = pd.Series(joined, ids.index, dtype="str", name=ids.name)
    return ids


def _find_features(
    cells: pd.DataFrame, ids: pd.Series[str], others: list[int], layout: Layout, qc: Ledger
) -> np.typing.NDArray[np.bool]:
    """Flag the rows that have an id, sum up no other rows, and are not marked as unusable."""
    summary = ids.str.fullmatch(SUMMARY_ROW)
    reasons = [("no id", is_missing(ids)), (f"summaries: {examples(ids[summary])}", summary)]
    beside = cells.iloc[:, others]
    reasons += [
        (reason, beside.iloc[:, position].str.lower().str.fullmatch(mark))
        for name, mark, reason in (*layouts.FLAGS, *layout.flags)
        for position in find_named(list(beside.columns), name)
    ]
    kept = np.ones(len(ids), bool)
    for reason, flagged in reasons:
        qc.record("rows", "dropped", (kept & flagged.to_numpy(bool)).sum(), reason)
        kept &= ~flagged.to_numpy(bool)
    return kept


def _rename_samples(table: Table, block: Block) -> pd.DataFrame | None:
    """Return what the file says of its samples, under the names that the values have."""
    if table.samples is None:
        return None
    names = {table.cells.columns[position]: name for position, name in block.samples.items()}
    rows = table.samples[table.samples["sample"].isin(list(names))]
    return rows.assign(sample=rows["sample"].map(names))


def _refuse_shifted_header(cells: pd.DataFrame, path: Path) -> None:
    """Tell an unnamed last column from R's short header, by the name of the ids heading values."""
    if cells.shape[1] > 1 and not cells.columns[0] and columns.is_id_name(cells.columns[1]):
        some = as_typed_ids(cells.iloc[:: 1 + len(cells) // 300, 1])
        if is_number(some).all() and not (some.str.isdigit().all() and some.is_unique):
            raise InputError(path, "has one more column than names", "Name every column")


def _refuse_short_rows(cells: pd.DataFrame, last: int, ids: pd.Series[str], path: Path) -> None:
    """Refuse rows that end before the last sample. GDC's tallies may."""
    short = cells.iloc[:, last].isna() & ~ids.str.fullmatch(SUMMARY_ROW)
    if last > 1 and short.any():
        raise InputError(
            path,
            f"ends before column '{cells.columns[last]}' in row {examples(ids[short], 3)}",
            "Check that the file is whole, and write NA for missing values",
        )


def _refuse_long_table(cells: pd.DataFrame, ids: pd.Series[str], path: Path) -> None:
    """Refuse a table most of whose ids come round again for each value of another column."""
    if 1.5 * ids.nunique() > len(ids):
        return
    if (position := stacking_column(cells, ids, range(cells.shape[1]))) is not None:
        raise InputError(
            path,
            f"has a row for each '{ids.name}' and '{cells.columns[position]}'",
            "Reshape it to one row a gene and one column a sample",
        )
