import pandas as pd
import pytest

from pathshift.base.errors import InputError
from pathshift.io.tables import read_result

TABLE = "gene,a,b\nTP53,1.5,2.5\nSTAT1,3.5,4.5\n"
CLEAN = {"a": {"STAT1": 3.5, "TP53": 1.5}, "b": {"STAT1": 4.5, "TP53": 2.5}}
SAVED = {
    "decimal commas": "gene;a;b\nTP53;1,5;2,5\nSTAT1;3,5;4,5\n",
    "R": '"a"\t"b"\n"TP53"\t1.5\t2.5\n"STAT1"\t3.5\t4.5\n',
    "row numbers": ",gene,a,b\n0,TP53,1.5,2.5\n1,STAT1,3.5,4.5\n",
    "title": "Log2 values\n\ngene,a,b\nTP53,1.5,2.5\n\nSTAT1,3.5,4.5\n",
    "annotation": "gene,title,Length,a,b\nTP53,tumor protein,9,1.5,2.5\nSTAT1,a stat,8,3.5,4.5\n",
    "reversed": "title,b,a,gene\ntumor protein,2.5,1.5,TP53\na stat,4.5,3.5,STAT1\n",
    "total": TABLE + "Total,5,7\n",
    "GCT": "#1.2\n2\t2\nNAME\tDescription\ta\tb\nTP53\tna\t1.5\t2.5\nSTAT1\tna\t3.5\t4.5\n",
    "GCT 1.3": "#1.3\n2\t2\t0\t1\nid\ta\tb\ndose\t1\t2\nTP53\t1.5\t2.5\nSTAT1\t3.5\t4.5\n",
}
RUNS = "gene,a1,a2,b1\nTP53,1.5,2.5,7.5\n"


@pytest.mark.parametrize("samples", [None, "sample\na\nb\n"])
@pytest.mark.parametrize("form", SAVED)
def test_every_form_gives_the_clean_matrix(prepare, form, samples):
    assert prepare(SAVED[form], samples=samples).expression.to_dict() == CLEAN


def test_gct_names_its_samples_fields(prepare):
    sheet = prepare(SAVED["GCT 1.3"]).samples
    assert sheet.to_dict("list") == {"sample": ["a", "b"], "dose": ["1", "2"]}


def test_the_sheet_orders_and_names_the_samples(prepare):
    study = prepare(
        "gene,X1.a,bams/B.bam,c,d\nTP53,1.5,2.5,3.5,4.5\n",
        samples="Sample,group\nb,x\n1-a,y\nc,x\nlost,x\n",
        exclude=["c", "lost"],
    )
    assert list(study.expression.loc["TP53"].items()) == [("b", 2.5), ("1-a", 1.5)]
    assert ("samples", "dropped", 2, "excluded: c, lost") in study.qc.entries
    assert ("samples", "dropped", 1, "not in the sheet: d") in study.qc.entries


def test_technical_replicates_are_averaged(prepare):
    sheet = "sample,Specimen,group\na1,a,x\na2,a,x\nb1,,y\n"
    study = prepare(RUNS, samples=sheet, replicate_of="specimen")
    assert study.expression.loc["TP53"].to_dict() == {"a": 2, "b1": 7.5}
    found = study.samples[["sample", "group", "replicates"]].to_numpy().tolist()
    assert found == [["a", "x", "a1;a2"], ["b1", "y", "b1"]]


def test_replicates_from_different_groups_are_refused(prepare):
    with pytest.raises(InputError, match=r"rows of a differ in 'group' \(x, y\)"):
        prepare(
            RUNS,
            samples="sample,specimen,group\na1,a,x\na2,a,y\nb1,b,y\n",
            replicate_of="specimen",
            contrasts={"c": {"column": "Group", "case": "x", "control": "y"}},
        )


@pytest.mark.parametrize(
    ("table", "settings", "message"),
    [
        (TABLE, {"samples": "sample\na\nc\n"}, r"lists c, which .* lacks \(it also has b\)"),
        (TABLE, {"samples": "sample\na\na\n"}, "lists sample a twice"),
        (TABLE, {"samples": "sample,file\na,x\na,y\n"}, "lists sample a twice"),
        (TABLE, {"samples": "sample,group\na,x\n,y\n"}, "a row without a sample"),
        (TABLE, {"samples": "sample\nx\ny\n"}, "none of the sheet's samples"),
        (TABLE, {"samples": "sample\nTP53\nSTAT1\n"}, "has samples in rows"),
        (TABLE, {"exclude": ["z"]}, "z is not among the samples"),
        (TABLE, {"exclude": ["a", "b"]}, "leaves no sample"),
        (TABLE, {"replicate_of": "specimen"}, "no column 'specimen'"),
        (TABLE.replace(",b", ",a"), {}, "has sample a twice"),
        (TABLE + "JAK1,high,2\n", {}, "'high' in row 'JAK1', column 'a' is not a number"),
        (TABLE + "JAK1,2", {}, "ends before column 'b' in row JAK1"),
        (TABLE.replace("5\n", "5,9\n"), {}, "one more column than names"),
        ("gene,a,b\n", {}, "a header but no rows"),
        ("a,b\n1.5,2.5\n", {}, "no column of gene or probe ids"),
        (SAVED["GCT"].replace("2\t2", "3\t2"), {}, "declares 3 rows but has 2"),
        (None, {"samples": "sample\na\n"}, "no column 'file'"),
        (None, {"samples": "sample,file\na,absent\n"}, "'absent', which does not exist"),
    ],
)
def test_bad_inputs_are_named(prepare, table, settings, message):
    with pytest.raises(InputError, match=message):
        prepare(table, **settings)


@pytest.mark.parametrize(
    "form",
    [
        "A\t{0}\nB\t{1}\n__no_feature\t999\n",
        "N_unmapped\t9\t9\t9\nA\t{0}\t1\t2\nB\t{1}\t1\t2\n",
        "# Program\nGeneid\tChr\tStart\tLength\tx.bam\nB\t1\t5\t9\t{1}\nA\t1\t7\t8\t{0}",
        "Name\tLength\tTPM\tNumReads\nA\t9\t0.5\t{0}.000\nB\t8\t0.25\t{1}.000\n",
    ],
    ids=["HTSeq", "STAR", "featureCounts", "salmon"],
)
def test_one_file_per_sample_with_lanes_summed(prepare, tmp_path, form):
    for name, counts in {"a1": (12, 28), "a2": (20, 100), "b": (64, 256)}.items():
        (tmp_path / f"{name}.txt").write_text(form.format(*counts))
    study = prepare(samples="sample,File\na,a1.txt\nb,b.txt\na,a2.txt\n", normalize="none")
    assert study.expression.to_dict() == {"a": {"A": 5, "B": 7}, "b": {"A": 6, "B": 8}}
    assert study.summary["scale"] == "counts"


def test_the_written_files_hold_the_study(prepare, hgnc, tmp_path):
    annotation = "probe,symbol\np1,TP53\np2,TP53 /// JAK1\n"
    table = "probe,a,b\np1,1.5,2.5\np2,3.5,4.5\np3,5.5,6.5\n"
    prepare(table, hgnc, annotation=annotation).write(out := tmp_path / "out")
    expression, features, symbols = (
        pd.read_parquet(out / f"{name}.parquet").to_dict("list")
        for name in ("expression", "features", "symbols")
    )
    assert expression == {"gene": ["3716", "7157"], "a": [3.5, 1.5], "b": [4.5, 2.5]}
    assert (features["feature"], features["gene"]) == (
        ["p1", "p2", "p3"],
        ["7157", "7157;3716", ""],
    )
    assert symbols == {"gene": ["3716", "7157"], "symbol": ["JAK1", "TP53"]}
    assert read_result(out / "distributions.tsv")["median"].tolist() == [3.5, 4.5, 3.5, 4.5]


def test_a_specimen_spelt_two_ways_does_not_become_two(prepare):
    sheet = "sample,specimen\na,p1\nb,P1\nc,p2\n"
    with pytest.raises(InputError, match="differ only in spelling: P1, p1"):
        prepare("gene,a,b,c\nA,1.5,2.5,3.5\n", samples=sheet, replicate_of="specimen")


@pytest.mark.parametrize("header", ['"","group","sex"', '"group","sex"'])
def test_r_row_names_serve_as_the_sample_column(prepare, logged, header):
    study = prepare(logged, samples=f'{header}\n"s0","a","f"\n"s1","a","m"\n"s2","b","f"\n')
    assert study.samples.to_numpy().tolist()[2] == ["s2", "b", "f"]
    assert list(study.samples) == ["sample", "group", "sex"]
