"""A scored pathway as GraphML, which Cytoscape opens."""

import io
import re
from collections.abc import Mapping, Sequence
from typing import Any

import networkx as nx

from pathshift.model.pathway import Edge, Node, Pathway
from pathshift.report.text import printable

_NUMBERS: dict[str, type] = {
    **dict.fromkeys(("n_measured", "place"), int),
    **dict.fromkeys(("value", "contribution", "stability"), float),
}


def graphml(pathway: Pathway, rows: Mapping[Node, Any], best: Sequence[Edge]) -> str:
    """Return a whole pathway, with its nodes' rows of `deap_nodes.parquet` and its best path."""
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph(title=printable(pathway.name))
    ids, on_path = {node: f"n{number}" for number, node in enumerate(pathway.nodes)}, set(best)
    for node, id in ids.items():
        facts = {name: cast(getattr(rows[node], name)) for name, cast in _NUMBERS.items()}
        facts |= zip("xy", map(float, pathway.positions.get(node, ())), strict=False)
        known = {name: value for name, value in facts.items() if value == value}
        graph.add_node(
            id, name=printable(rows[node].label), genes=printable(";".join(node)), **known
        )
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
    nx.write_graphml(graph, content := io.BytesIO(), named_key_ids=True, prettyprint=False)
    # NetworkX spells booleans as Python does, and XML Schema has them in lower case.
    return re.sub(r'"on_path">\w+<', lambda flag: flag[0].lower(), content.getvalue().decode())
