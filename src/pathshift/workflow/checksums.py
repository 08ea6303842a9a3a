"""Checksums of the user's files and of the code, cheap enough to take on every run."""

import hashlib
import json
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path
from tempfile import NamedTemporaryFile

from pathshift.base.location import CURATED, ROOT
from pathshift.io.files import read_json, sha256
from pathshift.workflow.location import STATE

_PACKAGE = Path(__file__).parents[1]
_MEMO = STATE / "checksums.json"
_SETTLED_SECONDS = 2

_SHARED = ("base", "config", "io", "stats", "model", "workflow", "steps")
STAGES = {
    "example": ("evaluation/simulation/example.py",),
    "reading": ("readers", "preparation"),
    "analysis": ("methods", "analysis.py"),
    "report": ("report",),
    "evaluation": ("readers", "preparation", "methods", "analysis.py", "report", "evaluation"),
}
"""The code that each stage runs, beside the layers that all of them share."""


def digest(value: object) -> str:
    """Return a short checksum of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()[:16]


def files_under(path: Path) -> Iterator[Path]:
    """Yield a file, or the files in a folder and below."""
    return (file for file in [path, *sorted(path.rglob("*"))] if file.is_file())


@cache
def code_checksum(stage: str) -> str:
    """Return a checksum of the code that a stage runs, with the scripts and curated tables."""
    files: Iterable[Path] = (
        file for part in (*_SHARED, *STAGES[stage]) for file in files_under(_PACKAGE / part)
    )
    files = chain(files, files_under(CURATED), files_under(ROOT / "scripts"))
    return digest([sha256(file) for file in files if "__pycache__" not in file.parts])


def checksums(paths: Iterable[Path]) -> dict[str, str]:
    """Return the SHA-256 of each file, or of each file in a folder.

    A file is read again only once its status has changed. That includes the time of its last
    change, which no program can set back as it can the time of modification.
    """
    memo, found, is_new = _memo(), {}, False
    for file in (file for path in paths for file in files_under(path)):
        stat = file.stat()
        status = [stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns]
        known, checksum = memo.get(str(file), (None, ""))
        if known != status:
            checksum = sha256(file)
            if time.time() - stat.st_ctime > _SETTLED_SECONDS:  # Or an edit could share its tick.
                memo[str(file)], is_new = (status, checksum), True
        found[str(file)] = checksum
    if is_new:
        replace_file(_MEMO, json.dumps(memo))
    return found


def replace_file(path: Path, text: str) -> None:
    """Write a file that other processes may be reading."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as file:
        file.write(text)
    Path(file.name).chmod(path.parent.stat().st_mode & 0o666)
    Path(file.name).replace(path)


@cache
def _memo() -> dict[str, tuple[list[int], str]]:
    with suppress(OSError, ValueError):
        return read_json(_MEMO)
    return {}
