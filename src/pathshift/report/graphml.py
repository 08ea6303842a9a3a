"""A scored pathway as GraphML, which Cytoscape opens."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import pandas as pd

from pathshift.model.pathway import Edge, Pathway
from pathshift.report.text import printable

_ATTRIBUTES = {
    "graph": {"title": "string"},
    "node": {
        **dict.fromkeys(("name", "genes"), "string"),
        **dict.fromkeys(("n_measured", "place"), "int"),
        **dict.fromkeys(("value", "contribution", "stability", "x", "y"), "double"),
    },
    "edge": {"interaction": "string", "sign": "int", "on_path": "boolean"},
}


def write_graphml(pathway: Pathway, nodes: pd.DataFrame, best: Sequence[Edge], path: Path) -> None:
    """Write a whole pathway, with its rows of `deap_nodes.parquet` and its best path marked."""
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for domain, types in _ATTRIBUTES.items():
        for name, kind in types.items():
            key = {"id": name, "for": domain, "attr.name": name, "attr.type": kind}
            SubElement(root, "key", key)
    graph = SubElement(root, "graph", edgedefault="directed")
    _describe(graph, {"title": pathway.name})

    rows: dict[Any, Any] = (
        nodes.rename(columns={"label": "name"}).set_index("node").to_dict("index")
    )
    ids = {node: f"n{number}" for number, node in enumerate(pathway.nodes)}
    for node, id in ids.items():
        genes = ";".join(node)
        place = dict(zip("xy", pathway.positions.get(node, ()), strict=False))
        _describe(SubElement(graph, "node", id=id), {"genes": genes} | place | rows[genes])
    on_path = set(best)
    for edge in pathway.edges:
        interaction = "activates" if edge.sign > 0 else "inhibits"
        facts = {"interaction": interaction, "sign": edge.sign, "on_path": edge in on_path}
        _describe(
            SubElement(graph, "edge", source=ids[edge.source], target=ids[edge.target]), facts
        )
    indent(root)
    ElementTree(root).write(path, encoding="utf-8", xml_declaration=True)


def _describe(element: Element, facts: Mapping[str, object]) -> None:
    for name, kind in _ATTRIBUTES[element.tag].items():
        if name in facts:
            text = printable(str(facts[name]))
            SubElement(element, "data", key=name).text = text.lower() if kind == "boolean" else text
