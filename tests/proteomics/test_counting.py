"""The FDR, decoys, contaminants, shared peptides and bad input, on small made-up runs."""

import gzip

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pathshift.base.errors import InputError
from pathshift.readers.proteomics.formats import holds_spectra
from pathshift.readers.proteomics.mzidentml import read_mzidentml
from pathshift.readers.proteomics.proteins import is_contaminant, is_decoy
from pathshift.readers.proteomics.scores import q_values


@given(st.lists(st.tuples(st.integers(0, 8), st.booleans()), min_size=1, max_size=30))
def test_q_values_equal_brute_force(matches):
    losses, decoy = map(np.array, zip(*matches, strict=True))
    fdr = {c: decoy[losses <= c].sum() / max(1, (~decoy[losses <= c]).sum()) for c in losses}
    expected = [min(1, *(fdr[cut] for cut in fdr if cut >= loss)) for loss in losses]
    assert q_values("score", losses.astype(float), decoy) == pytest.approx(expected)


def test_one_percent_of_counted_spectra_are_false(count, pepxml):
    rng = np.random.default_rng(1)
    proteins = ["true"] * 6000 + ["false"] * 4000 + ["rev_false"] * 4000
    scores = np.r_[rng.normal(3.5, 1, 6000), rng.normal(0, 1, 8000)]
    matches = [(n + 1, p.upper(), p, scores[n]) for n, p in enumerate(proteins)]
    counts = count(a=pepxml("a.xml", matches, "xcorr")).values["a"]
    assert counts["true"] > 4500
    assert counts["false"] / counts.sum() == pytest.approx(0.01, abs=0.004)


def test_a_spectrum_counts_once_for_its_best_match(count, pepxml):
    run = pepxml("a.xml", [(1, "AK", "A", 0.99), (2, "CK", "C", 1), (1, "DK", "D", 1)])
    assert count(a=run).values["a"].to_dict() == {"C": 1, "D": 1}


def test_shared_peptides_go_to_the_same_group_in_every_sample(count, pepxml):
    shared = [(1, "AK", "ACTB ACTG", 1), (2, "AK", "ACTG ACTB", 1)]
    values = count(
        a=pepxml("a.xml", [*shared, (3, "CK", "ACTB", 1), (4, "DK", "ACTB", 1)]),
        b=pepxml("b.xml", [*shared, (3, "EK", "ACTG", 1)]),
        c=pepxml("c.xml", [(1, "AK", "ACTG", 1)]),  # an engine that names one protein only
    ).values
    assert values.T.to_dict("list") == {"ACTB": [4, 2, 1], "ACTG": [0, 1, 0]}


def test_fractions_are_summed_and_one_may_be_empty(count, pepxml):
    fractions = [pepxml(f"{n}.xml", [(s + 1, "AK", "A", 1) for s in range(n)]) for n in (0, 2, 3)]
    result = count(a=fractions)
    assert result.values.to_dict() == {"a": {"A": 5}}
    assert any(e.action == "warning" and "0.xml" in e.detail for e in result.qc.entries)


def test_decoys_and_contaminants_are_removed(count, pepxml):
    proteins = ["rev_sp|P1|X", "rev_A A", "CON__K K", "contam_T", "mine_B"]
    run = pepxml("a.xml", [(n + 1, "K" * (n + 1), p, 1) for n, p in enumerate(proteins)])
    assert list(count(a=run).values.index) == ["A", "mine_B"]
    assert "mine_B" not in count({"decoy_prefix": "mine_"}, a=run).values.index


@pytest.mark.parametrize(
    "protein",
    [
        "REV__P1",
        "DECOY0_P1",
        "XXX_sp|P1|A",
        "Rnd2psu|N",
        "IPI:REV_IPI1",
        "P1_REVERSED",
        "sp|P1_REVERSED|A",
    ],
)
def test_decoy_marks(protein):
    assert is_decoy(protein, "auto")


@pytest.mark.parametrize("protein", ["sp|Q9UBZ9|REV1_HUMAN", "REV1_YEAST", "Rnd3", "CON7_MAGO7"])
def test_real_proteins_that_resemble_a_mark(protein):
    assert not is_decoy(protein, "auto")
    assert not is_contaminant(protein)


@pytest.mark.parametrize(
    ("matches", "score", "message"),
    [
        ([(1, "AK", "A", 1e-9)], "expect", "neither probabilities nor decoys"),
        ([(1, "AK", "rev_A A", 1e-9)], "expect", "neither probabilities nor decoys"),
        ([(1, "AK", "rev_A", 1)], "novel", "no known search score"),
        ([(1, "AK", "A", 0.5)], "probability", "sample a has nothing identified"),
        ([], "probability", "sample a has nothing identified"),
        ([(1, "AK", "CON__A", 1)], "probability", "nothing but decoys and contaminants"),
        ([(1, "AK", "A", "high")], "probability", "malformed.*high"),
        ([(1, "AK", "A", 99)], "probability", "malformed.*above 1"),
        ([(1, "", "A", 1)], "probability", "line 1 has no peptide"),
    ],
)
def test_unusable_files_are_refused_by_name(count, pepxml, matches, score, message):
    with pytest.raises(InputError, match=f"bad.xml: .*{message}"):
        count(a=pepxml("bad.xml", matches, score))


def test_a_filtered_file_is_counted_whole_at_an_fdr_of_one(count, pepxml):
    run = pepxml("a.xml", [(1, "AK", "A", 0.1), (2, "AK", "A", 5)], "expect")
    assert count({"fdr": 1}, a=run).values.loc["A", "a"] == 2


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_truncated_file_leaves_no_output(count, pepxml, tmp_path, pack):
    run = pepxml("cut.xml", [(n, "AK", "A", 1) for n in range(1, 500)])
    run.write_bytes(pack(run.read_bytes())[:-30])
    with pytest.raises(InputError, match=r"cut.xml: is (cut short|truncated)"):
        count(a=run)
    assert not list(tmp_path.glob("*.parquet"))


def test_no_dtd_or_external_entity_is_loaded(count, pepxml, tmp_path):
    (tmp_path / "broken.dtd").write_text("<!not a DTD")
    (tmp_path / "more.xml").write_text('<alternative_protein protein="OUTSIDE"/>')
    prolog = (
        f'<!DOCTYPE x SYSTEM "{tmp_path}/broken.dtd" [<!ENTITY more SYSTEM "{tmp_path}/more.xml">]>'
    )
    run = pepxml("a.xml", [(1, "AK", "A", 1)], prolog=prolog)
    run.write_text(run.read_text().replace("<analysis_result>", "&more;<analysis_result>"))
    assert list(count(a=run).values.index) == ["A"]


def test_formats_are_known_by_content(pepxml, tmp_path):
    (tmp_path / "table.pep.xml").write_text("gene\tmzML\n")
    assert holds_spectra(pepxml("results.txt", []))
    assert not holds_spectra(tmp_path / "table.pep.xml")


def test_mzidentml_1_0_is_refused_by_its_version(tmp_path):
    path = tmp_path / "a.mzid"
    path.write_text('<mzIdentML xmlns="http://psidev.info/psi/pi/mzIdentML/1.0" version="1.0.0"/>')
    assert holds_spectra(path)
    with pytest.raises(InputError, match=r"is mzIdentML 1\.0"):
        list(read_mzidentml(path))
