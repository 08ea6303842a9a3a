"""The databases' own files, against textbook biology."""

import re
from collections import defaultdict
from functools import cache

import pytest

from pathshift.base.errors import InputError
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.pathways.assembly import read_collection

PATHWAYS = {
    "kegg-hsa": 367,
    "kegg-hsa-old": 5,
    "panther-3.01": 165,
    "celldesigner": 5,
    "reactome-biopax": 49,
    "pathwaycommons-biopax": 1,
    "reactome-sbml": 7,
    "wikipathways": 35,
    "sif-cellnopt": 5,
    "omnipath": 1,
    "gmt/ReactomePathways.gmt": 2546,
    "gmt/h.all.v6.2.entrez.gmt": 50,
    "gmt/wikipathways-20180810-gmt-Homo_sapiens.gmt": 462,
}


@pytest.fixture(scope="module")
def hgnc(data):
    return GeneTable.read([data / "pathways/idmaps/hgnc_complete_set.txt.gz"])


@pytest.fixture(scope="module")
def load(data, hgnc):
    return cache(lambda name: read_collection([data / "pathways" / name], hgnc))


@pytest.mark.parametrize("name", PATHWAYS)
def test_every_file_parses_and_its_edge_table_reads_back(load, hgnc, name, tmp_path):
    collection = load(name)
    assert len(collection.pathways) == PATHWAYS[name]
    assert not [entry for entry in collection.qc.entries if entry[:2] == ("files", "skipped")]
    collection.write(tmp_path)
    assert read_collection([tmp_path / "edges.tsv"], hgnc).pathways == collection.pathways


@pytest.mark.parametrize(
    ("name", "id", "source", "sign", "target"),
    [
        ("kegg-hsa", "hsa04390", "SMAD7", -1, "TGFBR1"),
        ("kegg-hsa", "hsa04630", "SOCS1", -1, "JAK1"),
        ("kegg-hsa", "hsa04151", "PIK3CA", 1, "AKT1"),  # through PIP3
        ("kegg-hsa", "hsa00010", "HK1", 1, "GPI"),
        ("kegg-hsa-old", "hsa04350", "SMAD7", -1, "SMAD2"),
        ("panther-3.01", "P00038", "SOCS1", -1, "JAK1"),
        ("panther-3.01", "P00052", "SMAD7", -1, "SMAD2"),
        ("panther-3.01", "P00035", "IFNG", 1, "IFNGR1"),
        ("celldesigner", "Tgfb_CD", "BAMBI", -1, "TGFBR1"),
        ("celldesigner", "map_mapk", "PTEN", -1, "AKT1"),
        ("reactome-biopax", "R-HSA-201451", "BMPR2", 1, "SMAD1"),
        ("reactome-biopax", "R-HSA-201451", "SMURF1", -1, "SMAD1"),
        ("pathwaycommons-biopax", "REACT_12034", "BMPR2", 1, "SMAD1"),
        ("reactome-sbml", "R-HSA-70171", "GPI", 1, "PFKM"),
        ("reactome-sbml", "R-HSA-166658", "CLU", -1, "C9"),
        ("wikipathways", "WP560", "NOG", -1, "BMP4"),
        ("wikipathways", "WP534", "GAPDH", 1, "PGK1"),
        ("wikipathways", "WP5063", "IL6R", 1, "STAT3"),
        ("wikipathways", "WP5063", "STAT3", -1, "STAT5A"),
        ("sif-cellnopt", "PKN-TCellPCB2007", "AKT1", -1, "BAD"),
        ("omnipath", "omnipath_carnival", "MDM2", -1, "TP53"),
    ],
)
def test_textbook_edges(load, hgnc, name, id, source, sign, target):
    (start,), (end,) = hgnc.translate([source, target]).values()
    (pathway,) = (pathway for pathway in load(name).pathways if pathway.id == id)
    assert sign in {e.sign for e in pathway.edges if start in e.source and end in e.target}


@pytest.mark.parametrize(("name", "least"), [("kegg-hsa", 310), ("panther-3.01", 110)])
def test_most_maps_have_edges_and_every_node_has_a_position(load, name, least):
    graphs = [pathway for pathway in load(name).pathways if pathway.edges]
    assert len(graphs) >= least
    placed = [set(pathway.nodes) <= set(pathway.positions) for pathway in graphs]
    assert sum(placed) >= 0.95 * len(graphs)


def test_panther_joined_by_name_mostly_equals_panther_joined_by_accession(
    data, load, hgnc, tmp_path
):
    folder = data / "pathways/panther-3.01"
    for file in (folder / "SBML").iterdir():
        (tmp_path / file.name).write_bytes(re.sub(rb"[PGSU]\d{5}", b"", file.read_bytes()))
    by_name = read_collection([tmp_path, *folder.glob("Sequence*")], hgnc).pathways
    by_accession = [pathway for pathway in load("panther-3.01").pathways if pathway.genes]
    assert len(set(by_name) & set(by_accession)) >= 0.9 * len(by_accession)


def test_mouse_maps_need_a_mouse_table(data, hgnc):
    mouse = GeneTable.read([data / "pathways/idmaps/Mus_musculus.gene_info.gz"])
    for name in ("kegg-mmu", "panther-3.01"):
        assert "Akt1" in read_collection([data / "pathways" / name], mouse).symbols.values()
    with pytest.raises(InputError, match="is for Mus musculus"):
        read_collection([data / "pathways/kegg-mmu"], hgnc)
    with pytest.raises(InputError, match="human gene symbols"):
        read_collection([data / "pathways/gmt/h.all.v7.0.symbols.gmt"], mouse)


@pytest.mark.parametrize(
    ("name", "least"), [("kegg-hsa", 0.78), ("panther-3.01", 0.7), ("wikipathways", 0.7)]
)
def test_signs_agree_with_omnipath(load, name, least):
    """Over distinct edges between nodes that share no gene, whose pairs have one sign there."""
    curated = defaultdict(set)
    for source, target, sign in load("omnipath").pathways[0].edges:
        curated[source, target].add(sign)
    agrees = {1: [], -1: []}
    for source, target, sign in {edge for p in load(name).pathways for edge in p.edges}:
        signs = {s for a in source for b in target for s in curated.get(((a,), (b,)), ())}
        if len(signs) == 1 and set(source).isdisjoint(target):
            agrees[min(signs)].append(sign in signs)
    shares = {sign: sum(found) / len(found) for sign, found in agrees.items()}
    print(name, {sign: f"{shares[sign]:.1%} of {len(found)}" for sign, found in agrees.items()})
    assert shares[-1] >= least
    assert shares[1] >= 0.95


@pytest.mark.parametrize(
    ("name", "id", "source", "target"),
    [
        ("panther-3.01", "P00030", "VHL", "HIF1A"),
        ("panther-3.01", "P04397", "TSC2", "RHEB"),
        ("panther-3.01", "P00047", "RASA1", "HRAS"),
        ("panther-3.01", "P00038", "PIAS1", "STAT1"),
        ("panther-3.01", "P00035", "PIAS1", "STAT1"),
        ("kegg-hsa", None, "PIAS1", "STAT1"),
        ("kegg-hsa", None, "VHL", "HIF1A"),
        ("kegg-hsa", None, "NFKBIA", "RELA"),
        ("kegg-hsa", "hsa04064", "IKBKB", "NFKBIA"),
    ],
)
def test_textbook_inhibitors_only_inhibit(load, hgnc, name, id, source, target):
    (start,), (end,) = hgnc.translate([source, target]).values()
    edges = [e for p in load(name).pathways if id in (p.id, None) for e in p.edges]
    between = [e for e in edges if start in e.source and end in e.target]
    assert {e.sign for e in between if set(e.source).isdisjoint(e.target)} == {-1}


@pytest.mark.parametrize(
    ("id", "source", "sign", "target"),
    [("hsa04066", "VHL", -1, "VEGFA"), ("hsa04064", "IKBKB", 1, "PTGS2")],
)
def test_a_signal_reaches_the_drawn_targets_with_its_sign(load, hgnc, id, source, sign, target):
    (start,), (end,) = hgnc.translate([source, target]).values()
    (pathway,) = (pathway for pathway in load("kegg-hsa").pathways if pathway.id == id)
    reached = {(node, 1) for node in pathway.nodes if start in node}
    signalling = pathway.edges_of_kind("signalling")
    for _ in pathway.nodes:
        reached |= {
            (b, s * step) for a, b, step in signalling for s in (1, -1) if (a, s) in reached
        }
    drawn = [edge for edge in pathway.edges_of_kind("expression") if end in edge.target]
    assert {s * step for a, _, step in drawn for s in (1, -1) if (a, s) in reached} == {sign}
