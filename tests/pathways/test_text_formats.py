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


@pytest.mark.parametrize("extra", ["pmid", "name", "kind", "weight"])
def test_a_table_without_pathways_is_one_whatever_else_it_notes(read, edges, extra):
    collection = read(net_csv=f"source,target,sign,{extra}\nJAK1,STAT1,1,111\nSOCS1,JAK1,-1,222\n")
    assert edges(collection) == {"JAK1 -> STAT1", "SOCS1 -| JAK1"}
    (pathway,) = collection.pathways
    assert (pathway.name, pathway.kinds, pathway.weights) == ("net", {}, {})
    assert ("edges", "warning") in [e[:2] for e in collection.qc.entries] or extra != "kind"


def test_a_column_that_may_name_pathways_is_not_passed_over(read):
    with pytest.raises(InputError, match="needs one column named pathway"):
        read(net_csv="source,target,sign,kegg_pathway_id\nA,B,1,p\nB,C,1,q\n")


OMNIPATH = """source,target,source_genesymbol,target_genesymbol,is_directed,is_stimulation,\
is_inhibition,consensus_stimulation,consensus_inhibition,type
P23458,P42224,JAK1,STAT1,yes,yes,no,yes,no,post_translational
O15524,COMPLEX:P23458_P42224,SOCS1,JAK1_STAT1,yes,yes,yes,no,yes,post_translational
P42224,O15524,STAT1,OLDNAME,yes,yes,no,no,no,transcriptional
P42224,P23458,STAT1,JAK1,yes,no,no,no,no,post_translational
O15524,P42224,SOCS1,STAT1,no,yes,no,no,no,post_translational
8651,P23458,8651,JAK1,yes,no,yes,no,yes,small_molecule_protein
"""


@pytest.mark.parametrize(("yes", "no"), [("1", "0"), ("True", "False"), ("TRUE", "FALSE")])
def test_omnipaths_own_columns(read, edges, human, yes, no):
    collection = read(human, net_csv=OMNIPATH.replace("yes", yes).replace(",no", f",{no}"))
    assert edges(collection) == {"3716 -> 6772", "8651 -| 3716;6772", "6772 -> 8651"}
    assert collection.pathways[0].edges_of_kind("expression") == ((("6772",), ("8651",), 1),)


SIGNOR = """pathway_id,pathway_name,entitya,typea,ida,entityb,typeb,idb,effect
S-1,Toy,JAK1,protein,P23458,STAT1,protein,P42224,up-regulates activity
S-1,Toy,SOCS1,protein,O15524,JAK1,protein,P23458,down-regulates
S-1,Toy,STAT1,protein,P42224,JAK1,complex,SIGNOR-C1,form complex
S-1,Toy,JAK1,complex,SIGNOR-C1,SOCS1,protein,O15524,up-regulates quantity by expression
S-1,Toy,SOCS1,protein,O15524,STAT1,protein,P42224,unknown
"""


@pytest.mark.parametrize("text", [SIGNOR, SIGNOR.upper().replace(",", "\t")])
def test_signor_bridges_complexes_whatever_they_are_called(read, edges, human, text):
    collection = read(human, net_txt=text)
    assert edges(collection) == {"3716 -> 6772", "8651 -| 3716", "6772 -> 8651"}
    (pathway,) = collection.pathways
    assert (pathway.id, pathway.name.title()) == ("S-1", "Toy")
    assert pathway.edges_of_kind("expression") == ((("6772",), ("8651",), 1),)


def test_signors_words_are_signs_in_any_table(read, edges):
    table = "source,target,effect\nA,B,up-regulates\nB,C,down-regulates quantity by repression\n"
    collection = read(net_csv=table)
    assert edges(collection) == {"A -> B", "B -| C"}
    assert len(collection.pathways[0].edges_of_kind("expression")) == 1


@pytest.mark.parametrize(
    ("line", "weights"),
    [
        ("s\t\tJAK1,1.0\tSTAT1,1.0\t", {}),
        ("s\t\tJAK1,1\tSTAT1,-2", {"3716": 1, "6772": -2}),
        ("s\t\t3716,0.5\t6772,1e-03", {"3716": 0.5, "6772": 0.001}),
        ("s,na,JAK1,0.5,STAT1,1.0", {"3716": 0.5, "6772": 1}),
        ("s\tJAK1,0.5\tSTAT1,1.0", {"3716": 0.5, "6772": 1}),
        ("s\tna\t3716.0\t6772.0", {}),
    ],
)
def test_a_gmts_weights_are_no_genes(read, human, line, weights):
    (pathway,) = read(human, sets_gmt=line).pathways
    assert (pathway.genes, pathway.weights) == (("3716", "6772"), weights)


@pytest.mark.parametrize("genes", ["3716,1\t6772,2", "JAK1,0,5\tSTAT1,1,0"])
def test_numbers_that_could_be_weights_or_genes_are_refused(read, genes):
    with pytest.raises(InputError, match="could be weights or genes"):
        read(sets_gmt=f"s\tna\t{genes}\n")


@pytest.mark.parametrize("has_table", [True, False])
@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("a JAK1 STAT1 SOCS1\nb STAT1 JAK1", {"a": 3, "b": 2}),
        ("a 3716 6772 8651\nb 6772 3716", {"a": 3, "b": 2}),
        ("a M1 STAT1 SOCS1\nb M2 JAK1", {"M1": 2, "M2": 1}),
        ("JAK1_up JAK1 STAT1 SOCS1\nSTAT1_up STAT1 JAK1", {"JAK1": 2, "STAT1": 1}),
    ],
)
def test_a_gmt_without_descriptions_loses_no_gene(read, human, has_table, text, sizes):
    collection = read(human if has_table else None, sets_gmt=text.replace(" ", "\t"))
    assert {p.name: len(p.genes) for p in collection.pathways} == sizes
    assert (("files", "warning") in [e[:2] for e in collection.qc.entries]) == ("a" in sizes)


@pytest.mark.parametrize(
    "files",
    [
        {"a_csv": 'pathway,source,target,sign\n"JAK\nSTAT",A,B,1\nJAK STAT,B,A,1\n'},
        {"a_csv": 'pathway,gene,weight\n"JAK\r\nSTAT","A\nB",1\n'},
        {"a_xml": '<pathway name="JAK&#10;STAT"><entry type="gene" name="A B"/></pathway>'},
    ],
)
def test_an_id_is_one_line(read, files):
    assert [(p.id, p.name, p.genes) for p in read(**files).pathways] == [
        ("JAK STAT", "JAK STAT", ("A", "B"))
    ]
