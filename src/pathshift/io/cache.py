"""The user's cache of what is slow to make and the same in every project.

An entry is a zip file, named after all that decided it, and holds only data. A damaged one fails
its checksums and is made again; one that cannot be written is done without.
"""

import hashlib
import json
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from pathshift.base.location import user_cache


def load(key: object, names: Sequence[str]) -> list[bytes] | None:
    """Return these parts of an entry, if it is there and whole."""
    damage = OSError, BadZipFile, KeyError, EOFError, RuntimeError, ValueError, zlib.error
    with suppress(*damage), ZipFile(path := _path(key)) as entry:
        if entry.comment.decode() == path.stem:
            return [entry.read(name) for name in names]
    return None


def save(key: object, parts: Mapping[str, bytes]) -> None:
    """Make an entry, which others see only once it is whole."""
    path = _path(key)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as folder:
            with ZipFile(draft := Path(folder, path.name), "w") as entry:
                entry.comment = path.stem.encode()
                for name, content in parts.items():
                    entry.writestr(name, content)
            draft.replace(path)


def restore(key: object, files: Sequence[Path]) -> bool:
    """Write these files from an entry, and say whether there was one."""
    if contents := load(key, [file.name for file in files]):
        for file, content in zip(files, contents, strict=True):
            file.write_bytes(content)
    return bool(contents)


def store(key: object, files: Sequence[Path]) -> None:
    """Make an entry of these files."""
    save(key, {file.name: file.read_bytes() for file in files})


def _path(key: object) -> Path:
    name = hashlib.sha256(json.dumps(key, default=str).encode()).hexdigest()[:32]
    return user_cache() / "references" / f"{name}.zip"
