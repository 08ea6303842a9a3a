import pytest

from pathshift.base.errors import InputError
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.identifiers.species import settle_species

HGNC = """hgnc_id\tsymbol\talias_symbol\tprev_symbol\tentrez_id\tensembl_gene_id\tuniprot_ids
HGNC:1\tSTAT1\t"ISGF-3|SHARED|OLD|41"\t\t6772\tENSG00000115415\tP42224
HGNC:2\tTP53\t"p53|SHARED|STAT1"\tOLD\t7157\tENSG00000141510\tP04637
HGNC:3\tH4C1\t\t\t8359\t\tP62805
HGNC:4\tH4C2\t\t\t8366\t\tP62805
HGNC:5\tNOVEL\t\t\t\t\tQ00001
"""
GENE_INFO = """#tax_id\tGeneID\tSymbol\tSynonyms\tdbXrefs
{0}\t20846\tStat1\t-\tMIM:600555|MGI:MGI:103063|Ensembl:ENSMUSG00000026104
{0}\t22059\tTrp53\tp53|Tp53\t-
{0}\t99\tNovel\t-\t-
"""
DAT = """P42225\tUniProtKB-ID\tSTAT1_MOUSE
P42225\tGene_Name\tStat1
P42225\tGeneID\t20846
P42225\tPDB\t1BF5
P42225\tNCBI_TaxID\t10090
P42225-2\tEnsembl\tENSMUSG00000026104.15
P42225-2\tEnsembl_PRO\tENSMUSP00000066743.5
P42225\tRefSeq\tNP_033309.3
Q549C9\tGene_Name\tTrp53
"""
SELECTED = "\t".join(
    [
        *("P42225", "STAT1_MOUSE", "20846", "XP_1.1; NP_033309.3"),
        *[""] * 8,
        "10090",
        *[""] * 5,
        *("ENSMUSG00000026104.15", "", "ENSMUSP00000066743.5", ""),
    ]
)


@pytest.fixture
def table(tmp_path):
    def read(*texts):
        paths = [tmp_path / f"genes{number}" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        GeneTable.read(paths).save(tmp_path / "index")
        return GeneTable.load(tmp_path / "index")

    return read


@pytest.mark.parametrize(
    "name",
    [
        *("6772", "6772.0", "STAT1", "stat1", "isgf-3", "HGNC:1", "STAT1|6772", "unknown;STAT1"),
        *("ENSG00000115415", "ENSG00000115415.20", "P42224", "P42224-2", "P42224_family"),
        *("sp|P42224-2|STAT1_HUMAN", "sp|P42224|STAT1_HUMAN_family", "tr|P42224|STAT1_HUMAN (+1)"),
    ],
)
def test_every_spelling_finds_the_gene(table, name):
    assert table(HGNC).translate([name]) == {name: ("6772",)}


@pytest.mark.parametrize(
    "name", ["SHARED", "41", "", "rev_sp|P42224|STAT1_HUMAN", "CON__P42224", "6772_at", "IPI001"]
)
def test_doubtful_names_find_nothing(table, name):
    assert table(HGNC).translate([name]) == {}


def test_previous_symbols_beat_aliases(table):
    assert table(HGNC).translate(["OLD"]) == {"OLD": ("7157",)}


def test_groups_and_shared_proteins_have_several_genes(table):
    found = table(HGNC).translate(["P04637;P42224", "TP53 /// STAT1", "P62805"])
    assert list(found.values()) == [("7157", "6772"), ("7157", "6772"), ("8359", "8366")]


def test_a_gene_without_an_entrez_id_takes_one_from_another_table(table):
    assert table(HGNC).translate(["Q00001"]) == {"Q00001": ("NOVEL",)}
    merged = table(HGNC, GENE_INFO.format(9606))
    assert merged.translate(["Q00001", "STAT1"]) == {"Q00001": ("99",), "STAT1": ("6772",)}
    assert merged.index.equals(table(GENE_INFO.format(9606), HGNC).index)


@pytest.mark.parametrize("idmapping", [DAT, SELECTED])
def test_idmapping_joins_proteins_to_genes(table, idmapping):
    genes = table(idmapping)
    names = ["P42225", "STAT1_MOUSE", "ENSMUSG00000026104", "20846"]
    names += ["ENSMUSP00000066743", "ENSMUSP00000066743.4", "NP_033309", "gi|1|ref|NP_033309.2|"]
    assert genes.organism == "Mus musculus"
    assert genes.translate([*names, "1BF5"]) == dict.fromkeys(names, ("20846",))


def test_gene_info_and_idmapping_complete_each_other(table):
    genes = table(GENE_INFO.format(10090), DAT)
    assert genes.translate(["Q549C9", "600555"]) == {"Q549C9": ("22059",)}
    assert genes.symbols(["22059", "x"]) == {"22059": "Trp53", "x": "x"}


def test_the_empty_table_matches_ids_as_written(table):
    assert table().translate(["a;b", "Stat1"]) == {"a;b": ("a;b",), "Stat1": ("Stat1",)}


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([HGNC, DAT], "Homo sapiens and .* Mus musculus"),
        (["a\tb\n1\t2\n"], "is not a gene table"),
        ([HGNC.splitlines()[0]], "has no genes"),
        ([GENE_INFO.format(10090).replace("10090", "9606", 1)], "several species"),
        ([DAT + "P1\n"], "rows of different lengths"),
    ],
)
def test_bad_gene_tables_are_refused(table, texts, message):
    with pytest.raises(InputError, match=message):
        table(*texts)


@pytest.mark.parametrize(
    ("ids", "stated", "organism"),
    [
        (["STAT1", "TP53"], None, None),
        (["stat1", "tp53"], None, None),
        (["Stat1", "Tp53"], None, "human"),
        (["Stat1", "Tp53"], "Homo sapiens", None),
    ],
)
def test_human_symbols_pass_in_any_case(table, ids, stated, organism):
    assert settle_species(ids, table(HGNC), stated, organism, "f") == "Homo sapiens"


@pytest.mark.parametrize(
    ("text", "ids", "stated", "organism", "message"),
    [
        (HGNC, ["Stat1", "Tp53"], None, None, "rodent gene symbols"),
        (HGNC, ["Stat1", *(f"GM{n}" for n in range(20))], None, "human", "rodent gene symbols"),
        (GENE_INFO.format(10090), ["STAT1", "TP53"], None, None, "human gene symbols"),
        (HGNC, ["ENSMUSG00000026104"], None, "human", "Mus musculus by its ids"),
        (HGNC, ["STAT1"], "Mus musculus", None, "Mus musculus by its own annotation"),
        (HGNC, ["STAT1"], "Danio rerio", None, "Danio rerio by its own annotation"),
        (HGNC, ["STAT1"], None, "rat", "Rattus norvegicus by the config"),
    ],
)
def test_another_species_is_refused(table, text, ids, stated, organism, message):
    with pytest.raises(InputError, match=message):
        settle_species(ids, table(text), stated, organism, "f")


def test_real_tables_agree_and_keep_species_apart(data):
    folder = data / "pathways/idmaps"
    human = GeneTable.read([folder / "hgnc_complete_set.txt.gz"])
    mouse = GeneTable.read([folder / "Mus_musculus.gene_info.gz"])
    expected = {"p53": ("7157",), "SEPT2": ("4735",), "IL8": ("3576",), "P42224": ("6772",)}
    assert human.translate(expected) == expected
    for own, other in ((human, mouse), (mouse, human)):
        symbols = own.index["symbol"].drop_null().to_pylist()[::10]
        assert settle_species(symbols, own, None, None, "f") == own.organism
        with pytest.raises(InputError, match="gene symbols"):
            settle_species(symbols, other, None, other.organism, "f")
