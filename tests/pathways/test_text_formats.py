import pandas as pd
import pytest

from pathshift.base.errors import InputError
from pathshift.model.collection import to_frame
from pathshift.readers.pathways.edge_table import from_frame

TABLE = "pathway\tsource\ttarget\tsign\np\tA\tB;C\t1\np\tD\tA\t-1\np\tE\t\t\n"


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        TABLE.replace("\t", ",").replace("\n", "\r\n").encode("utf-8-sig"),
        TABLE.replace("B;C", '"C; B"').replace("\t", ";").replace("1", "1,0"),
        TABLE.encode("utf-16"),
        f"My edges\n\n{TABLE.replace('sign', 'Sign').replace('source', 'SOURCE')}\nTotal\t\t\t0\n",
        TABLE.replace("-1", "inhibits").replace("1", "1E+00"),
        TABLE.replace("\t\t", "\tNA\tNA"),
    ],
    ids=["clean", "Windows", "semicolons", "UTF-16", "title", "words", "R"],
)
def test_edge_tables_as_people_save_them(read, edges, text):
    collection = read(edges_txt=text)
    assert edges(collection) == {"A -> B;C", "D -| A"}
    assert [(p.id, "".join(p.genes)) for p in collection.pathways] == [("p", "ABCDE")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TABLE.replace("-1", "0"), "from D to A has the sign '0'"),
        (TABLE.replace("-1", ""), "from D to A has no sign"),
        (TABLE.replace("p\tD", "\tD"), "has no pathway"),
        (TABLE.replace("p\tD", "p\t"), "has no source"),
        (TABLE.replace("p\tD", "P\tD"), "differ only in letter case"),
        (TABLE.replace("pathway", "pathwy"), "needs one column named pathway"),
        (TABLE.replace("source", "from"), "a table of pathway, source, target and sign"),
        (TABLE.replace("D", "7,157"), "one id or several"),
    ],
)
def test_ambiguous_edge_tables_are_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(edges_tsv=text)


def test_a_workbook_is_a_table_and_no_archive(read, edges, tmp_path):
    frame = pd.DataFrame({"pathway": "p", "source": [1, 2], "target": [3, None], "sign": -1})
    frame.to_excel(tmp_path / "edges.xlsx")
    assert edges(read(edges_xlsx=(tmp_path / "edges.xlsx").read_bytes())) == {"1 -| 3"}
    (pathway,) = from_frame(frame)
    assert (pathway.edges, pathway.genes) == (((("1",), ("3",), -1),), ("1", "2", "3"))
    assert from_frame(to_frame([pathway])) == [pathway]


def test_omnipath_is_one_pathway_with_complexes(read, edges, human):
    collection = read(human, omnipath_tsv="source\tinteraction\ttarget\nSOCS1\t-1\tJAK1_STAT1\n")
    assert edges(collection) == {"8651 -| 3716;6772"}
    assert collection.pathways[0].id == "omnipath"


@pytest.mark.parametrize("name", ["net_sif", "net_txt"])
@pytest.mark.parametrize("separator", ["\t", "  ", ","])
def test_sif_bridges_gates(read, edges, name, separator):
    text = "A 1 and1\nB -1 and1\nand1 1 C\nC -1 D E\nA pp F\n".replace(" ", separator)
    collection = read(**{name: text})
    assert edges(collection) == {"A -> C", "B -| C", "C -| D", "C -| E"}
    assert collection.pathways[0].genes == tuple("ABCDEF")


def test_edg(read, edges):
    assert edges(read(net_txt="A\tB::C::True\nC::D\tE::False\n")) == {"A;B -> C", "C -| D;E"}


@pytest.mark.parametrize(
    "files", [{"a_sif": "A\t1\tB\nB\t2\tC\n"}, {"a_edg": "A::B::True\nB::C::maybe\n"}]
)
def test_a_line_that_is_no_edge_is_shown(read, files):
    with pytest.raises(InputError, match=r"a\.(sif|edg): the line 'B"):
        read(**files)


@pytest.mark.parametrize("name", ["sets_gmt", "sets_txt"])
@pytest.mark.parametrize("separator", ["\t", ",", ";"])
def test_gmt_ids_and_names(read, name, separator):
    text = "S1|http://x.org/S1|B|A|A||\n\nWnt|R-HSA-1|C\nIt%WikiPathways_1%WP2%Homo sapiens|na|D\n"
    collection = read(**{name: text.replace("|", separator)})
    assert [(p.id, p.name, p.genes, p.edges) for p in collection.pathways] == [
        ("R-HSA-1", "Wnt", ("C",), ()),
        ("S1", "S1", ("A", "B"), ()),
        ("WP2", "It", ("D",), ()),
    ]


@pytest.mark.parametrize(
    "text", ["set\tna\tJak1\tStat1\tSocs1\n", "source,target,sign\nJak1,Stat1,1\n"]
)
def test_symbols_never_cross_species_by_letter_case(read, human, mouse, text):
    assert {"16451", "20846"} <= set(read(mouse, a_txt=text).pathways[0].genes)
    with pytest.raises(InputError, match="rodent gene symbols"):
        read(human, organism="human", a_txt=text)
    with pytest.raises(InputError, match="human gene symbols"):
        read(mouse, organism="mouse", a_txt=text.upper())


def test_pathogens_genes_in_reactome_do_not_pass_for_human_ones(read, gene_table):
    genes = gene_table(9606, {"TAT": (6898, "P17735"), "CDK9": (1025, "P50750")})
    sets = "HIV\tR-HSA-1\tCDK9\ttat\tUL11\nTyrosine\tR-HSA-2\tTAT\n"
    assert [p.genes for p in read(genes, sets_gmt=sets).pathways] == [("1025",), ("6898",)]


def test_edg_ids_may_hold_a_colon(read, edges):
    assert edges(read(a_edg="HGNC:1\tHGNC:2::HGNC:3::False\n")) == {"HGNC:1;HGNC:2 -| HGNC:3"}
