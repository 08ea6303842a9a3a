"""A scored pathway as GraphML, which Cytoscape opens."""

from collections.abc import Mapping, Sequence
from typing import Any

from pathshift.model.pathway import Edge, Node, Pathway
from pathshift.report.svg import plain

_NUMBERS = {
    **dict.fromkeys(("n_measured", "place"), "long"),
    **dict.fromkeys(("value", "contribution", "stability"), "double"),
}
_KEYS = {
    "graph": {"title": "string"},
    "node": {"name": "string", "genes": "string", **_NUMBERS, "x": "double", "y": "double"},
    "edge": {"interaction": "string", "sign": "long", "kind": "string", "on_path": "boolean"},
}


def graphml(pathway: Pathway, rows: Mapping[Node, Any], best: Sequence[Edge]) -> str:
    """Return a whole pathway, with its nodes' rows of `deap_nodes.parquet` and its best path."""
    lines = [
        '<?xml version="1.0" encoding="utf-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        *(
            f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{type}"/>'
            for owner, keys in _KEYS.items()
            for name, type in keys.items()
        ),
        f'<graph edgedefault="directed">{_data(title=plain(pathway.name))}',
    ]
    ids, on_path = {node: f"n{number}" for number, node in enumerate(pathway.nodes)}, set(best)
    for node, id in ids.items():
        facts = {name: getattr(rows[node], name) for name in _NUMBERS}
        facts |= zip("xy", pathway.positions.get(node, ()), strict=False)
        data = _data(name=plain(rows[node].label), genes=plain(";".join(node)), **facts)
        lines.append(f'<node id="{id}">{data}</node>')
    for number, edge in enumerate(pathway.edges):
        data = _data(
            interaction="activates" if edge.sign > 0 else "inhibits",
            sign=edge.sign,
            kind=";".join(pathway.kinds_of(edge)),
            on_path="true" if edge in on_path else "false",
        )
        ends = f'source="{ids[edge.source]}" target="{ids[edge.target]}"'
        lines.append(f'<edge id="e{number}" {ends}>{data}</edge>')
    return "\n".join([*lines, "</graph></graphml>\n"])


def _data(**facts: object) -> str:
    """Spell all the values but those that are NaN."""
    return "".join([f'<data key="{key}">{v}</data>' for key, v in facts.items() if v == v])
