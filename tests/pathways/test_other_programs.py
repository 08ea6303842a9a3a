"""Regulons and graphs as their own databases and programs write them."""

import pytest

from pathshift import read_pathways, read_regulons

GENES = """hgnc_id\tsymbol\talias_symbol\tentrez_id\tuniprot_ids
HGNC:1\tTP53\t\t7157\tP04637
HGNC:2\tMDM2\t\t4193\tQ00987
HGNC:3\tPTPN11\tNS1\t5781\tQ06124
"""


@pytest.mark.parametrize(
    "text",
    [
        "tf,target,mor,weight\nTP53,MDM2,1,0.9\nTP53,CCNB1,-1,0.8",
        "TP53\tMDM2\tActivation\t1\nTP53\tCCNB1\tRepression\t2;3\nTP53\tEGFR\tUnknown\t4",
        "tf,target,sign\nTP53,MDM2,Activation\nTP53,CCNB1,Repression\nTP53,EGFR,NA",
        "source,target,source_genesymbol,target_genesymbol,is_stimulation,is_inhibition\n"
        "P04637,Q00987,TP53,MDM2,True,False\nP04637,P14635,TP53,CCNB1,False,True",
    ],
)
def test_regulons_keep_their_signs(tmp_path, text):
    (tmp_path / "r.txt").write_text(text)
    regulons = read_regulons(tmp_path / "r.txt")
    assert [(r.id, r.weights) for r in regulons.pathways] == [("TP53", {"MDM2": 1, "CCNB1": -1})]
    assert ("no sign stated" in set(regulons.qc.table()["detail"])) == ("EGFR" in text)


def test_a_sif_may_have_a_header_and_weights(tmp_path):
    (tmp_path / "net.csv").write_text("Node1,Sign,Node2,Weight\nA,1,B,100\nC,-1,A,80\n")
    [graph] = read_pathways(tmp_path / "net.csv").pathways
    assert list(graph.edges) == [(("A",), ("B",), 1), (("C",), ("A",), -1)]


@pytest.mark.parametrize("has_accessions", [True, False])
def test_signor_goes_by_accessions_and_mechanisms(tmp_path, has_accessions):
    rows = [line if has_accessions else line.rpartition("\t")[0] for line in GENES.splitlines()]
    (tmp_path / "genes.tsv").write_text("\n".join(rows))
    (tmp_path / "signor.csv").write_text(
        "ENTITYA,TYPEA,IDA,ENTITYB,TYPEB,IDB,EFFECT,MECHANISM\n"
        "NS1,protein,P03496,TP53,protein,P04637,down-regulates activity,binding\n"
        "TP53,protein,P04637,MDM2,protein,Q00987,up-regulates,transcriptional regulation\n"
    )
    [graph] = read_pathways(tmp_path / "signor.csv", tmp_path / "genes.tsv").pathways
    assert graph.edges_of_kind("signalling") == ((("NS1",), ("7157",), -1),)
    assert graph.edges_of_kind("expression") == ((("7157",), ("4193",), 1),)
