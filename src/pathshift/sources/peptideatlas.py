"""PeptideAtlas's repository: one folder for each PAe sample, of archives named by their date."""

import re
from pathlib import Path

from pathshift.base.errors import InputError
from pathshift.io.archives import unpack
from pathshift.io.files import sha256
from pathshift.io.manifest import Manifest
from pathshift.readers.proteomics.formats import format_of
from pathshift.sources.download import Downloader, NotFoundError

ACCESSION = re.compile(r"PAe(\d{6})", re.IGNORECASE)
ARCHIVE = re.compile(
    r"PAe\d+_(?P<content>Search_Results|prot|mzML|mzXML)(?:_(?P<batch>\d+))?_(?P<time>\d+)\.tar\.gz"
)
CONTENTS = ("mzXML", "mzML", "prot", "Search_Results")  # the most useful last
XML_NAME = re.compile(r"(xml|mzml|mzid)(\.gz)?$", re.IGNORECASE)


def download_peptideatlas(accession: str, downloader: Downloader) -> Manifest:
    """Get one sample's search results, or else its spectra, as files of the role "results"."""
    number = ACCESSION.fullmatch(accession.strip())
    if not number:
        raise InputError(accession, "is not a PeptideAtlas accession", "Write it like PAe001446")
    accession = f"PAe{number[1]}"
    url, folder = f"{downloader.mirrors.peptideatlas}/{accession}", f"peptideatlas/{accession}"
    try:
        names = downloader.listing(f"{url}/", f"{folder}/listing.txt")
    except NotFoundError:
        raise InputError(accession, "is not in PeptideAtlas", "Check the accession") from None
    for name in rank_archives(names):
        archive = downloader.fetch(f"{url}/{name}", f"{folder}/{name}", role="archive")
        unpacked = archive.path.with_name(name.removesuffix(".tar.gz"))
        if results := _choose_files(unpack(archive.path, unpacked, XML_NAME.search)):
            files = [
                archive.model_copy(update={"role": "results", "path": path, "sha256": sha256(path)})
                for path in results
            ]
            return Manifest(source=accession, release=unpacked.name, files=[archive, *files])
    downloader.forget(f"{folder}/listing.txt")
    cause = "has no archive of pepXML, protXML, mzML or mzXML files"
    raise InputError(
        accession, cause, "Search its raw data yourself, and give the result as `file`"
    )


def rank_archives(names: list[str]) -> list[str]:
    """Order a folder's archives: the highest search batch first, and unsearched spectra last.

    Within a batch, the matches come before the protein summary, and a newer copy before an older.
    """
    archives = [parts for name in names if (parts := ARCHIVE.fullmatch(name))]
    archives.sort(
        key=lambda a: (int(a["batch"] or 0), CONTENTS.index(a["content"]), int(a["time"]))
    )
    return [archive[0] for archive in reversed(archives)]


def _choose_files(paths: list[Path]) -> list[Path]:
    """Take the files of one format, since an archive holds the same spectra in several."""
    formats = {path: format_of(path) for path in paths}
    for wanted in ("pepXML", "mzIdentML", "protXML", "mzML", "mzXML"):
        if files := [path for path in paths if formats[path] == wanted]:
            if wanted == "protXML":  # each summarises the whole sample
                return [max(files, key=lambda path: path.stat().st_size)]
            return files
    return []
