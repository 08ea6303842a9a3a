"""The databases' own files, against textbook biology."""

import re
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
