"""Searching spectra against a FASTA file."""

import gzip
import sys

import pytest

from pathshift.base.errors import InputError

BSA = "proteomics/bsa/mr176-BSA100fmole_BA3_01_8168.d.mzML.gz"
CONTAMINANTS = "proteomics/bsa/Thermo_contams_original.fasta.gz"


@pytest.fixture
def openms():
    return pytest.importorskip("pyopenms")


@pytest.fixture
def fasta(tmp_path):
    (tmp_path / "one.fasta").write_text(">sp|P1|A\nMKWVTFISLLLLFSSAYSR\n")
    return {"fasta": tmp_path / "one.fasta"}


@pytest.mark.parametrize("form", ["mzML", "mzXML"])
def test_bsa_spectra_give_albumin(data, count, openms, tmp_path, capfd, form):
    path = data / BSA
    if form == "mzXML":
        scans, path = openms.MSExperiment(), tmp_path / "bsa.mzXML"
        openms.MzMLFile().load(str(data / BSA), scans)
        openms.MzXMLFile().store(str(path), scans)
    counts = count({"fasta": data / CONTAMINANTS}, bsa=path).values["bsa"]
    assert not capfd.readouterr().out
    assert "ALBU_BOVIN" in counts.idxmax()
    assert counts.sum() == 43


@pytest.mark.usefixtures("openms")
def test_contaminants_are_dropped_when_the_fasta_holds_a_proteome_too(data, count, tmp_path):
    folder, both = data / "proteomics/hela_tpp", tmp_path / "both.fasta.gz"
    both.write_bytes(
        (data / CONTAMINANTS).read_bytes() + (folder / "human.small.fasta.gz").read_bytes()
    )
    counts = count({"fasta": both}, a=[data / BSA, *sorted(folder.glob("*.mzML.gz"))]).values["a"]
    assert {group.split("|")[1] for group in counts.nlargest(3).index} == {
        "P08195",
        "P05186",
        "P05556",
    }


@pytest.mark.usefixtures("openms")
def test_bad_spectra_are_refused(data, count, fasta, tmp_path):
    with pytest.raises(InputError, match=r"small.mzXML.gz: has no MS2 scans"):
        count(fasta, a=data / "proteomics/peptideatlas/testfile.small.mzXML.gz")
    (tmp_path / "cut.mzML").write_bytes(gzip.decompress((data / BSA).read_bytes())[:200_000])
    with pytest.raises(InputError, match=r"cut.mzML: is cut short"):
        count(fasta, a=tmp_path / "cut.mzML")


@pytest.mark.usefixtures("openms")
def test_a_doctype_never_reaches_the_engine(count, fasta, tmp_path):
    (tmp_path / "a.mzML").write_text('<!DOCTYPE mzML SYSTEM "a.dtd"><mzML><spectrum/></mzML>')
    with pytest.raises(InputError, match="has a DOCTYPE"):
        count(fasta, a=tmp_path / "a.mzML")


def test_a_missing_fasta_or_engine_is_named(count, fasta, tmp_path, monkeypatch):
    (tmp_path / "a.mzML").write_text("<mzML></mzML>")
    with pytest.raises(InputError, match=r"a.mzML: .*proteomics.fasta"):
        count(a=tmp_path / "a.mzML")
    monkeypatch.setitem(sys.modules, "pyopenms", None)
    with pytest.raises(InputError, match=r"a.mzML: .*pathshift\[search\]"):
        count(fasta, a=tmp_path / "a.mzML")
