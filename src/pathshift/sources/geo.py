"""Where GEO keeps its files, and which of them an accession implies."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pathshift.base.errors import InputError
from pathshift.config.sources import public
from pathshift.io.archives import unpack
from pathshift.io.manifest import Download, Manifest
from pathshift.readers.geo.accession import read_counts, sample_of_cel
from pathshift.readers.geo.platforms import platform_tables
from pathshift.readers.geo.records import Record, read_record, read_samples
from pathshift.readers.geo.soft import platform_error, read_entities
from pathshift.sources.download import BadReplyError, Downloader, NotFoundError

TREES = {"GDS": "datasets", "GSE": "series", "GPL": "platforms"}
GENOMES = {"Homo sapiens": "GRCh38.p13", "Mus musculus": "GRCm39"}
"""What NCBI counts RNA-seq reads against. Mouse counts are announced, so they are asked for."""


class Place(NamedTuple):
    """A file's address, and its name in the cache."""

    url: str
    name: str


def download_geo(
    accession: str, *, platform: str | None, raw: bool, annotate: bool, downloader: Downloader
) -> Manifest:
    """Get a data set or a series, and whatever else is needed to read it.

    Args:
        accession: GDS... or GSE...
        platform: Which platform to take from a series that has several.
        raw: Get the series' CEL files.
        annotate: Get the platform's table, if GEO has one.
        downloader: The cache and the mirrors.

    Returns:
        The file with the role `record`, and those with `arrays`, `counts` or `platform`.
    """
    described = _get_record(accession, platform, downloader)
    record = read_record(described.path, platform)
    files = [described]
    if raw:
        files.append(_get_arrays(accession, record, downloader))
    elif not record.has_values:
        files.append(_get_counts(accession, record, downloader))
    needs_table = annotate and not (record.is_sequencing or record.platform_table)
    if needs_table and (table := _get_platform(accession, record.platform, downloader)):
        files.append(table)
    return Manifest(source=accession, files=files)


def _in_tree(downloader: Downloader, accession: str, folder: str, file: str) -> Place:
    """Locate a file in GEO's tree, where GSE781 is under GSEnnn and GSE4107 under GSE4nnn."""
    prefix, number = accession[:3], accession[3:]
    branch = f"{TREES[prefix]}/{prefix}{number[:-3]}nnn/{accession}/{folder}"
    return Place(f"{downloader.mirrors.geo}/{branch}/{file}", f"geo/{accession}/{file}")


def _family(downloader: Downloader, series: str) -> Place:
    return _in_tree(downloader, series, "soft", f"{series}_family.soft.gz")


def _get_first(
    downloader: Downloader, places: list[Place], role: str, check: Callable[[Path], object]
) -> Download | None:
    """Get the first of several files that exists. One in the cache goes before any request."""
    for url, name in [place for place in places if downloader.has(place.name)] or places:
        with suppress(NotFoundError):
            return downloader.fetch(url, name, role=role, check=check)
    return None


def _get_record(accession: str, platform: str | None, downloader: Downloader) -> Download:
    """Get the file that describes the samples. A series' family file is large, so it comes last."""
    if accession.startswith("GDS"):
        folder, files = "soft", [f"{accession}.soft.gz", f"{accession}_full.soft.gz"]
    else:
        stems = [f"{accession}-{platform}", accession] if platform else [accession]
        folder, files = "matrix", [f"{stem}_series_matrix.txt.gz" for stem in stems]
    places = [_in_tree(downloader, accession, folder, file) for file in files]
    family = _family(downloader, accession)
    if downloader.has(family.name):
        places.append(family)
    found = _get_first(downloader, places, "record", read_samples)
    if not found and accession.startswith("GSE"):
        _refuse_other_platforms(accession, platform, downloader)
        found = _get_first(downloader, [family], "record", read_samples)
    if not found:
        raise NotFoundError(
            accession,
            f"GEO has no such accession (tried {public(places[0].url)})",
            "Check its number, and that it is public",
        )
    return found


def _refuse_other_platforms(series: str, platform: str | None, downloader: Downloader) -> None:
    """Ask for a platform if the series has a matrix for each, rather than get the large family."""
    url, name = _in_tree(downloader, series, "matrix", "")
    with suppress(NotFoundError):
        listing = "\n".join(downloader.listing(url, f"{name}matrices.txt"))
        downloader.forget(f"{name}matrices.txt")  # it serves only this message
        present = re.findall(r"-(GPL\d+)_series_matrix\.txt\.gz$", listing, re.MULTILINE)
        if present and platform not in present:
            raise platform_error(series, present, platform)


def _get_platform(accession: str, platform: str, downloader: Downloader) -> Download | None:
    """Prefer NCBI's own annotation, which only the common platforms have, to the submitter's."""
    query = f"query/acc.cgi?targ=self&acc={platform}&form=text&view=full"
    if not re.fullmatch(r"GPL\d+", platform):
        return None
    places = [
        _in_tree(downloader, platform, "annot", f"{platform}.annot.gz"),
        Place(f"{downloader.mirrors.geo_web}/{query}", f"geo/{platform}/{platform}.soft"),
    ]
    if accession.startswith("GSE"):
        places.append(_family(downloader, accession))

    failure = None
    cached = [place for place in places if downloader.has(place.name)]
    others = [] if cached and downloader.offline else [p for p in places if p not in cached]
    for url, name in cached + others:
        try:
            file = downloader.fetch(url, name, role="platform", check=_check_platform)
            if platform_tables(read_entities(file.path)).keys() & {platform, ""}:
                return file
        except NotFoundError:
            continue
        except InputError as error:  # a captcha, a refusal, or a file that is too large to read
            failure = error
    if failure and accession.startswith("GSE"):  # A data set names its probes' genes itself.
        remedy = f"{failure.remedy}. Or give the table of {platform} as the study's annotation"
        raise InputError(failure.source, failure.cause, remedy)
    return None


def _check_platform(path: Path) -> None:
    if not any(entity.kind in ("platform", "annotation") for entity in read_entities(path)):
        raise InputError(path, "the reply describes no platform", "Try later")


def _get_counts(series: str, record: Record, downloader: Downloader) -> Download:
    genome = GENOMES.get(record.organism or "")
    file = f"{series}_raw_counts_{genome}_NCBI.tsv.gz"
    query = f"download/?type=rnaseq_counts&acc={series}&format=file&file={file}"
    remedy = "Give a table from its supplementary files as expression, with a sample sheet"
    if not record.is_sequencing:
        missing = "it is not RNA-seq (for Affymetrix arrays, try raw: true)"
    elif not genome:
        missing = f"NCBI has no RNA-seq counts for {record.organism or 'a mix of organisms'}"
    else:
        try:
            return downloader.fetch(
                f"{downloader.mirrors.geo_web}/{query}",
                f"geo/{series}/{file}",
                role="counts",
                check=lambda path: read_counts(path, record),
            )
        except (NotFoundError, BadReplyError) as error:
            missing = f"NCBI's RNA-seq counts are missing ({file}: {error.cause})"
            if record.organism != "Homo sapiens":
                missing += "; NCBI seems to have published them only for human"
            elif isinstance(error, BadReplyError):
                remedy = f"Try later, in case that was a captcha. {remedy}"
    raise InputError(series, f"GEO holds no values for it, and {missing}", remedy)


def _get_arrays(series: str, record: Record, downloader: Downloader) -> Download:
    url, name = _in_tree(downloader, series, "suppl", f"{series}_RAW.tar")
    remedy = "Remove raw, to use the submitter's values"
    try:
        archive = downloader.fetch(url, name, role="arrays")
    except NotFoundError:
        raise NotFoundError(series, f"GEO has no {series}_RAW.tar", remedy) from None
    samples = {sample.name for sample in record.samples}
    folder = archive.path.with_name(
        f"{record.platform if record.platform.isalnum() else 'all'}_CEL"
    )
    if not unpack(archive.path, folder, keep=lambda member: sample_of_cel(member) in samples):
        raise InputError(
            archive.path, f"holds no CEL file of a sample on {record.platform}", remedy
        )
    return archive.model_copy(update={"path": folder})
