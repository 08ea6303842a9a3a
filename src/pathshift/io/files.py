"""Opening users' files so that a damaged one is named in a short error, and our JSON records."""

import hashlib
import json
import lzma
import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from xopen import xopen

from pathshift.base.errors import InputError

MAX_BYTES = 1 << 30
"""The most that is read into memory from one file, after decompression."""
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""Text is in the first of these that can decode it."""


@contextmanager
def open_binary(path: Path) -> Iterator[BinaryIO]:
    """Open a file for reading. Compression is recognised by content, whatever the file's name."""
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise InputError(path, f"cannot be opened ({error.strerror})", "Check the path") from error
    file.raw.name = ""  # type: ignore[attr-defined]  # xopen would believe the extension.
    try:
        with file, xopen(file, "rb", threads=0) as stream:
            yield stream
    except Exception as error:
        if not _is_damage(error):
            raise
        raise InputError(
            path, f"is truncated or corrupt ({error})", "Download or copy it again"
        ) from error


def _is_damage(error: Exception) -> bool:
    """Tell a decompressor's complaint from a failure of the system, such as a full disk."""
    return (
        isinstance(error, EOFError | zlib.error | lzma.LZMAError)
        or (isinstance(error, OSError) and error.errno is None)
        or type(error).__name__ in {"IsalError", "ZstdError"}
    )


def head(path: Path, size: int) -> bytes:
    """Return the first `size` bytes of a file's content."""
    with open_binary(path) as stream:
        return stream.read(size)


def read_bytes(path: Path) -> bytes:
    """Return a file's whole content."""
    content = head(path, MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError(path, f"holds more than {MAX_BYTES >> 20:,} MiB", "Split or reduce it")
    return content


def read_text(path: Path) -> str:
    """Return the text of a UTF-8, UTF-16 or Windows-1252 file, with Unix line ends."""
    from charset_normalizer import from_bytes

    readings = from_bytes(
        read_bytes(path), cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    if not readings:
        raise InputError(path, "is not text in a known encoding", "Save it as UTF-8 text")
    text = str(min(readings, key=lambda reading: ENCODINGS.index(reading.encoding)))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_json(record: object, path: Path) -> None:
    """Write a record for people and programs to read."""
    path.write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")


def read_json(path: Path) -> dict[str, Any]:
    """Read a record that `write_json` wrote."""
    return dict(json.loads(path.read_bytes()))


def sha256(path: Path) -> str:
    """Return the checksum of a file as it is stored."""
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
