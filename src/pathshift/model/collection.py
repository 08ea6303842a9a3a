"""A collection of pathways: saved for the methods, and loaded back."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from pathshift.base.errors import examples
from pathshift.base.qc import Entry, Ledger
from pathshift.io.tables import write_table
from pathshift.model.curated import Link
from pathshift.model.gene_sets import GeneSets
from pathshift.model.outputs import Outputs, outputs_of
from pathshift.model.pathway import Edge, Node, Pathway

SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "name": pa.string(),
        "organism": pa.string(),
        "genes": pa.list_(pa.string()),
        "nodes": pa.list_(pa.list_(pa.string())),
        "positions": pa.list_(pa.list_(pa.float64())),  # one per node, or null
        "sources": pa.list_(pa.int32()),  # one per edge: an index into nodes
        "targets": pa.list_(pa.int32()),
        "signs": pa.list_(pa.int8()),
        "kinds": pa.list_(pa.list_(pa.string())),  # one per edge; null for plain signalling
        "weights": pa.list_(pa.float64()),  # one per gene, or none
    }
)


@dataclass(repr=False)
class Collection:
    """Pathways that are tested as one family.

    Attributes:
        pathways: Sorted by id, with or without edges.
        symbols: Each gene's symbol, where the gene table has one.
        organism: The scientific name, if the files or the gene table state it.
        qc: What was read, dropped and merged.
        links: If they are footprints, the pathways that the user says they speak for.
    """

    pathways: list[Pathway]
    symbols: dict[str, str] = field(default_factory=dict)
    organism: str | None = None
    qc: Ledger = field(default_factory=Ledger)
    links: list[Link] = field(default_factory=list)

    def __repr__(self) -> str:
        return (
            f"<Collection of {len(self.pathways):,}: {examples((p.id for p in self.pathways), 3)}>"
        )

    @cached_property
    def members(self) -> GeneSets:
        """Each pathway's genes, with their weights."""
        return GeneSets([p.weights or dict.fromkeys(p.genes, 1) for p in self.pathways])

    @cached_property
    def outputs(self) -> dict[str, GeneSets]:
        """The pathways' `targets`, `effectors` and `hubs`, as `Outputs` has them."""
        found = [outputs_of(pathway)._asdict() for pathway in self.pathways]
        return {part: GeneSets([own[part] for own in found]) for part in Outputs._fields}

    def write(self, folder: Path) -> None:
        """Write `edges.tsv`, `qc.tsv` and `collection.parquet`."""
        folder.mkdir(parents=True, exist_ok=True)
        # As categories, each distinct cell is formatted once.
        edges = to_frame(self.pathways, self.symbols).astype("string").fillna("").astype("category")
        write_table(edges, folder / "edges.tsv")
        write_table(self.qc.table(), folder / "qc.tsv")
        about = {"symbols": self.symbols, "organism": self.organism, "qc": self.qc.entries}
        schema = SCHEMA.with_metadata({"pathshift": json.dumps(about | {"links": self.links})})
        table = pa.Table.from_pylist([_to_row(pathway) for pathway in self.pathways], schema)
        pq.write_table(table, folder / "collection.parquet")

    @classmethod
    def load(cls, path: Path) -> Collection:
        """Load a `collection.parquet`."""
        table = pq.ParquetFile(path).read(use_threads=False)
        about = json.loads(table.schema.metadata[b"pathshift"])
        return cls(
            [_from_row(row) for row in table.to_pylist()],
            about["symbols"],
            about["organism"],
            Ledger([Entry(*entry) for entry in about["qc"]]),
            [(footprint, pathway) for footprint, pathway in about.get("links", ())],
        )


def to_frame(pathways: Iterable[Pathway], symbols: Mapping[str, str] | None = None) -> pd.DataFrame:
    """Return the edge table of these pathways.

    A gene without an edge, or with a weight, has a row without a target.
    With `symbols`, two more columns spell each node for the reader; they are never read back.
    """
    rows: list[tuple[str, Node, Node, int | None, str, str, float | None]] = []
    for pathway in pathways:
        id, name, weights = pathway.id, pathway.name, pathway.weights
        linked = {gene for node in pathway.nodes for gene in node}
        listed = [gene for gene in pathway.genes if weights or gene not in linked]
        rows += [(id, *e, name, ";".join(pathway.kinds_of(e)), None) for e in pathway.edges]
        rows += [(id, (gene,), (), None, name, "", weights.get(gene)) for gene in listed]
        if not pathway.genes:
            rows.append((id, (), (), None, name, "", None))
    columns = ["pathway", "source", "target", "sign", "name", "kind", "weight"]
    table = pd.DataFrame(rows, columns=columns).astype({"sign": "Int64", "weight": "Float64"})
    if table["weight"].isna().all():
        del table["weight"]
    for end in ("source", "target"):
        if symbols:
            spell = cache(lambda node: ";".join(symbols.get(gene, gene) for gene in node))
            table[f"{end}_symbols"] = [spell(node) for node in table[end]]
        table[end] = [";".join(node) for node in table[end]]
    return table


def _to_row(pathway: Pathway) -> dict[str, Any]:
    nodes = sorted({*pathway.nodes, *pathway.positions})
    index = {node: number for number, node in enumerate(nodes)}
    return {
        "id": pathway.id,
        "name": pathway.name,
        "organism": pathway.organism,
        "genes": pathway.genes,
        "nodes": nodes,
        "positions": [pathway.positions.get(node) for node in nodes],
        "sources": [index[edge.source] for edge in pathway.edges],
        "targets": [index[edge.target] for edge in pathway.edges],
        "signs": [edge.sign for edge in pathway.edges],
        "kinds": [pathway.kinds.get(edge) for edge in pathway.edges],
        "weights": [pathway.weights[gene] for gene in pathway.genes if pathway.weights],
    }


def _from_row(row: dict[str, Any]) -> Pathway:
    nodes = [tuple(genes) for genes in row["nodes"]]
    links = zip(row["sources"], row["targets"], row["signs"], strict=True)
    edges = tuple(Edge(nodes[source], nodes[target], sign) for source, target, sign in links)
    positions = {node: tuple(at) for node, at in zip(nodes, row["positions"], strict=True) if at}
    # The first release wrote neither kinds nor weights.
    kinds = {e: tuple(each) for e, each in zip(edges, row.get("kinds", ()), strict=False) if each}
    weights = dict(zip(row["genes"], row.get("weights", ()), strict=False))
    genes = tuple(row["genes"])
    return Pathway(row["id"], row["name"], edges, genes, positions, row["organism"], kinds, weights)
