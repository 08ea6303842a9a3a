import gzip
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from fake_geo import ANNOT, GDS, PLATFORM_TABLE, family, platform_soft, series_matrix
from numpy.testing import assert_allclose, assert_array_equal

from pathshift.base.errors import InputError
from pathshift.readers.geo import is_geo, read_geo, read_geo_samples, read_platform

NAN = np.nan


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "file.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def test_a_data_set(saved):
    found = read_geo(saved(GDS))
    assert (found.scale, found.organism) == ("linear", "Homo sapiens")
    assert_array_equal(found.values[["GSM1", "GSM11"]], [[2, 1.5], [4, NAN]])
    assert found.annotation.to_numpy().tolist() == [["1_at", "STAT1"], ["2_at", "NA"]]
    sheet = found.samples.set_index("sample")
    assert sheet["genotype_variation"].to_dict() == {"GSM1": "wild type", "GSM11": "mutant: null"}
    assert sheet.loc["GSM11", ["title", "source"]].tolist() == ["ko", "liver"]


def test_log10_ratios_become_log2(saved):
    found = read_geo(saved(GDS.replace("= count", "= log10 ratio")))
    assert found.scale == "log2"
    assert_allclose(2 ** found.values["GSM1"], [100, 10_000])


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace('"', "").replace("\n", "\t\t\n"),
        lambda text: text.replace("\n2_at", "\n\n\t\t\t\t\n2_at").rstrip(),
        lambda text: text.replace('"A"', '"5 µM"').encode("cp1252"),
        lambda text: text.replace("\n", " \r"),
        lambda text: gzip.compress(text.encode()),
    ],
    ids=["plain", "windows", "spreadsheet", "blank-rows", "not-utf8", "old-mac", "gzip"],
)
def test_a_series_matrix(saved, resave):
    path = saved(resave(series_matrix()))
    found = read_geo(path)
    assert is_geo(path)
    assert_array_equal(found.values, [[1, 2, 3, 4], [5, NAN, 7, NAN]])
    assert found.values.index.tolist() == ["1_at", "2_at"]
    assert found.samples["title_group"].tolist() == ["ctrl", "ctrl", "drug", "drug"]


def test_numeric_ids_stay_as_written(saved):
    found = read_geo(saved(series_matrix(["007\t1\t2\t3\t4", '"1e3"\t1\t2\t3\t4'])))
    assert found.values.index.tolist() == ["007", "1e3"]


def test_characteristics_are_keyed_cell_by_cell(saved):
    rows = [
        ["Cell Type: T", "age:3", "cell type: B; Age: 5", "untreated"],
        ["age: 2", "cell type: T", "", "ratio: 1:1, mixed"],
        ["sample: x", "age: 4", "", ""],
    ]
    sheet = read_geo_samples(saved(series_matrix(characteristics_ch1=rows)))
    assert sheet["sample"].tolist() == ["GSM1", "GSM2", "GSM3", "GSM4"]
    assert sheet["cell_type"].tolist() == ["T", "T", "B", ""]
    assert sheet["age"].tolist() == ["2", "3; 4", "5", ""]
    assert sheet.loc[0, "sample_ch1"] == "x"
    assert sheet.loc[3, ["characteristics", "ratio"]].tolist() == ["untreated", "1:1, mixed"]


def test_a_family_file_is_read_one_platform_at_a_time(saved):
    path = saved(family())
    found = read_geo(path, "GPL1")
    assert_array_equal(found.values.loc[["1_at", "2_at", "3_at"]], [[1, 3], [2, 4], [NAN, 5]])
    assert found.samples["title"].tolist() == ["a = b", "a = b"]
    assert read_geo(path, "GPL2").annotation.loc[0, "Gene symbol"] == "JAK2"
    assert read_geo_samples(path)["platform"].tolist() == ["GPL1", "GPL1", "GPL2"]
    for platform in (None, "GPL3"):
        with pytest.raises(InputError, match=r"GPL1, GPL2.*platform: GPL1"):
            read_geo(path, platform)


@pytest.mark.parametrize("text", [ANNOT, platform_soft(), f"#ID = probe\n{PLATFORM_TABLE}"])
def test_a_platform_table(saved, text):
    assert is_geo(saved(text))
    assert read_platform(saved(text)).to_dict("list") == {
        "ID": ["1_at", "2_at", "3_at"],
        "Gene symbol": ["STAT1", "A///B", ""],
        "Gene ID": ["6772", "1///2", ""],
    }
    with pytest.raises(InputError, match="as annotation"):
        read_geo(saved(text))


@pytest.mark.parametrize("text", [GDS, series_matrix(), family()], ids=["gds", "matrix", "family"])
def test_a_file_that_is_cut_anywhere_is_refused(saved, text):
    for size in range(1, len(text) - 1):
        with pytest.raises(InputError):
            read_geo(saved(text[:size]), "GPL1")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [([], "holds no values"), (["a\t1\thigh\t3\t4"], "high"), (["a\t1\t2\t3"], "5 columns, got 4")],
)
def test_a_table_without_usable_values_says_so(saved, rows, cause):
    with pytest.raises(InputError, match=cause):
        read_geo(saved(series_matrix(rows)))


@pytest.mark.parametrize("text", ["", "ID_REF\tGSM1\n", "#1.2\n3\t4\n", "#id\ta\n"])
def test_other_tables_are_not_taken_for_geo_files(saved, text):
    assert not is_geo(saved(text))


def test_recognising_a_file_imports_no_numerical_library():
    code = "import sys, pathshift.readers.geo, pathshift.readers.microarrays; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas"} & set(modules)


@pytest.mark.parametrize(
    ("name", "shape", "scale", "column", "sizes"),
    [
        ("GDS1099_full.soft.gz", (7312, 15), "linear", "growth_protocol", [2, 2, 2, 2, 2, 5]),
        ("GDS507.soft.gz", (22645, 17), "linear", "disease_state", [8, 9]),
        ("GDS5077.soft.gz", (47323, 4), "log2", "protocol", [2, 2]),
        ("GDS858.soft.gz", (22283, 19), "linear", "infection", [3, 4, 4, 4, 4]),
        ("GSE14520-GPL571_series_matrix.txt.gz", (22268, 43), None, "title_group", [2, 19, 22]),
        ("GSE25302_series_matrix.txt.gz", (39429, 3), None, "age_ch2", [3]),
        ("GSE4107_series_matrix.txt.gz", (54675, 22), None, "title_group", [10, 12]),
        ("GSE42872_series_matrix.txt.gz", (33297, 6), None, "title_group", [3, 3]),
        ("GSE781_family.soft.gz", (22283, 17), None, "source", [8, 9]),
    ],
)
def test_real_files(data, name, shape, scale, column, sizes):
    found = read_geo(data / "expression/geo_raw" / name, "GPL96" if "781" in name else None)
    assert (found.values.shape, found.scale) == (shape, scale)
    assert found.samples["sample"].tolist() == found.values.columns.tolist()
    assert sorted(found.samples[column].value_counts()) == sizes


@pytest.mark.parametrize(
    ("name", "column", "sizes"),
    [
        ("GSE164073_family.soft.gz", "infection", [9, 9]),
        ("GSE273464_series_matrix.txt.gz", "treatment", [1, 1]),
        ("GSE52778_series_matrix.txt.gz", "treatment", [4, 4, 4, 4]),
    ],
)
def test_real_files_without_values(data, name, column, sizes):
    path = data / "expression/geo_raw" / name
    assert sorted(read_geo_samples(path)[column].value_counts()) == sizes
    with pytest.raises(InputError, match="holds no values"):
        read_geo(path)


def test_real_platform_tables(data):
    assert read_platform(data / "expression/geo_raw/GPL97.annot.gz").shape == (22645, 21)
    table = read_platform(data / "expression/annotation/GPL96_2009.soft.txt.gz")
    assert table.shape == (22283, 16)
    assert table.set_index("ID").loc["1598_g_at", "ENTREZ_GENE_ID"] == "100133684 /// 2621"


def test_values_equal_geoquerys(data, rscript, tmp_path):
    path = data / "expression/geo_raw/GSE25302_series_matrix.txt.gz"
    code = f'write.csv(exprs(getGEO(filename="{path}", getGPL=FALSE)), "values.csv")'
    rscript(code, "GEOquery")
    expected = pd.read_csv(tmp_path / "values.csv", index_col=0)
    assert_allclose(read_geo(path).values.loc[expected.index, expected.columns], expected)
