"""Tar and zip archives, unpacked without trusting their names, links or sizes."""

import lzma
import posixpath
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple, Self

from pathshift.base.errors import InputError, examples
from pathshift.io.files import head, open_binary

MAX_BYTES = 500 * 10**9
MAX_MEMBERS = 200_000
MAX_EXPANSION = 250
SMALL_BYTES = 10**9
"""Up to this unpacked size, an archive may expand by any factor."""


class TooLargeError(InputError):
    """An archive is past the limits, whether or not it is sound."""


class _Member(NamedTuple):
    name: str
    size: int
    content: IO[bytes] | None  # None for a folder, a link or a device
    target: str = ""  # the path in the archive that a link leads to


class _StrictTarInfo(tarfile.TarInfo):
    """Reports a cut or damaged header, which `tarfile` takes for the end of the archive."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if isinstance(error, tarfile.EOFHeaderError):  # type: ignore[attr-defined]
                raise
            raise tarfile.ReadError(str(error)) from error


def is_archive(path: Path) -> bool:
    """Tell from its content whether a file is a zip or a tar archive, compressed or not."""
    start = head(path, 512)
    return start.startswith(b"PK\x03\x04") or start[257:262] == b"ustar"


def unpack(archive: Path, folder: Path, keep: Callable[[str], object] | None = None) -> list[Path]:
    """Unpack an archive into `folder`, which is touched only if the whole archive is sound.

    A link to another member is passed over, since that member holds the content.

    Args:
        archive: A zip file, or a tar file in any compression.
        folder: Where the files go, under their paths in the archive.
        keep: Says from a member's path whether to unpack it. By default, all are.

    Returns:
        The unpacked files, sorted.
    """
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent, prefix=".partial-") as temporary:
        staging, names = Path(temporary), set()

        def save(name: str, content: IO[bytes]) -> None:
            if keep is None or keep(name):
                (staging / name).parent.mkdir(parents=True, exist_ok=True)
                with (staging / name).open("wb") as output:
                    shutil.copyfileobj(content, output)
                names.add(name)

        _visit_files(archive, save)
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / name).replace(folder / name)
    return [folder / name for name in sorted(names)]


def verify(path: Path) -> int:
    """Return the size of a file's content; refuse it if it is damaged, or an unsafe archive."""
    if path.suffix in {".tar", ".zip"} or is_archive(path):
        sizes = []
        _visit_files(path, lambda _, content: sizes.append(_drain(content)))
        return sum(sizes)
    with open_binary(path) as stream:
        return _drain(stream)


def _visit_files(archive: Path, visit: Callable[[str, IO[bytes]], None]) -> None:
    """Call `visit` with the path and content of each file, once that member has proved safe."""
    limit = min(MAX_BYTES, max(SMALL_BYTES, MAX_EXPANSION * archive.stat().st_size))
    members = _zip_members if head(archive, 2) == b"PK" else _tar_members
    total = 0
    try:
        for number, member in enumerate(members(archive), start=1):
            total += member.size
            if total > limit or number > MAX_MEMBERS:
                raise TooLargeError(
                    archive,
                    f"it unpacks to more than {limit / 1e9:,.0f} GB or {MAX_MEMBERS:,} files",
                    "If you trust it, unpack it yourself and give the files",
                )
            name = _safe_name(archive, member)
            if member.content is not None:
                visit(name, member.content)
    except (
        tarfile.TarError,
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
        EOFError,
        RuntimeError,  # an encrypted zip, or one in an unknown compression
        FileExistsError,  # one name for both a file and a folder
        IsADirectoryError,
        NotADirectoryError,
    ) as error:
        raise InputError(
            archive, f"the archive is truncated or corrupt ({error})", "Get a new copy"
        ) from error


def _safe_name(archive: Path, member: _Member) -> str:
    if _leaves(member.name):
        fault = "would be written outside its folder"
    elif _leaves(posixpath.normpath(member.target)):
        fault = "is a link that leads outside its folder"
    else:
        return str(PurePosixPath(member.name.replace("\\", "/")))
    raise InputError(
        archive, f"its member {examples([member.name])} {fault}", "Use an archive of plain files"
    )


def _leaves(name: str) -> bool:
    return bool(PureWindowsPath(name).anchor) or ".." in name.replace("\\", "/").split("/")


def _symlink(name: str, target: str) -> _Member:
    return _Member(name, 0, None, posixpath.join(posixpath.dirname(name), target))


def _tar_members(archive: Path) -> Iterator[_Member]:
    with open_binary(archive) as stream:
        with tarfile.open(fileobj=stream, mode="r|", tarinfo=_StrictTarInfo, bufsize=2**16) as tar:
            for info in tar:
                if info.isdev():
                    cause = f"its member {examples([info.name])} is a device"
                    raise InputError(archive, cause, "Use an archive of plain files")
                if info.issym():
                    yield _symlink(info.name, info.linkname)
                else:
                    content = tar.extractfile(info) if info.isfile() else None
                    yield _Member(info.name, info.size, content, info.linkname)
        _drain(stream)  # the compression's checksum comes last


def _zip_members(archive: Path) -> Iterator[_Member]:
    with zipfile.ZipFile(archive) as zipped:
        for info in zipped.infolist():
            with zipped.open(info) as content:
                if stat.S_ISLNK(info.external_attr >> 16):
                    yield _symlink(info.filename, content.read(4096).decode("latin-1"))
                else:
                    yield _Member(info.filename, info.file_size, None if info.is_dir() else content)


def _drain(stream: IO[bytes]) -> int:
    return sum(map(len, iter(lambda: stream.read(2**20), b"")))
