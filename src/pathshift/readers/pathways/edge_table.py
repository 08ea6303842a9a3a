"""Edge tables: one row per edge, with the columns `pathway source target sign` and `name`."""

from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from pathlib import Path

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.io.tables import read_table
from pathshift.model.pathway import KINDS, Kind, Pathway, Relation, one_line
from pathshift.readers.identifiers.spelling import members
from pathshift.readers.pathways import omnipath
from pathshift.readers.pathways.reading import Reading
from pathshift.readers.pathways.rows import Row, has_header, parse_genes
from pathshift.readers.pathways.set_table import read_weights
from pathshift.readers.pathways.signs import parse_kind, parse_sign

COLUMNS = ["pathway", "source", "target", "sign"]
OPTIONAL = ["name", "kind", "weight"]


def looks_like(rows: list[Row]) -> bool:
    """Tell whether a row is such a table's header."""
    return has_header(rows, "source", "target")


def read(reading: Reading) -> None:
    """Read a table. One without a `pathway` column is one pathway."""
    table = read_table(reading.path, required=("source", "target")).rename(columns=str.lower)
    if "sign" not in table and {"is_stimulation", "is_inhibition"}.issubset(table):
        table = omnipath.as_edge_table(table, reading)
    if "sign" not in table:
        table = table.rename(
            columns={"interaction" if "interaction" in table else "effect": "sign"}
        )
    # A column such as `pathway_id` is refused below, lest its pathways be merged.
    names = table.columns.tolist()
    if not (any("pathway" in name for name in names) or get_close_matches("pathway", names)):
        table = table.assign(pathway=reading.name.stem, name="")
        omnipath.alias_complexes(table, reading)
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
    genes = cache(lambda cell: parse_genes(cell, source))
    kinds = cache(lambda cell, sign: _kinds(cell, sign, reading))
    weighted: list[tuple[str, str, str]] = []
    names: dict[str, str] = {}
    edges: defaultdict[str, list[Relation]] = defaultdict(list)
    listed: defaultdict[str, set[str]] = defaultdict(set)
    for id, start, end, sign, name, kind, weight in _rows(frame, source):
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
        is_weighted = not end and weight not in ("", "NA")
        listed[id].update(() if is_weighted else genes(start))
        if is_weighted:
            weighted.append((id, start, weight))
        elif end:
            edge = (genes(start), genes(end), _sign(sign, start, end, source))
            edges[id] += [(*edge, each) for each in kinds(kind, sign)]

    reading.check_spelling({id: names.get(id) for id in listed})
    weights = read_weights(pd.DataFrame(weighted, dtype="str"), reading) if weighted else {}
    for id in sorted(listed):
        pathway = Pathway.build(
            id, names.get(id, id), edges[id], listed[id], weights=weights.get(id)
        )
        lost = len(edges[id]) - sum(len(pathway.kinds_of(edge)) for edge in pathway.edges)
        reading.drop("edges", "listed twice, or from a node to itself", lost)
        reading.pathways.append(pathway)


def _rows(frame: pd.DataFrame, source: str) -> Iterable[tuple[str, ...]]:
    """Return the known columns as text, without empty rows."""
    table = frame.rename(columns=lambda column: str(column).strip().lower())
    wrong = [column for column in COLUMNS if list(table).count(column) != 1]
    if wrong:
        raise InputError(
            source,
            f"needs one column named {' and one named '.join(wrong)}, and has {examples(table, 8)}",
            "Name the columns pathway, source, target and sign; for sets, pathway, gene and weight",
        )
    table = table.loc[:, ~table.columns.duplicated()].reindex(columns=[*COLUMNS, *OPTIONAL])
    table = table.astype("string").fillna("").apply(lambda column: column.str.strip())
    for column in ("pathway", "name"):
        table[column] = table[column].map(cache(one_line))
    # R writes NA in the cells that a member's row leaves empty.
    table.loc[table["name"] == "NA", "name"] = ""
    table.loc[(table["target"] == "NA") & table["sign"].isin(["", "NA"]), "target"] = ""
    return filter(any, zip(*(table[column].tolist() for column in table), strict=True))


def _kinds(text: str, sign: str, reading: Reading) -> list[Kind]:
    """A table may have a `kind` column of its own, with other words in it."""
    words = set(members(text.lower().replace("signaling", "signalling"))) - {"na"}
    for word in words.difference(KINDS):
        reading.counts["edges", "warning", f"the kind '{examples([word])}' is not known"] = 1
    return [kind for kind in KINDS if kind in words] or [parse_kind(sign)]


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
