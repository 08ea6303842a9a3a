"""Where each pathway database keeps its files."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import quote

from pathshift.base.errors import InputError
from pathshift.base.organisms import Organism
from pathshift.base.progress import progress
from pathshift.config.sources import public
from pathshift.io.archives import unpack
from pathshift.io.files import head
from pathshift.io.manifest import Download, Manifest
from pathshift.io.tables import read_table
from pathshift.sources.download import Downloader, NotFoundError
from pathshift.sources.failures import ForbiddenError
from pathshift.sources.kegg import download_kegg

ARCHIVE = r"\.(zip|tgz|tar\.gz)"
PANTHER_MAP_RELEASES = ("3.6", "3.4")
"""Known to have CellDesigner maps, for a server that does not list its releases."""
COLLECTRI_RECORD = "8192729"
MSIGDB_RELEASE = "2024.1"


def download_database(
    database: str, organism: Organism, release: str | None, downloader: Downloader
) -> Manifest:
    """Get a database's files, of the current release by default. Their role is `pathways`."""
    download = {
        "collectri": _download_collectri,
        "hallmark": _download_hallmark,
        "kegg": download_kegg,
        "panther": _download_panther,
        "progeny": _download_progeny,
        "reactome": _download_reactome,
        "wikipathways": _download_wikipathways,
    }[database]
    try:
        return download(organism, release, downloader)
    except NotFoundError as error:
        wanted = f"release {release}" if release else "its current release"
        remedy = "Check `release` and downloads.mirrors, or give the files as `path`"
        if release and database == "wikipathways":
            remedy = (
                "It serves only the last twelve months' releases: choose one of those, or get"
                " this one's GPML archive from Zenodo and give it as `path`"
            )
        cause = f"{database} has no such file in {wanted}"
        raise NotFoundError(error.source, cause, remedy) from None


def _download_collectri(organism: Organism, _: str | None, downloader: Downloader) -> Manifest:
    """The authors' table on Zenodo, whose records never change."""
    if organism.name != "human":
        raise InputError("collectri", f"has no {organism.name} regulons", "Give a table as `path`")
    name = "CollecTRI_regulons.csv"
    file = downloader.fetch(
        f"{downloader.mirrors.collectri}/{COLLECTRI_RECORD}/files/{name}?download=1",
        f"collectri/{COLLECTRI_RECORD}/{name}",
        role="pathways",
        check=lambda path: _require_rows(path, "target"),
    )
    return Manifest(source="collectri", release=f"zenodo.{COLLECTRI_RECORD}", files=[file])


def _download_progeny(_: Organism, __: str | None, downloader: Downloader) -> Manifest:
    """The whole human model, as OmniPath serves it."""
    file = downloader.fetch(
        f"{downloader.mirrors.omnipath}/annotations?resources=PROGENy&format=tsv",
        "progeny/annotations.tsv",
        role="pathways",
        check=lambda path: _require_rows(path, "genesymbol", "label", "value", "record_id"),
    )
    return Manifest(source="progeny", release=None, files=[file])


def _require_rows(path: Path, *columns: str) -> None:
    if read_table(path, required=columns).empty:
        raise InputError(path, "has a header and no rows", "Try again later")


def _download_hallmark(organism: Organism, release: str | None, downloader: Downloader) -> Manifest:
    """MSigDB has an edition for human and one for mouse, each with its own Entrez ids."""
    category, species = ("mh", "Mm") if organism.name == "mouse" else ("h", "Hs")
    release = (release or MSIGDB_RELEASE).removesuffix(f".{species}")
    release += f".{species}" if re.match(r"\d{4}", release) else ""
    name = f"{release}/{category}.all.v{release}.entrez.gmt"

    def check(path: Path) -> None:
        if not head(path, 9).startswith(b"HALLMARK_"):
            raise InputError(path, "is no GMT of Hallmark sets", "Check downloads.mirrors")

    url = f"{downloader.mirrors.msigdb}/{name}"
    file = downloader.fetch(url, f"hallmark/{name}", role="pathways", check=check)
    return Manifest(source="hallmark", release=release, files=[file])


def _download_panther(_: Organism, release: str | None, downloader: Downloader) -> Manifest:
    """The maps and the association table serve all organisms."""
    base = downloader.mirrors.panther

    def find(folder: str, pattern: str) -> list[str]:
        names = downloader.listing(f"{base}/{folder}", f"panther/{folder}/listing.txt")
        return [f"{folder}/{name}" for name in names if re.fullmatch(pattern, name)]

    def fetch(path: str) -> Download:
        return downloader.fetch(f"{base}/{quote(path)}", f"panther/{path}", role="pathways")

    def newest(what: str, pattern: str, version: str | None) -> str:
        """Look in the release, and then in earlier ones, since each renews only some files."""
        found = find(folder, pattern)
        earlier = _earlier_panther_releases(version, downloader)
        while not found and (other := next(earlier, None)):
            if downloader.has(f"panther/{other}/listing.txt") or not downloader.offline:
                with suppress(NotFoundError):
                    found = find(other, pattern)
        return _last([path for path in found if "/CD" in path] or found, base, folder, what)

    folder = release or "current_release"
    table = newest("table", r"SequenceAssociationPathway[\d.]+txt(\.gz)?", release)
    version = table.rpartition("Pathway")[2].partition(".txt")[0]
    maps = newest("CellDesigner maps", rf"(CD|SBML)[\w.]*?({ARCHIVE})?", version)
    paths = [maps] if re.search(f"{ARCHIVE}$", maps) else find(maps, r".*\.xml")
    files = [fetch(path) for path in progress([table, *paths], len(paths) + 1, "PANTHER maps")]
    return Manifest(source="panther", release=version, files=files)


def _earlier_panther_releases(version: str | None, downloader: Downloader) -> Iterator[str]:
    """Yield 3.6 for 3.6.8, and then every release up to `version`, the newest first."""
    if version:
        yield ".".join(version.split(".")[:2])
    names = set(PANTHER_MAP_RELEASES)
    if downloader.has("panther/listing.txt") or not downloader.offline:
        with suppress(NotFoundError, ForbiddenError):
            names.update(downloader.listing(downloader.mirrors.panther, "panther/listing.txt"))
    for name in sorted(sorted(names), key=_version, reverse=True):
        if re.fullmatch(r"\d[\d.]*", name) and (not version or _version(name) <= _version(version)):
            yield name


def _download_reactome(organism: Organism, release: str | None, downloader: Downloader) -> Manifest:
    """Pathways are picked from all species' archive, unless there is a smaller one of human's."""
    base = downloader.mirrors.reactome_releases if release else downloader.mirrors.reactome
    human, everything = (
        f"{release or 'current'}/{name}.3.1.sbml.tgz" for name in ("homo_sapiens", "all_species")
    )
    archive = None
    if organism.name == "human" and (
        downloader.has(f"reactome/{human}") or not downloader.has(f"reactome/{everything}")
    ):
        with suppress(NotFoundError):
            archive = downloader.fetch(f"{base}/{human}", f"reactome/{human}")
    archive = archive or downloader.fetch(f"{base}/{everything}", f"reactome/{everything}")
    prefix = f"R-{organism.kegg.upper()}-"
    folder = archive.path.with_name(f"{organism.name}-{archive.sha256[:12]}")
    files = unpack(archive.path, folder, keep=lambda member: prefix in member)
    if not files:
        raise InputError(archive.path, f"has no {organism.name} pathway", "Use another database")
    version = re.search(rb"Reactome version (\d+)", head(files[-1], 4096))
    return Manifest(
        source="reactome",
        release=version[1].decode() if version else release,
        files=[archive.model_copy(update={"role": "pathways", "path": folder})],
    )


def _download_wikipathways(
    organism: Organism, release: str | None, downloader: Downloader
) -> Manifest:
    """A release is named by its date, as YYYYMMDD. One in the cache outlives the server's."""
    base, date = downloader.mirrors.wikipathways, (release or "current").replace("-", "")
    ending = f"-gpml-{organism.scientific_name.replace(' ', '_')}.zip"
    name, folder = f"wikipathways-{date}{ending}", f"{date}/gpml"
    if not downloader.has(f"wikipathways/{name}"):
        names = downloader.listing(f"{base}/{folder}", f"wikipathways/{folder}/listing.txt")
        found = [name for name in names if re.fullmatch(rf"wikipathways-\d{{8}}{ending}", name)]
        name = _last(found, base, folder, f"{organism.name} pathways")
    date = name.split("-")[1]
    fetch = partial(downloader.fetch, name=f"wikipathways/{name}", role="pathways")
    try:
        file = fetch(f"{base}/{folder}/{name}")
    except NotFoundError:  # The cached listing is of a release that is no longer the current one.
        file = fetch(f"{base}/{date}/gpml/{name}")
    return Manifest(source="wikipathways", release=date, files=[file])


def _last(names: list[str], base: str, folder: str, what: str) -> str:
    """Return the name with the highest version."""
    if not names:
        raise InputError(
            public(f"{base}/{folder}"),
            f"the folder lists no {what}",
            "Choose another `release`, or give the files as `path`",
        )
    return max(names, key=_version)


def _version(name: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", name)]
