"""Weighted gene sets and regulons."""

import pandas as pd
import pytest

from pathshift.base.errors import InputError
from pathshift.model.collection import Collection
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.pathways.regulons import read_regulons

SETS = "pathway\tgene\tweight\tp\nIFN\tSTAT1\t2.5\t0.1\nIFN\tSOCS1\t-1\t0.2\nIFN\tP42224\t1.5\t0\n"


@pytest.fixture
def regulons(tmp_path):
    def write_and_read(text, genes):
        (tmp_path / "net.csv").write_text(text)
        return read_regulons([tmp_path / "net.csv"], genes, organism=None)

    return write_and_read


@pytest.mark.parametrize("text", [SETS, SETS.replace("\t", ";").replace(".", ",").upper()])
def test_weights_follow_their_genes_and_synonyms_are_averaged(read, human, text):
    (pathway,) = read(human, sets_txt=text + "IFN\tJAK1\t0\t1\n" * (text == SETS)).pathways
    assert (pathway.genes, pathway.weights) == (("6772", "8651"), {"6772": 2, "8651": -1})


def test_weights_under_another_name_are_not_lost_silently(read):
    assert read(a_tsv=SETS.replace("weight", "mor")).pathways[0].weights["SOCS1"] == -1
    entries = read(a_tsv=SETS.replace("weight", "score")).qc.entries
    assert any(entry.action == "warning" and "ignored score" in entry.detail for entry in entries)


@pytest.mark.parametrize("id", ["ifn", "IFN."])
def test_one_id_in_two_spellings_is_refused(read, id):
    with pytest.raises(InputError, match="differ only in"):
        read(a_tsv=SETS.replace("IFN", id, 1))


def test_sets_without_weights(read):
    (pathway,) = read(sets_csv="pathway,gene\np,A\np,B\n").pathways
    assert (pathway.genes, pathway.weights) == (("A", "B"), {})


@pytest.mark.parametrize(("weight", "message"), [("", "SOCS1' has no weight"), ("high", "high")])
def test_a_weight_must_be_a_number(read, weight, message):
    with pytest.raises(InputError, match=message):
        read(sets_tsv=SETS.replace("-1", weight))


@pytest.mark.parametrize("header", ["tf,target,sign", "source,target,weight", "TF,Target,mor"])
def test_a_regulon_holds_its_targets_and_starts_at_its_factor(regulons, human, header, tmp_path):
    rows = "STAT1,SOCS1,1,x\nSTAT1,JAK1,-1,x\nSOCS1,SOCS1,0.5,x\n"
    collection = regulons(f"{header},resources\n{rows}", human)
    socs, stat = collection.pathways
    assert (stat.id, stat.name, stat.genes) == ("STAT1", "STAT1", ("3716", "8651"))
    assert stat.weights == {"3716": -1, "8651": 1}
    assert stat.edges_of_kind("expression") == (
        (("6772",), ("3716",), -1),
        (("6772",), ("8651",), 1),
    )
    assert (socs.weights, socs.edges) == ({"8651": 0.5}, ())
    assert collection.symbols["6772"] == "STAT1"
    collection.write(tmp_path)
    assert Collection.load(tmp_path / "collection.parquet") == collection


def test_a_familys_name_is_not_taken_for_a_gene(regulons, tmp_path):
    rows = ["1\tAP1B1\tAP1", "2\tTCF4\tTCF", "3\tBMAL1\tARNTL", "4\tPER1\t-"]
    text = "#tax_id\tGeneID\tSymbol\tSynonyms\n" + "".join(f"9606\t{row}\n" for row in rows)
    (tmp_path / "gene_info").write_text(text)
    table = "tf,target,sign\n" + "".join(f"{tf},PER1,1\n" for tf in ("AP1", "TCF", "TCF4", "ARNTL"))
    collection = regulons(table, GeneTable.read([tmp_path / "gene_info"]))
    sources = {pathway.id: pathway.edges[0].source for pathway in collection.pathways}
    assert sources == {"AP1": ("AP1",), "ARNTL": ("3",), "TCF": ("TCF",), "TCF4": ("2",)}


def test_regulons_need_signs_and_the_right_species(regulons, human):
    with pytest.raises(InputError, match="no column named weight or mor or sign"):
        regulons("tf,target\nSTAT1,SOCS1\n", human)
    with pytest.raises(InputError, match="rodent gene symbols"):
        regulons("tf,target,sign\nStat1,Socs1,1\n", human)


def test_collectri_and_progeny_are_read_whole(data, read):
    path = data / "regulons/collectri_human.tsv.gz"
    found = {p.id: p.weights for p in read_regulons([path], GeneTable.empty()).pathways}
    table = pd.read_table(path)
    assert found == {
        tf: dict(rows[["target", "sign"]].to_numpy()) for tf, rows in table.groupby("tf")
    }
    progeny = read(a_tsv_gz=(data / "regulons/progeny_top1000_human.tsv.gz").read_bytes())
    assert (len(progeny.pathways), progeny.pathways[0].weights["TMPRSS2"]) == (14, 11.49)
