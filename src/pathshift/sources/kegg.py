"""KEGG's maps, one request each, within its limit of three requests a second."""

import re
from functools import partial
from pathlib import Path

from pathshift.base.errors import InputError
from pathshift.base.organisms import Organism
from pathshift.base.progress import progress
from pathshift.io.files import read_text, sha256
from pathshift.io.manifest import Download, Manifest
from pathshift.readers.pathways import markup
from pathshift.sources.download import Downloader, NotFoundError

INTERVAL_SECONDS = 0.35


def download_kegg(organism: Organism, release: str | None, downloader: Downloader) -> Manifest:
    """Get every map of an organism. After a break, only the maps still lacking are asked for."""
    base, fetch = downloader.mirrors.kegg, partial(downloader.fetch, interval=INTERVAL_SECONDS)
    info = []
    if release or not downloader.has(f"kegg/unnumbered/{organism.kegg}/list.txt"):
        pinned = None if _was_current(release, organism, downloader) else release
        name, check = f"kegg/{pinned or 'current'}/info.txt", partial(_check_release, release)
        try:
            info.append(fetch(f"{base}/info/kegg", name, check=check))
        except NotFoundError:  # a mirror may hold only the maps
            if release:
                raise
    current = (_release(info[0].path) or info[0].date) if info else None
    folder = f"kegg/{current or 'unnumbered'}/{organism.kegg}"
    listing = fetch(
        f"{base}/list/pathway/{organism.kegg}",
        f"{folder}/list.txt",
        check=partial(_map_ids, organism),
    )
    ids = _map_ids(organism, listing.path)
    maps = [
        _download_map(f"{base}/get/{id}/kgml", f"{folder}/{id}", listing, downloader)
        for id in progress(ids, len(ids), "KEGG maps (for academic use)")
    ]
    return Manifest(source="kegg", release=current or listing.date, files=[*info, listing, *maps])


def _was_current(release: str | None, organism: Organism, downloader: Downloader) -> bool:
    """Tell whether the cache got this release as the current one, which a date soon stops being."""
    info = "kegg/current/info.txt"
    cached = _release(downloader.directory / info) if downloader.has(info) else None
    return _is_named(cached, release) and downloader.has(f"kegg/{cached}/{organism.kegg}/list.txt")


def _is_named(release: str | None, wanted: str | None) -> bool:
    """Accept 112 and 112.0+ for 112.0, and a date with or without its dashes."""
    name = (wanted or "").rstrip("+").replace("-", "")
    return bool(release and release.replace("-", "") in (name, f"{name}.0"))


def _download_map(url: str, name: str, listing: Download, downloader: Downloader) -> Download:
    """Where KEGG lists a map and has no KGML, a note takes its place and reaches the QC."""
    note = downloader.directory / f"{name}-has-no-KGML.txt"
    if not note.exists():
        try:
            return downloader.fetch(
                url, f"{name}.xml", role="pathways", interval=INTERVAL_SECONDS, check=markup.parse
            )
        except NotFoundError:
            note.write_text("KEGG lists this map, and has no KGML file for it.\n")
    return listing.model_copy(update={"role": "pathways", "path": note, "sha256": sha256(note)})


def _release(info: Path) -> str | None:
    """Return the release's number, or else the first date that KEGG gives for its data."""
    text = read_text(info)
    match = re.search(r"Release (\d+\.\d+)", text) or re.search(r"(\d{4}[/-]\d\d[/-]\d\d)", text)
    return match[1].replace("/", "-") if match else None


def _check_release(wanted: str | None, info: Path) -> None:
    current = _release(info)
    if wanted and not _is_named(current, wanted):
        raise InputError(
            info,
            f"KEGG serves only its current release ({current or 'unnumbered'}), not {wanted}",
            "Remove `release`, or give that release's files as `path`",
        )


def _map_ids(organism: Organism, listing: Path) -> list[str]:
    ids = re.findall(rf"^(?:path:)?({organism.kegg}\d{{5}})\b", read_text(listing), re.MULTILINE)
    if not ids:
        raise InputError(listing, "the reply lists no pathway", "Check downloads.mirrors.kegg")
    return sorted(set(ids))
