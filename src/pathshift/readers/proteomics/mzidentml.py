"""Read mzIdentML, whose matches refer back to lists of proteins, peptides and their links."""

from collections.abc import Iterator
from pathlib import Path

from pathshift.base.errors import InputError
from pathshift.io.files import head
from pathshift.io.safe_xml import local_name
from pathshift.readers.proteomics.formats import Element, required, stream
from pathshift.readers.proteomics.scores import Hit

Evidence = dict[str, tuple[str, str | None]]
"""By id: a peptide's sequence, and its protein unless that is a decoy."""

RECORDS = (
    "DBSequence",
    "Peptide",
    "PeptideEvidence",
    "SpectrumIdentificationResult",
    "ProteinAmbiguityGroup",  # unused, but named so that it is freed
)


def read_mzidentml(path: Path) -> Iterator[Hit]:
    """Yield the first-ranked matches of every spectrum.

    `passThreshold` is ignored: many programs set it to one value for all matches.
    """
    if b"psidev.info/psi/pi/mzIdentML/1.0" in head(path, 16_384):
        raise InputError(path, "is mzIdentML 1.0, which is obsolete", "Export it as 1.1 or later")
    accessions: dict[str, str] = {}
    sequences: dict[str, str] = {}
    evidence: Evidence = {}
    try:
        for record in stream(path, *RECORDS):
            match local_name(record):
                case "DBSequence":
                    accessions[required(record, "id")] = required(record, "accession")
                case "Peptide":
                    sequences[required(record, "id")] = record.findtext("{*}PeptideSequence") or ""
                case "PeptideEvidence":
                    decoy = record.get("isDecoy") in ("true", "1")
                    evidence[required(record, "id")] = (
                        sequences[required(record, "peptide_ref")],
                        None if decoy else accessions[required(record, "dBSequence_ref")],
                    )
                case "SpectrumIdentificationResult":
                    yield from _hits(record, path, evidence)
    except KeyError as error:
        raise ValueError(f"it refers to {error}, which it does not define") from error


def _hits(result: Element, path: Path, evidence: Evidence) -> Iterator[Hit]:
    spectrum = f"{path.name} {result.get('spectraData_ref')} {required(result, 'spectrumID')}"
    for item in result.iterchildren("{*}SpectrumIdentificationItem"):
        references = item.iterchildren("{*}PeptideEvidenceRef")
        links = [evidence[required(link, "peptideEvidence_ref")] for link in references]
        if not links or int(item.get("rank", "1")) > 1:
            continue
        scores = {
            score.get("name", "").replace("\\", ""): score.get("value", "")  # as in X\!Tandem
            for score in item.iterchildren("{*}cvParam", "{*}userParam")
        }
        yield Hit(spectrum, links[0][0], [protein for _, protein in links if protein], scores)
