"""Which rows and columns of a finished table say how each gene changed."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.config import Contrast
from pathshift.io.tables import find_column
from pathshift.io.tables.numbers import INFINITE
from pathshift.readers.values import columns
from pathshift.readers.values.layouts import PLAIN, Quantity
from pathshift.readers.values.matrix import chosen_ids, read_blocks
from pathshift.readers.values.measurements import Measurements
from pathshift.readers.values.recognition import Table
from pathshift.readers.values.roles import roles_of
from pathshift.readers.values.sample_columns import Block
from pathshift.readers.values.signed import HUGE, signed_statistics
from pathshift.readers.values.stacking import stacking_column
from pathshift.stats.design.labels import match_labels

_SIGNED = {"effect", "fold", "t"}


class Statistics(NamedTuple):
    """A table's `effect`, `t`, `mean` and `count` as the values of `measured`, and their source.

    `has_scale` says whether `t` is known to be a t or a z.
    """

    measured: Measurements
    description: str
    has_scale: bool


def read_statistics(
    table: Table, path: Path, gene_column: str | None, contrast: Contrast
) -> Statistics:
    """Read the genes that have a result, in the rows and columns that the contrast names."""
    table = Table(PLAIN, chosen_rows(table.cells, contrast, path), sheet=table.sheet)
    names, ids = list(table.cells.columns), chosen_ids(table, gene_column, path)
    roles = {n: role for n, role in roles_of(names).items() if n not in ids}
    named = _named_columns(table.cells, contrast, roles, path)
    chosen_by = {find_column(table.cells, name, path) for name in contrast.where}
    others = [n for n, name in enumerate(names) if n not in roles | named and name not in chosen_by]
    if not _SIGNED & {*roles.values(), *named.values()}:
        named[lone := _lone_column(table.cells, roles, ids, path)] = "t"
        others = [n for n in others if n != lone]
    ids = ids or [_find_ids(table.cells.fillna(""), others, path)]
    _refuse_stacked(table.cells.fillna(""), ids[0], others, path)

    used = {n: role for n, role in roles.items() if role != "other"} | named
    used = {n: role for n, role in used.items() if n in named or _has_numbers(table.cells, n)}
    block = Block(
        Quantity(), {n: str(n) for n in used}, {n: names[n] for n in roles if n not in used}
    )
    measured = read_blocks(_spelt_finite(table, list(used)), [block], ids, path)
    read = [(role, names[n], n in named) for n, role in used.items()]
    values, how = signed_statistics(
        measured.values, read, names, bool(contrast.statistic), path, measured.qc
    )
    measured.qc.record("features", "read", len(values), str(path))
    measured.qc.record("features", "dropped", values["t"].isna().sum(), "without a result")
    measured.values = values = values.dropna(subset="t")

    is_named_t = any(role == roles.get(n) == "t" for n, role in (named or used).items())
    has_scale = is_named_t or not values["t"].equals(values["effect"])
    about = [f"sheet '{table.sheet}'"] if table.sheet else []
    about += [f"where {name} is {examples(own)}" for name, own in contrast.where.items()]
    about += [f"ids in '{measured.id_column}'"] if measured.id_column else []
    return Statistics(measured, f"{', '.join(['finished table', *about])}; {how}", has_scale)


def chosen_rows(cells: pd.DataFrame, contrast: Contrast, path: Path) -> pd.DataFrame:
    """Return the rows that the contrast's `where` keeps."""
    for name, wanted in contrast.where.items():
        values = cells[find_column(cells, name, path)].fillna("")
        if values.empty:
            break
        cells = cells[values.isin(match_labels(wanted, values.unique().tolist(), name, str(path)))]
    return cells.reset_index(drop=True)


def _named_columns(
    cells: pd.DataFrame, contrast: Contrast, roles: dict[int, str], path: Path
) -> dict[int, str]:
    """Return the columns that the contrast names. Their own names still say if they are logged."""
    keys = (
        (contrast.effect, "effect", {"fold"}),
        (contrast.p_value, "p", {"logged p", "logged q"}),
        (contrast.statistic, "t", {"fold"}),
    )
    found = {}
    for name, role, variants in keys:
        if name:
            number = list(cells.columns).index(find_column(cells, name, path))
            found[number] = roles[number] if roles.get(number) in variants else role
    return found


def _has_numbers(cells: pd.DataFrame, position: int) -> bool:
    some = cells.iloc[:: 1 + len(cells) // 300, position].fillna("")
    return columns.can_be_sample("values", some)


def _lone_column(cells: pd.DataFrame, roles: dict[int, str], ids: list[int], path: Path) -> int:
    """Return the column of numbers that, without a known name, must stand alone."""
    names = list(cells.columns)
    numbers = [
        n
        for n, name in enumerate(names)
        if n not in (*roles, *(ids or [0])) and not columns.is_id_name(name)
        if _has_numbers(cells, n)
    ]
    if not numbers:
        beside = f"only {examples(names[n] for n in roles)}" if roles else "no numbers"
        cause = f"does not say which way each gene changed: it has {beside}"
        raise InputError(path, cause, "Add the log fold change, or a signed statistic")
    if len(numbers) > 1 or roles:
        cause = f"could have its statistic in {examples((names[n] for n in numbers), 12)}"
        remedy = "Set the contrast's statistic to a signed one, or its effect and p_value"
        raise InputError(path, cause, remedy)
    return numbers[0]


def _find_ids(cells: pd.DataFrame, positions: list[int], path: Path) -> int:
    """Prefer the genes to row names that R has made unique by numbering them."""
    found = columns.find_ids(cells, positions, path)
    if columns.ROW_NAMES.fullmatch(columns.plain_name(cells.columns[found])):
        for position in (n for n in positions if columns.is_id_name(cells.columns[n])):
            pairs = zip(
                cells.iloc[:, found].tolist(), cells.iloc[:, position].tolist(), strict=True
            )
            if all(gene and name.startswith(gene) for name, gene in pairs):
                return position
    return found


def _refuse_stacked(cells: pd.DataFrame, ids: int, others: list[int], path: Path) -> None:
    if (position := stacking_column(cells, cells.iloc[:, ids], others)) is not None:
        name, values = cells.columns[position], cells.iloc[:, position].unique()
        raise InputError(
            path,
            f"lists its genes again for each '{name}' ({examples(values, 8)})",
            f"Choose one with where: {{{name}: {examples(values[:1])}}}, or all with by: {name}",
        )


def _spelt_finite(table: Table, positions: list[int]) -> Table:
    """Write each infinity as `HUGE`, and a spreadsheet's errors as blanks."""
    cells = table.cells.copy()
    for position in positions:
        column = cells.iloc[:, position].str.replace(r"^#[A-Z/0]+[!?]$", "", regex=True)
        is_infinite = column.fillna("").str.fullmatch(INFINITE)
        huge = column[is_infinite].map(lambda cell: re.sub(INFINITE, rf"\g<1>{HUGE:g}", cell))
        cells.isetitem(position, column.mask(is_infinite, huge).array)
    return replace(table, cells=cells)
