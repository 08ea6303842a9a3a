"""Which columns of a table are its samples."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pathshift.base.errors import InputError, examples
from pathshift.io.tables import is_missing, is_number
from pathshift.readers.values import columns
from pathshift.readers.values.layouts import Quantity, find_named
from pathshift.readers.values.recognition import Table, match_columns
from pathshift.readers.values.sample_names import shorten_paths

COUNT_COLUMN = "numreads|est counts|expected count|unstranded|counts?"


class Block(NamedTuple):
    """The columns of one quantity, by position.

    Attributes:
        quantity: What they hold.
        samples: Those to read, and their samples' names.
        unread: Those that the sheet does not list.
        inferred: Whether nothing but being numbers made them samples.
    """

    quantity: Quantity
    samples: dict[int, str]
    unread: dict[int, str]
    inferred: bool = False


def blocks_of_study(
    table: Table, samples: Sequence[str], id_columns: list[int], unit: str, path: Path
) -> list[Block]:
    """Return the layout's blocks in this unit, the best first, that have the most samples."""
    quantities = [q for q in table.layout.quantities if unit == "auto" or q.unit in (unit, None)]
    found = [(q, held) for q in quantities if (held := _find(table, q, id_columns))]
    if not found and unit != "auto" and table.layout.quantities[0].unit:
        raise InputError(path, f"holds no {unit} values", "Set proteomics.quantity to auto")
    if not samples:
        _refuse_without_sheet(table, found, path)
        return [_unlisted_block(table, quantity, held) for quantity, held in found]

    names = list(table.cells.columns)
    listable = {
        n: name
        for n, name in enumerate(names)
        if n not in id_columns and not columns.STATISTIC.fullmatch(columns.plain_name(name))
    }
    # A sheet may also list columns that no block has, or that are named like annotation.
    any_column = next((q for q in quantities if not q.pattern), Quantity())
    blocks = [
        Block(quantity, listed, {n: name for n, name in held.items() if n not in listed})
        for quantity, held in found
        for listed in [match_columns(samples, names, held)]
    ]
    most = max((len(set(block.samples.values())) for block in blocks), default=0)
    if most < len(samples):
        listed = match_columns(samples, names, listable)
        if len(set(listed.values())) > most:
            held = dict(found).get(any_column, {})
            return [Block(any_column, listed, {n: s for n, s in held.items() if n not in listed})]
    if not most:
        raise _no_samples(table, samples, found, path)
    return [block for block in blocks if len(set(block.samples.values())) == most]


def blocks_of_one(table: Table, id_columns: list[int], path: Path) -> list[Block]:
    """Return the one column of values in a sample's own file."""
    cells, quantity = table.cells, table.layout.quantities[0]
    names = list(cells.columns)
    if len(names) < 2:
        raise InputError(path, "has no ids and values", "Give a column of each")
    held = _find(table, quantity, id_columns)
    if not table.layout.one_sample:
        if counts := find_named(names, COUNT_COLUMN):
            quantity, held = Quantity(unit="reads"), {counts[0]: names[counts[0]]}
        elif cells.iloc[0, 0] == "N_unmapped":  # STAR: unstranded counts suit every library.
            quantity, held = Quantity(unit="reads"), {1: "unstranded"}
    if len(held) != 1:
        raise InputError(
            path,
            f"has {len(held)} columns of numbers among {examples(names)}",
            "Name the one to use 'count'",
        )
    return [Block(quantity, held, {})]


def _find(table: Table, quantity: Quantity, id_columns: list[int]) -> dict[int, str]:
    """Return the columns that hold a quantity: as the file or the pattern says, or by the rule."""
    found = quantity.find(list(table.cells.columns))
    found = {n: name for n, name in found.items() if n not in id_columns}
    if table.sample_columns is not None:
        return {n: found[n] for n in table.sample_columns if n in found}
    if quantity.pattern:
        return found
    some = table.cells.iloc[:: 1 + len(table.cells) // 300].fillna("")
    found = {
        n: name
        for n, name in found.items()
        if columns.can_be_sample(name, some.iloc[:, n])
        or (quantity.unit and not columns.is_id_name(name) and _is_empty_run(table, n))
    }
    if not id_columns and len(found) == some.shape[1] and some.iloc[:, 0].str.isdigit().all():
        del found[0]  # The ids must then be these numbers.
    return found


def _is_empty_run(table: Table, position: int) -> bool:
    """Tell a run in which nothing was found, which must not vanish, from empty annotation."""
    name = columns.plain_name(table.cells.columns[position])
    is_annotation = columns.ANNOTATION.fullmatch(name) or columns.DESCRIPTION.fullmatch(name)
    cells = table.cells.iloc[:, position].fillna("")
    return not is_annotation and bool((is_missing(cells) | is_number(cells)).all())


def _unlisted_block(table: Table, quantity: Quantity, held: dict[int, str]) -> Block:
    if quantity.unit == "intensity":
        held = dict(zip(held, shorten_paths(list(held.values())), strict=True))
    inferred = table.sample_columns is None and not (quantity.pattern or quantity.unit)
    return Block(quantity, held, {}, inferred)


def _refuse_without_sheet(
    table: Table, found: list[tuple[Quantity, dict[int, str]]], path: Path
) -> None:
    names = list(table.cells.columns)
    is_open = table.sample_columns is None and not any(quantity.pattern for quantity, _ in found)
    if is_open and (results := columns.finished_test(names)):
        raise InputError(
            path,
            f"holds the results of a test ({examples(results)}), which are no samples",
            "Give it as a contrast's table; or, if it has samples too, list them in a sheet",
        )
    if not found:
        cause = f"has no column of numbers that could be a sample, among {examples(names, 8)}"
        raise InputError(path, cause, "Give a table of features by samples")
    headings = table.cells.columns[list(found[0][1])].to_series()
    is_headed = any(not name or columns.is_id_name(name) for name in names)
    if is_open and not is_headed and is_number(headings).all():
        cause = f"starts with numbers ({examples(names, 4)}), not with a header"
        raise InputError(path, cause, "Add a row that names the ids and the samples")


def _no_samples(
    table: Table, samples: Sequence[str], found: list[tuple[Quantity, dict[int, str]]], path: Path
) -> InputError:
    names, wanted = list(table.cells.columns), set(samples)
    if statistics := [name for name in names if name in wanted]:
        cause = f"has statistics or ids in {examples(statistics)}, which the sheet lists as samples"
        return InputError(path, cause, "List only samples; a test's results are a contrast's table")
    for _, column in table.cells.iloc[:, :10].items():
        if column.isin(samples).any() and not is_number(column.fillna("")).all():
            return InputError(
                path, "has samples in rows", "Transpose it: one column for each sample"
            )
    offered = found[0][1].values() if found else names
    return InputError(
        path,
        f"has none of the sheet's samples ({examples(samples, 3)}) among its columns"
        f" ({examples(offered, 4)})",
        "Use the same names in both, or set sample_column to the sheet's column that has them",
    )
