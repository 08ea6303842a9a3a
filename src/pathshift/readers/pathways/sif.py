"""Files that are one graph with an edge per line: signed SIF, and the original DEAP's `.edg`."""

import re

from pathshift.base.errors import InputError, examples
from pathshift.model.pathway import node
from pathshift.readers.identifiers.spelling import members
from pathshift.readers.pathways.network import Network, Vertex
from pathshift.readers.pathways.reading import Reading
from pathshift.readers.pathways.rows import Row
from pathshift.readers.pathways.signs import parse_sign

GATE = re.compile(r"and\d+", re.IGNORECASE)
HEADING = re.compile(r"sign|effect|interaction(.?type)?|relation(ship)?", re.IGNORECASE)
BINDING = re.compile(r"pp|in-complex-with|interacts[- ]with|bind(s|ing)", re.IGNORECASE)
EDG = re.compile(r"((?:(?!::).)*)::((?:(?!::).)*)::\s*(true|false)", re.IGNORECASE)


def looks_like_sif(rows: list[Row]) -> bool:
    """Tell whether most lines have a sign between two names. A dash alone may be prose."""
    rows = _below_header(rows)
    signed = [row for row in rows if len(row) == 3 and row[1] != "-" and parse_sign(row[1])]
    return 2 * len(signed) > len(rows)


def read_sif(rows: list[Row], reading: Reading) -> None:
    """Read `source sign target...` lines. CellNOpt's AND gates are bridged."""
    network = Network(reading)
    for row in _below_header(rows):
        if len(row) == 1:
            row = row[0].split()
        source, *rest = row
        sign = parse_sign(rest[0]) if rest else None
        if rest and (not source or len(rest) < 2 or not (sign or BINDING.fullmatch(rest[0]))):
            raise InputError(
                reading.path,
                f"the line '{examples([' '.join(row)])}' is not a source, a sign and a target",
                "Write 1 or -1 between two genes, and put # in front of other text",
            )
        network.add(_vertex(source))
        for target in map(_vertex, filter(None, rest[1:])):
            network.add(target)
            if sign:
                network.link(_vertex(source), target, sign)
            else:
                reading.drop("relations", "bare binding")
    network.finish(reading.name.stem, "")


def looks_like_edg(rows: list[Row]) -> bool:
    """Tell whether most lines have the form of an `.edg` edge."""
    return 2 * sum(bool(EDG.fullmatch(" ".join(row))) for row in rows) > len(rows)


def read_edg(rows: list[Row], reading: Reading) -> None:
    """Read `reactants::products::True` lines, where False marks an inhibition."""
    network = Network(reading)
    for line in map(" ".join, rows):
        match = EDG.fullmatch(line)
        if not match:
            raise InputError(
                reading.path,
                f"the line '{examples([line])}' is not an edge",
                "Write reactants::products::True, or False for an inhibition",
            )
        source, target = (node(members(",".join(side.split()))) for side in match.group(1, 2))
        network.add(source)
        network.add(target)
        network.link(source, target, 1 if match[3].lower() == "true" else -1)
    network.finish(reading.name.stem, "")


def _below_header(rows: list[Row]) -> list[Row]:
    """Leave out a header, and the further columns that it names, such as CARNIVAL's weights."""
    has_header = rows and len(rows[0]) > 2 and HEADING.fullmatch(rows[0][1])
    return [row[:3] for row in rows[1:]] if has_header else rows


def _vertex(name: str) -> Vertex:
    return name if GATE.fullmatch(name) else node(members(name))
