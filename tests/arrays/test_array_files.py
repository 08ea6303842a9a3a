import gzip

import numpy as np
import pytest
from fake_geo import binary_cel, toy_chip
from numpy.testing import assert_array_equal

from pathshift.base.errors import InputError
from pathshift.readers.microarrays import is_cel, read_arrays
from pathshift.readers.microarrays.cel import read_cel
from pathshift.readers.microarrays.layout import read_layout

TABLE, _, SCANS = toy_chip(2)
TEXT_CEL = (
    b"[CEL]\r\nVersion=3\r\n[HEADER]\r\nCols=3\r\nRows=2\r\nDatHeader=\x14 Toy.1sq \x14\r\n"
    b"[INTENSITY]\r\nNumberCells=6\r\nCellHeader=X\tY\tMEAN\tSTDV\tNPIXELS\r\n"
    + b"".join(b"%3d\t%3d\t%d.5\t1\t 9\r\n" % (x, y, x + 3 * y) for x in range(3) for y in range(2))
)
TEXT_CDF = (
    "[CDF]\n[Chip]\nRows=400\nCols=10\nNumberOfUnits=1\n[Unit1]\nName=NONE\n[Unit1_Block1]\n"
    "Name=a_at\nNumCells=2\nCellHeader=X\tY\tPBASE\tTBASE\tATOM\n"
    "Cell1=1\t3\tA\tA\t0\nCell2=1\t2\tT\tA\t0\n"
)


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def run(saved):
    def run(second=None, layout=TABLE, method="rma"):
        cels = {"a.CEL": binary_cel(SCANS[0]), "b.CEL": second or binary_cel(SCANS[1])}
        files = {name: saved(name, content) for name, content in cels.items()}
        return read_arrays(files, saved("layout.txt", layout), method, 1)

    return run


@pytest.mark.parametrize(
    "content", [TEXT_CEL, binary_cel(np.arange(6).reshape(2, 3) + 0.5)], ids=["text", "binary"]
)
def test_a_cel_file_is_read_whole_or_refused(saved, content):
    path = saved("whole.CEL.gz", gzip.compress(content))
    chip, intensities = read_cel(path)
    assert is_cel(path)
    assert chip == ("Toy", 3, 2)
    assert_array_equal(intensities, np.arange(6) + 0.5)
    for size in range(len(content) - 4):
        with pytest.raises(InputError, match=r"cut\.CEL"):
            read_cel(saved("cut.CEL", content[:size]))


def test_a_cdf_gives_its_perfect_matches(saved):
    layout = read_layout(saved("toy.CDF", TEXT_CDF))
    assert (layout.probes.to_numpy().tolist(), layout.shape) == ([["a_at", 1, 2]], (10, 400))


def test_a_probe_table_may_be_bioconductors_in_any_order(run):
    rows = [line.split("\t") for line in TABLE.splitlines()[:0:-1]]
    table = "sequence,x,y,Probe.Set.Name\n" + "".join(f"{s},{x},{y},{n}\n" for n, x, y, s in rows)
    assert run(layout=table, method="gcrma").values.equals(run(method="gcrma").values)


@pytest.mark.parametrize("method", ["rma", "gcrma"])
@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (binary_cel(SCANS[1], "Other"), r"Other \(10 x 400\), but a.CEL is one of Toy"),
        (binary_cel(SCANS[1][:200]), r"Toy \(10 x 200\), but"),
        (binary_cel(SCANS[1] * 0 + 100), "vary too little"),
        (binary_cel(SCANS[1] * np.nan), "corrupt"),
        (b"gene\tcount\n", "not a CEL file"),
    ],
    ids=["chip", "size", "blank", "nan", "table"],
)
def test_an_unfit_array_is_named(run, second, cause, method):
    with pytest.raises(InputError, match=rf"b\.CEL: .*{cause}"):
        run(second, method=method)


def scrambled(table):
    header, *lines = table.splitlines(keepends=True)
    names = np.random.default_rng(0).permutation([line[:8] for line in lines])
    return header + "".join(name + line[8:] for name, line in zip(names, lines, strict=True))


@pytest.mark.parametrize(
    ("layout", "method", "cause"),
    [
        (TEXT_CDF, "gcrma", "gcRMA needs the 25 bases.*probe table"),
        (TEXT_CDF.replace("Rows=400", "Rows=500"), "rma", "another size"),
        (TEXT_CDF[:-18], "rma", "truncated"),
        (TABLE + "z_at\t10\t0\tA\n", "rma", "another size"),
        (TABLE + "z_at\t-1\t0\tA\n", "rma", "z_at"),
        (TABLE + f"z_at\t0\t399\t{'A' * 25}\n", "gcrma", "mismatch"),
        (scrambled(TABLE), "rma", "random cells"),
        ("probe\tgene\na\tb\n", "rma", "neither a CDF nor a probe table"),
    ],
    ids=range(8),
)
def test_an_unfit_layout_is_named(run, layout, method, cause):
    with pytest.raises(InputError, match=rf"layout\.txt: .*{cause}"):
        run(layout=layout, method=method)


@pytest.mark.parametrize("name", ["Test3-1-121502.CEL.gz", "Test3-2-121502.CEL.gz"])
def test_real_text_and_command_console_files_agree(data, name):
    folder = data / "expression/cel_test3"
    text, console = (read_cel(folder / kind / name) for kind in ("v3_text", "calvin"))
    assert text.chip == console.chip == ("Test3", 126, 126)
    assert_array_equal(text.intensities, console.intensities)


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("calvin/Test3-1-121502.CEL.gz", read_cel),
        ("cdf_xda/Test3.CDF.gz", read_layout),
        ("cdf_text/Test3.CDF.gz", read_layout),
    ],
)
def test_real_files_that_are_cut_are_refused(data, saved, name, read):
    content = gzip.decompress((data / "expression/cel_test3" / name).read_bytes())
    for size in (20, 500, len(content) // 3):
        with pytest.raises(InputError, match="truncated"):
            read(saved("cut", content[:size]))
