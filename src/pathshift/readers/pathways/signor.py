"""SIGNOR's tables of relations: one pathway's export, or the whole database."""

from pathshift.io.tables import read_table
from pathshift.readers.pathways.molecules import is_ubiquitous
from pathshift.readers.pathways.network import Network, Vertex
from pathshift.readers.pathways.reading import Reading
from pathshift.readers.pathways.rows import Row, has_header
from pathshift.readers.pathways.signs import parse_kind, parse_sign

COLUMNS = ["entitya", "typea", "ida", "entityb", "typeb", "idb", "effect"]


def looks_like(rows: list[Row]) -> bool:
    """Tell whether a row is such a table's header."""
    return has_header(rows, "entitya", "entityb")


def read(reading: Reading) -> None:
    """Read the relations. Complexes and families are bridged, since their genes are not listed."""
    table = read_table(reading.path, required=COLUMNS).rename(columns=str.lower)
    table = table.loc[(table["effect"] != "").to_numpy(), ~table.columns.duplicated()]
    table = table.reindex(
        columns=["pathway_id", "pathway_name", *COLUMNS, "mechanism"], fill_value=""
    )
    for id, rows in table.groupby("pathway_id"):
        network = Network(reading)
        for row in rows[[*COLUMNS, "mechanism"]].to_numpy().tolist():
            source, target, effect = _vertex(reading, *row[:3]), _vertex(reading, *row[3:6]), row[6]
            network.add(source)
            network.add(target)
            if sign := 1 if effect.lower() == "form complex" else parse_sign(effect):
                is_expression = "transcriptional" in row[7].lower()
                network.link(
                    source, target, sign, "expression" if is_expression else parse_kind(effect)
                )
            else:
                reading.drop("relations", "no sign stated")
        network.finish(str(id) or reading.name.stem, rows["pathway_name"].iloc[0])


def _vertex(reading: Reading, name: str, kind: str, id: str) -> Vertex:
    if kind.lower() != "protein":
        return () if is_ubiquitous(name, [id]) else id or name
    if name and id:
        first = reading.accessions.setdefault(name, id)
        if first.partition("-")[0] != id.partition("-")[0]:  # A virus's protein of the same name.
            return (id,)
    return (name or id,) if name or id else ()
