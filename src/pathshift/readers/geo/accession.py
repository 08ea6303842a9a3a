"""The values of a downloaded accession: GEO's own, NCBI's RNA-seq counts, or from CEL files."""

import re
from collections.abc import Sequence
from pathlib import Path

from pathshift.base.errors import InputError, examples
from pathshift.config import StudySettings
from pathshift.io.files import read_bytes
from pathshift.io.manifest import Manifest
from pathshift.readers.geo.platforms import read_platform
from pathshift.readers.geo.records import Record, read_record
from pathshift.readers.geo.soft import Table
from pathshift.readers.microarrays import Method, read_arrays
from pathshift.readers.values.measurements import Measurements
from pathshift.readers.values.sample_names import match_names

CEL_NAME = re.compile(r"(GSM\d+)(\D.*)?\.CEL(\.gz)?", re.IGNORECASE)


def read_accession(
    manifest: Manifest, study: StudySettings, threads: int, listed: Sequence[str] = ()
) -> Measurements:
    """Read the files of a manifest, whose roles are record, platform, counts and arrays.

    `listed` holds the samples of the user's own sheet, if there is one.
    """
    record = read_record(manifest.paths("record")[0], study.platform)
    if folders := manifest.paths("arrays"):
        found = _read_raw(folders[0], record, study, threads, listed)
    elif counts := manifest.paths("counts"):
        found = read_counts(counts[0], record)
    else:
        found = record.measurements()
    found.source = manifest.source
    if platforms := manifest.paths("platform"):
        found.annotation = read_platform(platforms[0], record.platform)
    elif not (study.annotation or record.platform_table or record.is_sequencing):
        detail = f"no table of {record.platform} was found; set annotation to map its probes"
        found.qc.record("platforms", "warning", 1, detail)
    return found


def read_counts(path: Path, record: Record) -> Measurements:
    """Read NCBI's counts by Entrez id. They span a series' platforms, and may omit samples."""
    table = Table(path, memoryview(read_bytes(path)))
    columns = set(table.columns)
    names = [sample.name for sample in record.samples if sample.name in columns]
    if not (names and table.has_rows):
        raise InputError(
            path,
            f"has no counts for the samples on {record.platform}",
            "Give the submitter's own table as expression",
        )
    found = Measurements(
        str(path), table.numbers(names), "NCBI's RNA-seq counts", table.columns[0], scale="counts"
    )
    return record.describe(found, "not among NCBI's counts")


def sample_of_cel(name: str) -> str | None:
    """Return the sample that a file of a RAW archive belongs to, if it is a CEL file."""
    match = CEL_NAME.fullmatch(Path(name).name)
    return match[1].upper() if match else None


def _read_raw(
    folder: Path, record: Record, study: StudySettings, threads: int, listed: Sequence[str]
) -> Measurements:
    """Summarise the arrays together. Those left out are not read, so they sway no other."""
    assert study.layout, "the config refuses raw without a layout"
    names = [sample.name for sample in record.samples]
    used = set(match_names(listed or names, names).values())
    used -= set(match_names(study.exclude, names).values())
    files: dict[str, Path] = {}
    for path in sorted(folder.rglob("*")):
        sample = sample_of_cel(path.name)
        if sample and sample in used and files.setdefault(sample, path) != path:
            raise InputError(
                folder,
                f"{sample} has several CEL files ({examples([files[sample].name, path.name])})",
                "Exclude it, or name the files to use in a sample sheet's file column",
            )
    ordered = {name: files[name] for name in names if name in files}
    if not ordered:
        raise InputError(
            folder,
            "holds no CEL file to use",
            "Check the sample sheet and exclude, or download it again",
        )
    method: Method = "gcrma" if study.normalize == "gcrma" else "rma"
    found = read_arrays(ordered, study.layout, method, threads)
    found.unread = [name for name in names if name not in used]
    return record.describe(found, "no CEL file")
