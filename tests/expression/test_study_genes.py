import pytest
from scipy import stats

from pathshift.base.errors import InputError
from pathshift.readers.identifiers import GeneTable

PROBES = "ID,a\np1,1.5\np2,2.5\np3,4.5\np4,8.5\n"


def values(study):
    return study.expression["a"].to_dict()


@pytest.mark.parametrize(
    "annotation",
    [
        "probe,entrez_id\np1,7157\np2,7157\np3,6772\np4,NA\n",
        "probe,entrez_id\np1,7157.0\np2,7157.0\np3,6772.0\np4,\n",
        "Symbol,Length,ENTREZ_GENE_ID,ID\nTP53,1,7157,p1\nTP53,2,7157,p2\nSTAT1,3,6772,p3\n,4,,p4\n",
        "ID,gene_assignment\np1,N // TP53 // a b // 17p // 7157\np2,N // X // c // 1 // 7157\n"
        "p3,N // STAT1 // d // 2q // 6772 /// M // STAT1 // d // 2q // 6772\np4,---\n",
    ],
)
@pytest.mark.parametrize("with_table", [False, True])
def test_probes_are_averaged_by_entrez_id(prepare, hgnc, annotation, with_table):
    study = prepare(PROBES, hgnc if with_table else None, annotation=annotation)
    assert values(study) == {"6772": 4.5, "7157": 2}
    assert ("features", "dropped", 1, "no gene in the annotation: p4") in study.qc.entries


def test_a_symbol_stands_in_for_a_withdrawn_id_but_a_date_does_not(prepare, hgnc):
    annotation = (
        "ID\tdate\tentrez\tsymbol\n"
        "p1\tOct 6, 2014\t7157\tTP53\np2\tOct 6, 2014\t1\tSTAT1\np3\tOct 6, 2014\t\t\n"
    )
    assert values(prepare(PROBES, hgnc, annotation=annotation)) == {"6772": 2.5, "7157": 1.5}


@pytest.mark.parametrize("shared", ["p2,A /// B\n", "p2,A\np2,B\n"])
def test_a_shared_probe_counts_only_for_genes_without_their_own(prepare, shared):
    assert values(prepare(PROBES, annotation=f"ID,to\np1,A\n{shared}")) == {"A": 1.5, "B": 2.5}


def test_a_protein_group_belongs_to_its_leader(prepare, hgnc):
    table = "protein,a\nP42224;P04637;P23458,1024\nP42224-2,4096\nP04637,65536\n"
    assert values(prepare(table, hgnc)) == {"3716": 10, "6772": 11, "7157": 16}


def test_unknown_ids_stay_and_synonyms_merge(prepare, hgnc):
    study = prepare("gene,a\ntp53,1.5\n7157,2.5\nMINE,3.5\n", hgnc)
    assert values(study) == {"7157": 2, "MINE": 3.5}


def test_a_gene_column_beside_probes_names_them(prepare, hgnc):
    table = "probe_id,Gene Symbol,a\n2014,TP53,1.5\n3716,STAT1,2.5\n"
    assert values(prepare(table, hgnc)) == {"6772": 2.5, "7157": 1.5}


@pytest.mark.parametrize("date", ["1-Mar", "02-Sep", "Sep-02", "2020-03-01", "3/1/2020", "44621"])
def test_names_that_became_dates_are_reported(prepare, date):
    rows = "".join(f"{name},1.5\n" for name in [date, "OCT4", "Sep15", *"ABCDEFGHIJ"])
    study = prepare(f"gene,a\n{rows}")
    (warning,) = (entry for entry in study.qc.entries if entry.action == "warning")
    assert (warning.number, len(study.expression)) == (1, 12)
    assert warning.detail.endswith(date)


@pytest.mark.parametrize(
    ("table", "annotation", "message"),
    [
        (PROBES, "ID,symbol\nq1,TP53\n", r"none of the study's ids \(p1, .* starts with q1"),
        (PROBES, "ID,start,end\np1,7157,6772\n", "no column of genes"),
        ("protein,a\nIPI00030781.1,5\nIPI00025087.2,7\n", None, "retired IPI database"),
        ("ID_REF,a\n1,1.5\n2,2.5\n", None, "would pass for Entrez ids"),
        ("gene,a\nStat1,1.5\nJak1,2.5\n", None, "rodent gene symbols"),
    ],
)
def test_unmappable_studies_are_refused(prepare, hgnc, table, annotation, message):
    with pytest.raises(InputError, match=message):
        prepare(table, hgnc, annotation=annotation)


def top_genes(study, case, control):
    groups = study.samples.set_index("sample")["group"]
    sides = (study.expression.loc[:, groups == group].T for group in (case, control))
    order = (-stats.ttest_ind(*sides).statistic).argsort()
    return [study.symbols[gene] for gene in study.expression.index[order]]


@pytest.mark.filterwarnings("ignore:Precision loss")
def test_real_studies_give_their_known_genes(prepare, data):
    genes = GeneTable.read([data / "pathways/idmaps/hgnc_complete_set.txt.gz"])
    singh, p53 = data / "expression/singh2002_prostate", data / "expression/gsea_p53"
    prostate = prepare(
        singh / "expression_mas4.tsv.gz",
        genes,
        samples=singh / "samples.tsv",
        annotation=data / "expression/annotation/GPL8300_2014.tsv.gz",
    )
    assert top_genes(prostate, "tumor", "normal")[0] == "HPN"
    lines = prepare(p53 / "expression_log2.tsv.gz", genes, samples=p53 / "samples.tsv")
    assert {"BAX", "MDM2"} <= set(top_genes(lines, "WT", "MUT")[:10])
