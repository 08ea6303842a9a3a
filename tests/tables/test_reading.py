import datetime

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pathshift.base.errors import InputError
from pathshift.io.tables import cells, find_column, read_result, read_table, write_table

CLEAN = {"sample": ["s1", "s2"], "group": ["a b", "c"], "age": ["41", ""]}
SAVED = {
    "tabs": "sample\tgroup\tage\ns1\ta b\t41\ns2\tc\t\n",
    "commas": "sample,group,age\ns1,a b,41\ns2,c,",
    "semicolons": "sample;group;age\r\ns1;a b;41\r\ns2;c;\r\n",
    "spaces": '"sample" "group" "age"\n"s1" "a b" 41\n"s2" "c" ""\n',
    "padding": "sample , group , age\n s1\u00a0, a b, 41\ns2 ,c,\n",
    "byte-order mark": "\ufeffsample,group,age\ns1,a b,41\ns2,c,\n",
    "title": "My samples, March\n\nsample,group,age\ns1,a b,41\ns2,c,\n",
    "padded title": "My samples;;\n;;\nsample;group;age\ns1;a b;41\ns2;c;\n",
    "export details": "Made by,me\nOn,Monday\n\nsample,group,age\ns1,a b,41\ns2,c,\n",
    "comment": "# one, two, three, four\nsample,group,age\ns1,a b,41\ns2,c,\n",
    "separator hint": "sep=;\nsample;group;age\ns1;a b;41\ns2;c;\n",
    "blank rows": "sample,group,age\n\ns1,a b,41\n  \ns2,c,\n,,\n\n",
    "empty columns": ",sample,group,age,\n,s1,a b,41,\n,s2,c,,\n",
    "short row": "sample,group,age\ns1,a b,41\ns2,c\n",
    "separator after rows": "sample,group,age\ns1,a b,41,\ns2,c,,\n",
}


@pytest.fixture
def read(tmp_path):
    def run(text, *args, **kwargs):
        (tmp_path / "table").write_bytes(text.encode())
        return read_table(tmp_path / "table", *args, **kwargs).to_dict("list")

    return run


@pytest.mark.parametrize("required", [[], ["sample"]])
@pytest.mark.parametrize("form", SAVED)
def test_every_form_gives_the_clean_table(read, form, required):
    assert read(SAVED[form], required) == CLEAN


def test_required_columns_are_found_in_any_case(read):
    assert read("x,y\nSAMPLE,Group\ns1,a\n", ["sample"]) == {"sample": ["s1"], "Group": ["a"]}


@pytest.mark.parametrize("header", ["a;b", "a;b;", '"";"a";"b"'])
def test_the_ids_of_an_r_table_are_unnamed(read, header):
    expected = {"": ["7157", "6772"], "a": ["1,5", "3,5"], "b": ["2,5", "4,5"]}
    assert read(f"{header}\n7157;1,5;2,5\n6772;3,5;4,5\n") == expected


def test_semicolons_inside_a_csv_are_text(read):
    assert read("source,target\nA;B,C\nD;E,F\n") == {"source": ["A;B", "D;E"], "target": ["C", "F"]}


def test_a_quoted_cell_may_span_lines(read):
    assert read('id,note\na,"one\ntwo"\nb,x\n') == {"id": ["a", "b"], "note": ["one\ntwo", "x"]}


def test_stray_quotes_between_tabs_swallow_no_row(read):
    assert read('id\tnote\na\t"open\nb\tx\nc\t"again\n')["id"] == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("\n\n", {}, "is empty"),
        ("<!DOCTYPE html><html>503</html>", {}, "is a web page"),
        ("a,b\n1,2\n", {"required": ["sample"]}, "no column 'sample', only a, b"),
        ("sample,sample\n1,2\n", {"required": ["sample"]}, "2 columns named"),
        ("a,b\nx,2\ny,1,5\nz,3\n", {"expected": ["a"]}, "more fields than its header in row y"),
        ("a,b\nx,2\ny,1,5\nz,3\n", {}, "more fields than its header in row y"),
        ('a,b\nx,"open\ny,2\n', {}, "stray quotation mark"),
        ("PK\x03\x04 cut short", {}, "not a readable workbook"),
    ],
)
def test_bad_tables_are_refused(read, text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


def test_a_table_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(cells, "MAX_CELLS", 8)
    with pytest.raises(InputError, match="has more than"):
        read(SAVED["tabs"])


def test_a_workbook_is_read_from_the_sheet_with_the_columns(tmp_path):
    book = openpyxl.Workbook()
    for row in (["About", "this file"], ["Made", "today"]):
        book.active.append(row)
    sheet = book.create_sheet("data")
    for row in (["Title"], [], ["Sample", "dose", "day"], [7157, 0.5, datetime.date(2020, 3, 1)]):
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    table = read_table(tmp_path / "t.xlsx", ["sample"])
    assert table.to_dict("list") == {"sample": ["7157"], "dose": ["0.5"], "day": ["2020-03-01"]}


def test_a_merged_cell_belongs_to_each_of_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in ([], [None, "sample", "group"], [None, "a", "x"], [None, "b"], [None, "c", "y"]):
        book.active.append(row)
    book.active.merge_cells("C3:C4")
    book.save(tmp_path / "t.xlsx")
    assert read_table(tmp_path / "t.xlsx")["group"].tolist() == ["x", "x", "y"]


def test_an_exact_column_name_wins():
    frame = pd.DataFrame(columns=["Group", "group", "Age"])
    assert [find_column(frame, name, "f") for name in ("group", "age")] == ["group", "Age"]


def test_results_keep_their_types_and_digits(tmp_path):
    frame = pd.DataFrame(
        {
            "pathway": ["007", "1e5"],
            "gene": ["NA", ""],
            "p_value": [1.23456789e-12, None],
            "rank": [1, 2],
            "exact": [True, False],
            "direction": ["+", "-"],
        }
    )
    write_table(frame, tmp_path / "t")
    assert (tmp_path / "t").read_text().splitlines()[1] == "007\tNA\t1.23456789e-12\t1\ttrue\t+"
    pd.testing.assert_frame_equal(read_result(tmp_path / "t"), frame)


def test_formulas_are_made_inert(tmp_path):
    write_table(pd.DataFrame({"=name": ["=1+1", "@a", "-1+A1", "-1.5"]}), tmp_path / "t")
    assert (tmp_path / "t").read_text().split() == ["'=name", "'=1+1", "'@a", "'-1+A1", "-1.5"]


@given(st.lists(st.text("ab1.=+-@'\",; ", max_size=6).map(str.strip), min_size=1, max_size=5))
def test_written_text_reads_back(tmp_path_factory, names):
    path = tmp_path_factory.mktemp("round") / "t"
    write_table(pd.DataFrame({"rank": range(len(names)), "name": names}), path)
    assert read_table(path, ["name"])["name"].tolist() == names
    assert read_result(path)["name"].tolist() == names
