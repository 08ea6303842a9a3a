"""Edge tables: one row per edge, with the columns `pathway source target sign` and `name`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.io.tables import read_table
from pathshift.model.pathway import Edge, Node, Pathway, node
from pathshift.readers.identifiers.spelling import members
from pathshift.readers.pathways.reading import Reading
from pathshift.readers.pathways.rows import Row
from pathshift.readers.pathways.signs import parse_sign
from pathshift.readers.pathways.xrefs import as_symbol

COLUMNS = ["pathway", "source", "target", "sign"]


def looks_like(rows: list[Row]) -> bool:
    """Tell whether a row is such a table's header, whichever mark separates its names."""
    cells = (re.split(r'\s*[\t,;"]\s*', "\t".join(row).lower()) for row in rows)
    return any({"source", "target"}.issubset(names) for names in cells)


def read(reading: Reading) -> None:
    """Read a table. One of just `source`, `target` and `sign` or `interaction` is one pathway."""
    table = read_table(reading.path, required=("source", "target")).rename(columns=str.lower)
    if "sign" not in table:
        table = table.rename(columns={"interaction": "sign"})
    if set(table) - {""} == {"source", "target", "sign"}:
        table = table.assign(pathway=reading.name.stem)
        _alias_complexes(table, reading)
    _read_frame(table, reading)


def from_frame(frame: pd.DataFrame) -> list[Pathway]:
    """Return a table's pathways, sorted by id.

    A node's genes are joined by `;`. A row without a target lists members that have no edge.
    """
    reading = Reading(Path(), "edge table")
    _read_frame(frame, reading)
    return reading.pathways


def _read_frame(frame: pd.DataFrame, reading: Reading) -> None:
    source = reading.label
    genes = cache(lambda cell: _node(cell, source))
    names: dict[str, str] = {}
    edges: defaultdict[str, list[Edge]] = defaultdict(list)
    listed: defaultdict[str, set[str]] = defaultdict(set)
    for id, start, end, sign, name in _rows(frame, source):
        if not (start or end or name):
            reading.drop("rows", "a note or a total, without genes")
            continue
        if not id or (end and not start):
            row = examples(filter(None, (id, start, end, sign)))
            lacking = "source" if id else "pathway"
            raise InputError(source, f"the row '{row}' has no {lacking}", "Fill it in on every row")
        if name and names.setdefault(id, name) != name:
            raise InputError(
                source,
                f"pathway {id} has two names, '{names[id][:60]}' and '{name[:60]}'",
                "Give each pathway one name and an id of its own",
            )
        listed[id].update(genes(start))
        if end:
            edges[id].append(Edge(genes(start), genes(end), _sign(sign, start, end, source)))

    spellings: dict[tuple[str, str | None], str] = {}
    for id in sorted(listed):
        if (other := spellings.setdefault((id.lower(), names.get(id)), id)) != id:
            raise InputError(
                source,
                f"the pathways {other} and {id} differ only in letter case",
                "Spell them alike, or give each a name of its own",
            )
        pathway = Pathway.build(id, names.get(id, id), edges[id], listed[id])
        lost = len(edges[id]) - len(pathway.edges)
        reading.drop("edges", "listed twice, or from a node to itself", lost)
        reading.pathways.append(pathway)


def _alias_complexes(table: pd.DataFrame, reading: Reading) -> None:
    """OmniPath joins a complex's symbols with underscores."""
    for id in {*table["source"], *table["target"]}:
        parts = id.removeprefix("COMPLEX:").split("_")
        if len(parts) > 1 and all(map(as_symbol, parts)):
            reading.aliases[id] = (";".join(parts),)


def _rows(frame: pd.DataFrame, source: str) -> Iterable[tuple[str, ...]]:
    """Return the five columns as text, without empty rows."""
    table = frame.rename(columns=lambda column: str(column).strip().lower())
    wrong = [column for column in COLUMNS if list(table).count(column) != 1]
    if wrong:
        raise InputError(
            source,
            f"needs one column named {' and one named '.join(wrong)}, and has {examples(table, 8)}",
            "Name the columns pathway, source, target and sign",
        )
    table = table.loc[:, ~table.columns.duplicated()].reindex(columns=[*COLUMNS, "name"])
    table = table.astype("string").fillna("").apply(lambda column: column.str.strip())
    table["name"] = table["name"].map(cache(lambda name: " ".join(name.split())))
    # R writes NA in the cells that a member's row leaves empty.
    table.loc[table["name"] == "NA", "name"] = ""
    table.loc[(table["target"] == "NA") & table["sign"].isin(["", "NA"]), "target"] = ""
    return filter(any, zip(*(table[column].tolist() for column in table), strict=True))


def _node(cell: str, source: str) -> Node:
    if re.fullmatch(r"\d{1,3}(,\d{3})+", cell):
        raise InputError(
            source,
            f"'{cell}' could be one id or several",
            "Write ids without thousands separators, and join a node's genes with ;",
        )
    # A column of Entrez ids with blanks in it becomes 7157.0 in pandas.
    return node(re.sub(r"^(\d+)\.0$", r"\1", gene) for gene in members(cell))


def _sign(text: str, start: str, end: str, source: str) -> int:
    sign = parse_sign(text)
    if sign is None:
        raise InputError(
            source,
            f"the edge from {examples([start])} to {examples([end])} has "
            + (f"the sign '{examples([text])}'" if text else "no sign"),
            "Use 1 for activation and -1 for inhibition",
        )
    return sign
