"""Laying out and drawing pathways."""

import itertools
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from pathshift.base.errors import InputError
from pathshift.model.pathway import Edge, Pathway
from pathshift.report import svg
from pathshift.report.atlas import DASHES
from pathshift.report.graph import pathway_figure
from pathshift.report.graphml import graphml
from pathshift.report.scene import EXCERPT_NODES, box_size, compose
from pathshift.report.text import node_label

GENES = st.integers(0, 24).map(lambda number: (f"G{number}" * (1 + number % 3),))
EDGES = st.lists(
    st.tuples(GENES, GENES, st.sampled_from([1, -1])).filter(lambda edge: edge[0] != edge[1]),
    min_size=1,
    max_size=60,
)
POSITIONS = st.dictionaries(GENES, st.tuples(st.integers(0, 4), st.integers(0, 400)), max_size=25)


def laid_out(pathway):
    return compose(pathway, {node: box_size(node) for node in pathway.nodes})


def found(figure, query):
    return etree.fromstring(figure.svg.replace("xmlns=", "space=")).xpath(query)


def overlaps(scene):
    apart = np.abs(scene.centres[:, None] - scene.centres)
    touching = (apart < (scene.sizes[:, None] + scene.sizes) / 2 + 8).all(axis=2)
    return touching.sum() - len(touching)


@given(EDGES, POSITIONS)
def test_boxes_never_overlap_and_every_edge_has_its_own_curve(edges, positions):
    pathway = Pathway.build("p", "P", edges, positions=positions)
    scene = laid_out(pathway)
    assert overlaps(scene) == 0
    assert (scene.centres - scene.sizes / 2 >= 0).all()
    assert (scene.centres + scene.sizes / 2 <= scene.size).all()

    def boxes_at(points):
        beyond = (np.abs(points[:, None] - scene.centres) - scene.sizes / 2).max(axis=2)
        return [scene.nodes[box] for box in beyond.argmin(axis=1)]

    start, control, end, sign = scene.curves
    assert sorted(zip(boxes_at(start), boxes_at(end), sign, strict=True)) == list(pathway.edges)
    assert len(np.unique(control.round(6), axis=0)) == len(pathway.edges)


def test_the_databases_layout_is_kept():
    positions = {("A",): (0, 0), ("B",): (900, 0), ("C",): (900, 80), ("D",): (100, 2000)}
    edges = [(one, other, 1) for one, other in itertools.pairwise(positions)]
    scene = laid_out(Pathway.build("p", "P", edges, positions=positions))
    drawn = scene.centres
    for axis, given_places in enumerate(np.array(list(positions.values())).T):
        is_before = given_places[:, None] < given_places
        assert (drawn[:, None, axis] < drawn[:, axis])[is_before].all()


def test_an_edge_bends_around_a_box_in_its_way():
    positions = {("A",): (0, 0), ("B",): (100, 0), ("C",): (200, 0)}
    pathway = Pathway.build("p", "P", [("A", "B", 1), ("A", "C", -1)], positions=positions)
    scene = laid_out(pathway)
    middle, box = scene.curves.middle[scene.curves.sign < 0][0], scene.nodes.index(("B",))
    assert abs(middle[1] - scene.centres[box, 1]) > scene.sizes[box, 1] / 2


def test_a_large_network_is_cut_down_around_its_path():
    random = np.random.default_rng(1)
    edges = [((f"G{a}",), (f"G{b}",), 1) for a, b in random.integers(3000, size=(20_000, 2))]
    path = [((f"G{n}",), (f"G{n + 1}",), -1) for n in range(3)]
    figure = pathway_figure(Pathway.build("p", "P", edges + path), {}, "G0 -| G1 -| G2 -| G3")
    names = found(figure, "//g[@class='node']/text/text()")
    assert {"G0", "G1", "G2", "G3"} < set(names) and len(names) <= EXCERPT_NODES
    assert found(figure, "//g[@class='path']/text/text()") == [*"1234"]
    assert "of 3,000 nodes" in figure.svg


def test_of_two_edges_between_the_same_nodes_only_the_paths_is_highlighted():
    pathway = Pathway.build("p", "P", [("A", "B", 1), ("A", "B", -1)])
    lines, _ = laid_out(pathway).curves.outlines(5.5)
    figure = pathway_figure(pathway, {"A": 1, "B": -2}, "A -| B")
    inhibition = lines[pathway.edges.index(Edge(("A",), ("B",), -1))]
    assert found(figure, f"//g[@stroke='{svg.ACCENT}']/path/@d")[0] == inhibition
    with pytest.raises(InputError, match="has no path B -> A"):
        pathway_figure(pathway, {}, "B -> A")


@pytest.mark.parametrize(
    ("symbols", "label"),
    [
        (["STAT1"], "STAT1"),
        (["JAK1", "JAK2", "TYK2"], "JAK1/2/TYK2"),
        (["MAP2K1", "MAP2K2", "MAP3K1"], "MAP2K1/2 +1"),
        (["1234", "1235"], "1234/1235"),
        ([f"WNT{number}" for number in range(1, 31)], "WNT1/2/3/4/5 +25"),
        (["A" * 40, "B"], f"{'A' * 15}… +1"),
    ],
)
def test_labels_name_what_fits_and_count_the_rest(symbols, label):
    assert node_label(symbols, 12) == label


def test_a_box_names_its_most_changed_gene_and_shows_the_sum():
    symbols = {"1": "FIRST", "2": "SECOND", "3": "TP53"}
    pathway = Pathway.build("p", "P", [("123", "4", 1)])
    effects = {"1": np.nan, "2": 1.0, "3": -3.0}
    figure = pathway_figure(pathway, effects, "FIRST;SECOND;TP53 -> 4", symbols=symbols, limit=2)
    assert found(figure, "//g[@class='node']/text/text()") == ["TP53 +2", "4"]
    assert found(figure, "//g[@class='node']/path/@fill") == [svg.EFFECTS[0], "#fff"]
    assert found(figure, "//g[@class='node']/g/path/@fill") == [svg.EFFECTS[0], svg.EFFECTS[8]]


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
def test_any_name_is_drawn_as_text():
    names = ["<!--key-->", "<a>&amp;", "基因", "1.23456789", "bell\x07"]
    edges = [([one], [other], 1) for one, other in itertools.pairwise(names)]
    title = '<path d="1.23456"/>'
    figure = pathway_figure(Pathway.build("p", title, edges), {})
    assert {title, *names[:-1], "bell "} <= set(found(figure, "//text/text()"))


KINDS = [("A", "B", 1), ("B", "C", -1, "expression"), ("B", "C", -1), ("B", "C", 1, "metabolic")]


def test_each_kind_of_edge_has_its_own_line_and_a_place_in_the_key():
    figure = pathway_figure(Pathway.build("p", "P", KINDS), {})
    assert set(DASHES) <= set(found(figure, "//text/text()"))
    dashes = "(//g[@stroke])[1]/path/@stroke-dasharray"
    assert len(set(found(figure, dashes))) == 3
    assert found(pathway_figure(Pathway.build("p", "P", KINDS[:1]), {}), dashes) == ["none"]


def test_graphml_keeps_parallel_edges_with_their_kinds():
    pathway = Pathway.build("p", "P\x01", KINDS)
    facts = {"n_measured": 1, "place": 1, "value": 0.5, "contribution": 0.5}
    rows = {n: SimpleNamespace(label="<a>", stability=np.nan, **facts) for n in pathway.nodes}
    text = graphml(pathway, rows, pathway.edges[:1])
    assert '"on_path">true<' in text
    graph = nx.parse_graphml(text)
    assert graph.nodes["n0"] == {"name": "<a>", "genes": "A", **facts}
    assert [(e["sign"], e["kind"], e["on_path"]) for *_, e in graph.edges(data=True)] == [
        (1, "signalling", True),
        (-1, "signalling;expression", False),
        (1, "metabolic", False),
    ]
