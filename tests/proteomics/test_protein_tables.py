"""Protein tables: a whole study's, one run's, and plain ones."""

import io

import numpy as np
import pandas as pd
import pytest

from pathshift.base.errors import InputError
from pathshift.config import ProteomicsSettings, StudySettings
from pathshift.readers.proteomics.protein_tables import recognise_proteins
from pathshift.readers.proteomics.runs import read_runs
from pathshift.readers.values.matrix import read_matrix
from pathshift.readers.values.measurements import Measurements

MAXQUANT = """\
Protein IDs,Majority protein IDs,Intensity,Intensity a,LFQ intensity a,LFQ intensity b,\
MS/MS Count a,MS/MS Count b,Reverse,Potential contaminant,Only identified by site
P1;P2;P3,P1;P2,9,9,1000.5,0,3,0,,,
P4,P4,9,9,2000,3000,1,2,,,
REV__P5,REV__P5,9,9,500,500,1,1,+,,
P6;CON__P6,P6,9,9,500,500,1,1,,+,
P7,P7,9,9,500,500,1,1,,,+
"""
FRAGPIPE = """\
Protein,Protein ID,Combined Spectral Count,Combined Total Spectral Count,a Spectral Count,\
a Unique Spectral Count,a Total Spectral Count,a Intensity,a Unique Intensity,a MaxLFQ Intensity,\
a MaxLFQ Total Intensity,Indistinguishable Proteins
sp|P1|A,P1,9,9,5,4,6,100,90,700,800,"sp|P2|B, sp|P3|C"
contam_sp|P4|D,P4,9,9,5,4,6,100,90,700,800,
"""
DIANN = r"""Protein.Group,Protein.Names,Genes,N.Sequences,D:\x\a.1.d,D:\x\b.raw,/y/c.mzML,/z/c.mzML
P1;P2,A_HUMAN,A,3,100,,0,400
cRAP-P3,B_BOVIN,B,3,100,200,300,400
"""


@pytest.fixture
def read(tmp_path):
    def run(table, samples=None, **settings):
        if isinstance(table, str):
            (tmp_path / "table.csv").write_text(table)
            table = tmp_path / "table.csv"
        study = StudySettings(expression=table, proteomics=settings)
        found = read_matrix(table, samples or (), unit=study.proteomics.quantity)
        return recognise_proteins(found, study)

    return run


def test_maxquant(read):
    intensities, counts = read(MAXQUANT), read(MAXQUANT, quantity="counts")
    assert (intensities.assay, intensities.scale) == ("protein_intensities", "linear")
    np.testing.assert_array_equal(intensities.values, [[1000.5, np.nan], [2000, 3000]])
    assert (counts.assay, counts.scale) == ("spectral_counts", "counts")
    assert counts.values.to_dict() == {"a": {"P1;P2": 3, "P4": 1}, "b": {"P1;P2": 0, "P4": 2}}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.csv", {"sep": ";", "decimal": ",", "encoding": "utf-8-sig"}),
        ("a.txt", {"sep": "\t", "encoding": "utf-16", "lineterminator": "\r\n"}),
        ("a.tsv.gz", {"sep": "\t", "na_rep": "NA", "quoting": 1}),
        ("a.xlsx", {"startrow": 2}),
    ],
)
def test_a_table_that_was_saved_again_reads_the_same(read, tmp_path, name, options):
    table = pd.read_csv(io.StringIO(MAXQUANT)).iloc[:, ::-1]
    save = table.to_excel if name.endswith("xlsx") else table.to_csv
    save(tmp_path / name, index=False, **options)
    expected = read(MAXQUANT).values
    pd.testing.assert_frame_equal(read(tmp_path / name).values[["a", "b"]], expected)


def test_current_fragpipe(read):
    group = "sp|P1|A;sp|P2|B;sp|P3|C"
    assert read(FRAGPIPE).values.to_dict() == {"a": {group: 700}}
    assert read(FRAGPIPE, quantity="counts").values.to_dict() == {"a": {group: 5}}
    without_lfq = FRAGPIPE.replace(",700,", ",0,")
    assert read(without_lfq).values.to_dict() == {"a": {group: 5}}
    assert read(without_lfq, quantity="intensity").values.to_dict() == {"a": {group: 100}}


def test_diann_runs_are_named_as_the_sheet_names_them(read):
    assert list(read(DIANN).values) == ["a.1", "b", "/y/c", "/z/c"]
    names = [r"D:\x\a.1.d", "b.raw", "/y/c.mzML", "/z/c"]
    values = read(DIANN, names).values
    assert list(values) == names
    np.testing.assert_array_equal(values, [[100, np.nan, np.nan, 400]])
    with pytest.raises(
        InputError, match=r"none of the sheet's samples \(c\) .* /y/c.mzML, /z/c.mzML"
    ):
        read(DIANN, ["c"])


def test_added_notes_and_totals_are_not_data(read):
    edited = f"{DIANN}Total,,,6,200,200,300,800\n".replace("\n", ",checked\n")
    pd.testing.assert_frame_equal(read(edited).values, read(DIANN).values)


def test_the_wrong_diann_table_or_quantity_is_refused(read):
    with pytest.raises(InputError, match="no counts"):
        read(DIANN, quantity="counts")
    with pytest.raises(InputError, match="pg_matrix"):
        read(DIANN.replace("Genes", "Precursor.Id"))


def test_real_tables(read, data):
    folder = data / "proteomics"
    fragpipe = read(folder / "fragpipe_aspirin/combined_protein.tsv.gz").values
    assert (fragpipe.shape, fragpipe.sum().sum()) == ((4723, 6), 187_151)
    maxquant = read(folder / "maxquant_cd34/proteinGroups_example_feb19.txt.gz").values
    assert maxquant.shape == (1315, 12)
    diann = read(folder / "diann_plaque/report.pg_matrix.tsv.gz").values
    assert diann.shape == (3502, 40)
    assert diann.isna().mean(axis=None) == pytest.approx(0.27, abs=0.01)
    paw = read(folder / "smith_spc/quant_protein_summary_8.txt.gz").values
    authors = pd.read_csv(folder / "smith_spc/edgeR_input.txt.gz", sep="\t", index_col=0)
    assert len(paw) == 6274 - 515 - 19
    paw.index = paw.index.str.split(";").str[0]
    np.testing.assert_allclose(paw.loc[authors.index, authors.columns], authors, atol=0.5)


def read_tables(paths):
    sheet = pd.DataFrame({"sample": [p.name[:8] for p in paths], "file": map(str, paths)})
    return read_runs(sheet, ProteomicsSettings(), {}).values


def test_only_proteins_that_take_turns_as_leader_are_united(tmp_path):
    runs = {
        "a": "ACTB,90,ACTG;ACTB\nFLNA,50,FLNA;FLNB\nFLNB,20,FLNA;FLNB\nDNM,4,DNM",
        "b": "ACTG,93,ACTG;ACTB\nFLNA,51,FLNA;FLNB\nFLNB,21,FLNA;FLNB\nDNM,5,DNM;MX1",
        "c": "ACTB,95,ACTB;ACTG\nFLNA,52,FLNA;FLNB\nMX1,40,DNM;MX1",
    }
    for name, rows in runs.items():
        (tmp_path / name).write_text(f"dbname,PSMs,all proteins\n{rows}\n")
    assert read_tables([tmp_path / name for name in runs]).T.to_dict("list") == {
        "ACTB;ACTG": [90, 93, 95],
        "DNM": [4, 5, 0],
        "FLNA": [50, 51, 52],
        "FLNB": [20, 21, 0],
        "MX1": [0, 0, 40],
    }


def test_interferon_runs(data):
    folder = data / "proteomics/ifn_dbtrg"
    values = read_tables(sorted(folder.glob("LUM*")))
    assert values.loc["sp|P60709|ACTB_HUMAN;sp|P63261|ACTG_HUMAN"].min() == 81
    joined = pd.read_csv(folder / "DERIVED_psm_matrix.tsv.gz", sep="\t", index_col=0)
    single = values[~values.index.str.contains(";")]
    assert len(single) > 0.98 * len(values)
    np.testing.assert_array_equal(single, joined.loc[single.index])


@pytest.mark.parametrize(
    ("row", "settings", "assay", "second"),
    [
        ([7, 0], {}, "spectral_counts", 0),
        ([7, np.nan], {}, "spectral_counts", 0),
        ([7.5, 0], {"scale": "counts"}, "spectral_counts", 0),
        ([7e6, 0], {}, "protein_intensities", np.nan),
        ([23.5, 0], {"proteomics": {"quantity": "intensity"}}, "protein_intensities", np.nan),
        ([23.5, -1], {}, "expression", -1),
    ],
)
def test_plain_tables_of_proteins(row, settings, assay, second):
    values = pd.DataFrame([row] * 3, ["sp|P42224|STAT1_HUMAN", "REV__P42224", "CON__P02769"])
    result = recognise_proteins(
        Measurements("t", values), StudySettings(expression="t", **settings)
    )
    assert result.assay == assay
    np.testing.assert_array_equal(result.values, [[row[0], second]])


def test_plain_tables_of_genes_are_left_alone():
    values = pd.DataFrame({"a": [1, 0, 2, 3]}, ["Rnd3", "REV_1", "P2RY12", "STAT1"])
    result = recognise_proteins(Measurements("t", values), StudySettings(expression="t"))
    assert (result.assay, len(result.values)) == ("expression", 4)
