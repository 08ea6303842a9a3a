"""The files and accessions that a sample sheet names in place of one expression table."""

import re
from pathlib import Path
from typing import NamedTuple

from pathshift.base.errors import InputError, examples
from pathshift.config import StudySettings


class SheetSources(NamedTuple):
    """Each entry as the sheet spells it. `spectra` are those that need a job of their own."""

    files: dict[str, Path]
    accessions: list[str]
    spectra: list[str]


def sheet_sources(study: StudySettings) -> SheetSources:
    """Read a study's sample sheet, if that is where its data are named."""
    if study.expression or study.accession or not study.samples:
        return SheetSources({}, [], [])
    # Imported here, since most runs can plan their jobs without waiting for pandas.
    from pathshift.readers.proteomics.formats import holds_spectra
    from pathshift.readers.study.selection import without_excluded
    from pathshift.readers.values.samples import locate, read_samples

    sheet = read_samples(study.samples, study.sample_column)
    rows = without_excluded(sheet, study.exclude).to_dict("records")
    files = {row["file"]: locate(row["file"], study.samples) for row in rows if row.get("file")}
    accessions = [row["accession"] for row in rows if row.get("accession") and not row.get("file")]
    if wrong := [entry for entry in accessions if not re.fullmatch(r"(?i)PAe\d{6}", entry)]:
        raise InputError(
            study.samples,
            f"its accession column holds {examples(wrong)}",
            "Give PeptideAtlas accessions such as PAe001446; a GEO accession belongs in the config",
        )
    spectra = [entry for entry, path in files.items() if holds_spectra(path)]
    return SheetSources(files, accessions, spectra + accessions)
