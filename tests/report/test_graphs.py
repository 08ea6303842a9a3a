"""Laying out and drawing pathways."""

import itertools

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from pathshift.model.pathway import Edge, Pathway
from pathshift.report import style
from pathshift.report.graph import pathway_figure
from pathshift.report.graphml import write_graphml
from pathshift.report.scene import MAX_EDGES, MAX_NODES, compose, path_edges
from pathshift.report.text import by_effect, node_label

GENES = st.integers(0, 24).map(lambda number: (f"G{number}" * (1 + number % 3),))
EDGES = st.lists(
    st.tuples(GENES, GENES, st.sampled_from([1, -1])).filter(lambda edge: edge[0] != edge[1]),
    min_size=1,
    max_size=60,
)
POSITIONS = st.dictionaries(GENES, st.tuples(st.integers(0, 4), st.integers(0, 400)), max_size=25)


def overlaps(scene):
    apart = np.abs(scene.centres[:, None] - scene.centres)
    touching = (apart < (scene.sizes[:, None] + scene.sizes) / 2 + 8).all(axis=2)
    return touching.sum() - len(touching)


@given(EDGES, POSITIONS)
def test_boxes_never_overlap_and_every_edge_has_its_own_curve(edges, positions):
    pathway = Pathway.build("p", "P", edges, positions=positions)
    scene = compose(pathway, {})
    assert len(scene.labels) == len(pathway.nodes)
    assert overlaps(scene) == 0
    assert (scene.centres - scene.sizes / 2 >= 0).all()
    assert (scene.centres + scene.sizes / 2 <= scene.size).all()

    def boxes_at(points):
        beyond = (np.abs(points[:, None] - scene.centres) - scene.sizes / 2).max(axis=2)
        return [(scene.labels[box],) for box in beyond.argmin(axis=1)]

    start, control, end, sign = scene.curves
    assert sorted(zip(boxes_at(start), boxes_at(end), sign, strict=True)) == list(pathway.edges)
    assert len(np.unique(control.round(6), axis=0)) == len(pathway.edges)


def test_the_databases_layout_is_kept():
    positions = {("A",): (0, 0), ("B",): (900, 0), ("C",): (900, 80), ("D",): (100, 2000)}
    edges = [(one, other, 1) for one, other in itertools.pairwise(positions)]
    scene = compose(Pathway.build("p", "P", edges, positions=positions), {})
    drawn = scene.centres[np.argsort(scene.labels)]
    for axis, given_places in enumerate(np.array(list(positions.values())).T):
        is_before = given_places[:, None] < given_places
        assert (drawn[:, None, axis] < drawn[:, axis])[is_before].all()


def test_an_edge_bends_around_a_box_in_its_way():
    positions = {("A",): (0, 0), ("B",): (100, 0), ("C",): (200, 0)}
    pathway = Pathway.build("p", "P", [("A", "B", 1), ("A", "C", -1)], positions=positions)
    scene = compose(pathway, {})
    middle, box = scene.curves.middle[scene.curves.sign < 0][0], scene.labels.index("B")
    assert abs(middle[1] - scene.centres[box, 1]) > scene.sizes[box, 1] / 2


def test_a_large_network_is_cut_down_around_its_path():
    random = np.random.default_rng(1)
    edges = [((f"G{a}",), (f"G{b}",), 1) for a, b in random.integers(3000, size=(20_000, 2))]
    path = path_edges([(f"G{n}",) for n in range(6)], "G0 -> G1 -| G2 -> G3 -> G4 -| G5")
    scene = compose(Pathway.build("p", "P", [*edges, *path]), {}, path)
    assert len(scene.labels) <= MAX_NODES and len(scene.curves.sign) <= MAX_EDGES
    assert [scene.labels[box] for box in np.flatnonzero(scene.places)] == [
        f"G{n}" for n in range(6)
    ]
    assert sorted(scene.curves.sign[scene.is_path_edge]) == [-1, -1, 1, 1, 1]
    assert overlaps(scene) == 0
    assert "of 3,000 nodes" in scene.omitted


def test_of_two_edges_between_the_same_nodes_only_the_paths_is_highlighted():
    pathway = Pathway.build("p", "P", [("A", "B", 1), ("A", "B", -1)])
    scene = compose(pathway, {"A": 1, "B": -2}, [Edge(("A",), ("B",), -1)])
    assert scene.curves.sign[scene.is_path_edge].tolist() == [-1]
    assert scene.values.tolist() == [1, -2]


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


def test_the_most_changed_gene_is_named_first():
    assert by_effect(["1", "2", "3"], {"2": 0.0, "3": -2.0}, {"3": "TP53"}) == ["TP53", "2", "1"]


@pytest.mark.parametrize("suffix", [".svg", ".pdf"])
def test_a_figure_has_the_same_bytes_every_time(tmp_path, suffix):
    pathway = Pathway.build("p", "P", [("A", "BC", 1), ("BC", "D", -1)])
    for name in "ab":
        scene = compose(pathway, {"A": 1, "B": -1, "C": 0.5}, pathway.edges)
        style.save(pathway_figure(scene, "P", limit=1), tmp_path / f"{name}{suffix}")
    assert (tmp_path / f"a{suffix}").read_bytes() == (tmp_path / f"b{suffix}").read_bytes()


@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
def test_any_name_is_drawn_as_text(tmp_path):
    names = ["$\\frac{$", "<a>&amp;", "基因", "1.23456789", "bell\x07"]
    edges = [([one], [other], 1) for one, other in itertools.pairwise(names)]
    title = '<path d="1.23456"/>'
    figure = pathway_figure(compose(Pathway.build("p", "P", edges), {}), title, limit=1)
    style.save(figure, tmp_path / "graph.svg")
    texts = {text.strip() for text in etree.parse(tmp_path / "graph.svg").getroot().itertext()}
    assert {title, *names[:-1], "bell"} <= texts


KINDS = [("A", "B", 1), ("B", "C", -1, "expression"), ("B", "C", -1), ("B", "C", 1, "metabolic")]


def test_each_kind_of_edge_has_its_own_line_and_a_place_in_the_key():
    figure = pathway_figure(compose(Pathway.build("p", "P", KINDS), {}), "P", limit=1)
    page, drawing = figure.axes
    assert {"signalling", "expression", "metabolic"} <= {text.get_text() for text in page.texts}
    assert len({patch.get_linestyle() for patch in drawing.patches if patch.zorder == 2}) == 3
    plain = pathway_figure(compose(Pathway.build("p", "P", KINDS[:1]), {}), "P", limit=1)
    assert "expression" not in {text.get_text() for text in plain.axes[0].texts}


def test_graphml_keeps_parallel_edges_with_their_kinds(tmp_path):
    pathway = Pathway.build("p", "P\x01", KINDS)
    nodes = pd.DataFrame({"node": list("ABC"), "label": list("abc"), "place": [1, 2, 0]})
    write_graphml(pathway, nodes.assign(value=[1, None, 2]), pathway.edges[:1], tmp_path / "p.xml")
    graph = nx.read_graphml(tmp_path / "p.xml")
    assert graph.nodes["n0"] == {"name": "a", "genes": "A", "place": 1, "value": 1}
    assert [(e["sign"], e["kind"], e["on_path"]) for *_, e in graph.edges(data=True)] == [
        (1, "signalling", True),
        (-1, "signalling;expression", False),
        (1, "metabolic", False),
    ]
