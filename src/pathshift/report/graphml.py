"""A scored pathway as GraphML, which Cytoscape opens."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import networkx as nx
import pandas as pd

from pathshift.model.pathway import Edge, Pathway
from pathshift.report.text import printable

_NODE_COLUMNS: dict[str, type] = {
    **dict.fromkeys(("n_measured", "place"), int),
    **dict.fromkeys(("value", "contribution", "stability"), float),
}


def write_graphml(pathway: Pathway, nodes: pd.DataFrame, best: Sequence[Edge], path: Path) -> None:
    """Write a whole pathway, with its rows of `deap_nodes.parquet` and its best path marked."""
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph(title=printable(pathway.name))
    rows: dict[Any, Any] = nodes.set_index("node").to_dict("index")
    ids = {node: f"n{number}" for number, node in enumerate(pathway.nodes)}
    for node, id in ids.items():
        genes = ";".join(node)
        row = rows[genes]
        facts = {
            name: cast(row[name]) for name, cast in _NODE_COLUMNS.items() if pd.notna(row.get(name))
        }
        facts |= zip("xy", map(float, pathway.positions.get(node, ())), strict=False)
        graph.add_node(id, name=printable(row["label"]), genes=printable(genes), **facts)
    on_path = set(best)
    for number, edge in enumerate(pathway.edges):
        graph.add_edge(
            ids[edge.source],
            ids[edge.target],
            key=f"e{number}",
            interaction="activates" if edge.sign > 0 else "inhibits",
            sign=edge.sign,
            kind=";".join(pathway.kinds_of(edge)),
            on_path=edge in on_path,
        )
    nx.write_graphml(graph, path, named_key_ids=True)
