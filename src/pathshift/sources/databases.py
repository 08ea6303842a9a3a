"""Where each pathway database keeps its files."""

import re
from contextlib import suppress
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
from pathshift.sources.kegg import download_kegg

ARCHIVE = r"\.(zip|tgz|tar\.gz)"
COLLECTRI_RECORD = "8192729"


def download_database(
    database: str, organism: Organism, release: str | None, downloader: Downloader
) -> Manifest:
    """Get a database's files, of the current release by default. Their role is `pathways`."""
    download = {
        "collectri": _download_collectri,
        "kegg": download_kegg,
        "panther": _download_panther,
        "reactome": _download_reactome,
        "wikipathways": _download_wikipathways,
    }[database]
    try:
        return download(organism, release, downloader)
    except NotFoundError as error:
        wanted = f"release {release}" if release else "its current release"
        raise NotFoundError(
            error.source,
            f"{database} has no such file in {wanted}",
            "Check `release` and downloads.mirrors, or give the files as `path`",
        ) from None


def _download_collectri(organism: Organism, _: str | None, downloader: Downloader) -> Manifest:
    """The authors' table on Zenodo, whose records never change."""
    if organism.name != "human":
        raise InputError("collectri", f"has no {organism.name} regulons", "Give a table as `path`")
    name = "CollecTRI_regulons.csv"
    file = downloader.fetch(
        f"{downloader.mirrors.collectri}/{COLLECTRI_RECORD}/files/{name}?download=1",
        f"collectri/{COLLECTRI_RECORD}/{name}",
        role="pathways",
        check=lambda path: read_table(path, required=["target"]),
    )
    return Manifest(source="collectri", release=f"zenodo.{COLLECTRI_RECORD}", files=[file])


def _download_panther(_: Organism, release: str | None, downloader: Downloader) -> Manifest:
    """The maps and the association table serve all organisms."""
    base = downloader.mirrors.panther

    def find(folder: str, pattern: str) -> list[str]:
        names = downloader.listing(f"{base}/{folder}", f"panther/{folder}/listing.txt")
        return [f"{folder}/{name}" for name in names if re.fullmatch(pattern, name)]

    def fetch(path: str) -> Download:
        return downloader.fetch(f"{base}/{quote(path)}", f"panther/{path}", role="pathways")

    folder = release or "current_release"
    table = _last(
        find(folder, r"SequenceAssociationPathway[\d.]+txt(\.gz)?"), base, folder, "table"
    )
    version = table.rpartition("Pathway")[2].partition(".txt")[0]
    # A release such as 3.6.8 may renew only the table, and leave the maps in 3.6.
    pattern = rf"(CD|SBML)[\w.]*?({ARCHIVE})?"
    found = find(folder, pattern) or find(".".join(version.split(".")[:2]), pattern)
    maps = _last([path for path in found if "/CD" in path] or found, base, folder, "maps")
    paths = [maps] if re.search(f"{ARCHIVE}$", maps) else find(maps, r".*\.xml")
    files = [fetch(path) for path in progress([table, *paths], len(paths) + 1, "PANTHER maps")]
    return Manifest(source="panther", release=version, files=files)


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
    """A release is named by its date, such as 20240110."""
    base, folder = (
        downloader.mirrors.wikipathways,
        f"{(release or 'current').replace('-', '')}/gpml",
    )
    pattern = rf"wikipathways-\d{{8}}-gpml-{organism.scientific_name.replace(' ', '_')}\.zip"
    names = downloader.listing(f"{base}/{folder}", f"wikipathways/{folder}/listing.txt")
    found = [name for name in names if re.fullmatch(pattern, name)]
    name = _last(found, base, folder, f"{organism.name} pathways")
    file = downloader.fetch(f"{base}/{folder}/{name}", f"wikipathways/{name}", role="pathways")
    return Manifest(source="wikipathways", release=name.split("-")[1], files=[file])


def _last(names: list[str], base: str, folder: str, what: str) -> str:
    """Return the name with the highest version."""
    if not names:
        raise InputError(
            public(f"{base}/{folder}"),
            f"the folder lists no {what}",
            "Choose another `release`, or give the files as `path`",
        )
    return max(names, key=lambda name: [int(number) for number in re.findall(r"\d+", name)])
