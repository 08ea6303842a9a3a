"""Counts on real files against a slow tally that shares no code with the package."""

import gzip
import re
from collections import Counter, defaultdict
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from pathshift.base.errors import InputError

DECOY = re.compile(r"rev_|DECOY_|XXX_|Rnd\d")
PROPHET = ("peptideprophet_result", "probability")
FILES = {
    "hela_tpp/mr208_845_13_iproph.pepXML.gz": ("interprophet_result", "probability"),
    "bsa/mr176-BSA100fmole_BA3_01_8168.d_tandem_pproph.pep.xml.gz": PROPHET,
    "pepxml/q02261.pep.xml.gz": PROPHET,
    "pepxml/PXD035029-34339_x00530_AH_AH006c_DDA_1_head.pepXML.gz": PROPHET,
    "pepxml/test.pep.xml.gz": PROPHET,
    "pepxml/msfragger.pepxml.gz": ("expect", "lower"),
    "pepxml/small.sample.pep.xml.gz": ("expect", "lower"),
    "pepxml/XTandem.pepXML.gz": ("expect", "lower"),
    "pepxml/Myrimatch.pepXML.gz": ("mvh", "higher"),
    "mzid/20110827_K1_A.mzid.gz": ("Scaffold:Peptide Probability", "probability"),
    "mzid/55merge_tandem.mzid.gz": ("X\\!Tandem:expect", "lower"),
    "mzid/MzID_PTMS.scored.mzid.gz": ("MS-GF:QValue", "q"),
    "protxml/sample.protxml.gz": (None, "q"),
    "protxml/test.prot.xml.gz": (None, "q"),
    "bsa/mr176-BSA100fmole_BA3_01_8168.d_tandem_pproph_protproph.prot.xml.gz": (None, "q"),
}


def pepxml_hits(root, score):
    for query in root.iterfind(".//{*}spectrum_query"):
        spectrum = query.get("spectrum").split(".")[0], int(query.get("start_scan"))
        for hit in query.iterfind(".//{*}search_hit[@hit_rank='1']"):
            proteins = {e.get("protein") for e in hit.iter() if e.get("protein")}
            for element in hit.iter():
                if element.tag.endswith(score) or element.get("name") == score:
                    value = element.get("probability") or element.get("value")
                    yield spectrum, hit.get("peptide"), proteins, Fraction(value)


def mzid_hits(root, score):
    by_id = {element.get("id"): element for element in root.iter()}
    for result in root.iterfind(".//{*}SpectrumIdentificationResult"):
        for item in result.iterfind("{*}SpectrumIdentificationItem[@rank='1']"):
            links = [by_id[e.get("peptideEvidence_ref")] for e in item if e.tag.endswith("Ref")]
            proteins = {by_id[link.get("dBSequence_ref")].get("accession") for link in links}
            peptide = by_id[item.get("peptide_ref")].findtext("{*}PeptideSequence")
            value = next(e.get("value") for e in item if e.get("name") == score)
            yield result.get("spectrumID"), peptide, proteins, Fraction(value)


def protxml_hits(root, _):
    groups = root.findall("{*}protein_group")
    errors = [1 - Fraction(group.get("probability")) for group in groups]
    fdr = {
        cut: sum(e for e in errors if e <= cut) / sum(e <= cut for e in errors) for cut in {*errors}
    }
    for group, error in zip(groups, errors, strict=True):
        evidence = {ion(p) for p in group.iterfind(".//*[@is_contributing_evidence='Y']")}
        for protein in group.iterfind("{*}protein"):
            members = [protein, *protein.iterfind("{*}indistinguishable_protein")]
            names = {member.get("protein_name") for member in members}
            for peptide in protein.iterfind("{*}peptide"):
                key = ion(peptide)
                for instance in range(int(peptide.get("n_instances")) if key in evidence else 0):
                    yield (key, instance), key[0], names, fdr[error]


def ion(peptide):
    sites = [
        (e.get("position"), e.get("mass")) for e in peptide.iterfind("*/{*}mod_aminoacid_mass")
    ]
    return *map(peptide.get, ("peptide_sequence", "charge", "calc_neutral_pep_mass")), *sites


def accepted_spectra(hits, rule, fdr):
    """Return `(peptides, target proteins)` for each spectrum within the FDR."""
    by_spectrum = defaultdict(list)
    for spectrum, peptide, proteins, value in hits:
        loss = {"probability": 1 - value, "higher": -value}.get(rule, value)
        by_spectrum[spectrum].append((loss, peptide.replace("I", "L"), proteins))
    spectra = []
    for rivals in by_spectrum.values():
        best = min(loss for loss, _, _ in rivals)
        tied = [rival for rival in rivals if rival[0] == best]
        targets = {p for _, _, proteins in tied for p in proteins if not DECOY.match(p)}
        spectra.append((best, frozenset(peptide for _, peptide, _ in tied), targets))
    for cut in sorted({loss for loss, _, _ in spectra}, reverse=True):
        listed = [spectrum for spectrum in spectra if spectrum[0] <= cut]
        kept = [(peptides, targets) for _, peptides, targets in listed if targets]
        if rule == "probability":
            passes = sum(loss for loss, _, _ in listed) <= fdr * len(listed)
        else:
            passes = cut <= fdr if rule == "q" else len(listed) - len(kept) <= fdr * len(kept)
        if passes:
            return kept
    return []


def razor_counts(spectra):
    peptides = defaultdict(set)
    for peptide, proteins in spectra:
        for protein in proteins:
            peptides[protein].add(peptide)
    times = Counter(peptide for peptide, _ in spectra)

    def claim(protein):
        own, isoform = peptides[protein], bool(re.search(r"-\d+\|", protein))
        return -len(own), -sum(times[p] for p in own), protein[:3] != "sp|", isoform, protein

    counts = Counter()
    for peptide, number in times.items():
        winner = min((p for p in peptides if peptide in peptides[p]), key=claim)
        group = frozenset(p for p in peptides if peptides[p] == peptides[winner])
        if not any(protein.startswith("CONTAM_") for protein in group):
            counts[group] += number
    return dict(counts)


@pytest.mark.parametrize("fdr", ["0.01", "0.3"])
@pytest.mark.parametrize("name", FILES)
def test_counts_equal_an_independent_tally(data, count, name, fdr):
    path = data / "proteomics" / name
    score, rule = FILES[name]
    read = mzid_hits if "mzid" in name else pepxml_hits if score else protxml_hits
    hits = read(ElementTree.fromstring(gzip.decompress(path.read_bytes())), score)
    expected = razor_counts(accepted_spectra(hits, rule, Fraction(fdr)))
    if expected:
        counts = count({"fdr": fdr}, run=path).values["run"]
        assert {frozenset(group.split(";")): n for group, n in counts.items()} == expected
    else:
        with pytest.raises(InputError, match=f"{path.name}.*nothing identified"):
            count({"fdr": fdr}, run=path)


def test_protxml_counts_equal_proteinprophets_own_totals(data, count):
    path = data / "proteomics/protxml/sample.protxml.gz"
    counts = count(run=path).values["run"]
    root = ElementTree.fromstring(gzip.decompress(path.read_bytes()))
    unshared = {
        protein.get("protein_name"): int(protein.get("total_number_peptides"))
        for protein in root.iterfind(".//{*}protein[@probability='1.0000']")
        if protein.find("{*}peptide[@is_nondegenerate_evidence='N']") is None
    }
    by_protein = {name: n for group, n in counts.items() for name in group.split(";")}
    assert len(unshared) > 30
    assert {name: by_protein[name] for name in unshared} == unshared
