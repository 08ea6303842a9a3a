"""The files in the folders and archives that a collection names."""

import zipfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import mkdtemp

from pathshift.base.errors import InputError
from pathshift.io.archives import is_archive, unpack
from pathshift.readers.pathways.reading import Reading

MAX_DEPTH = 2
"""How deep archives may lie in one another."""


def find_files(path: Path, label: str, scratch: Path, depth: int = 0) -> Iterator[Reading]:
    """Yield each file under `path` in order of name, unpacking archives into `scratch`."""
    if path.is_dir():
        for file in sorted(path.rglob("*")):
            inner = file.relative_to(path)
            if not (
                file.is_dir() or any(p.startswith((".", "~$", "__MACOSX")) for p in inner.parts)
            ):
                yield from find_files(file, f"{label}/{inner}", scratch, depth)
    elif is_archive(path) and not _is_document(path):
        if depth == MAX_DEPTH:
            raise InputError(label, "is an archive inside archives", "Unpack it first")
        folder = Path(mkdtemp(dir=scratch))
        unpack(path, folder)
        yield from find_files(folder, label, scratch, depth + 1)
    else:
        yield Reading(path, label)


def _is_document(path: Path) -> bool:
    """Workbooks and other office files are zip archives too."""
    try:
        with zipfile.ZipFile(path) as archive:
            return bool({"[Content_Types].xml", "mimetype"}.intersection(archive.namelist()))
    except zipfile.BadZipFile:
        return False
