"""The download cache: each file is got once, checked, and kept with its checksum and date."""

import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import ValidationError
from tenacity import RetryCallState, Retrying, retry_if_exception_type

from pathshift import config
from pathshift.base.errors import InputError
from pathshift.config.sources import public
from pathshift.io import archives, files
from pathshift.io.files import head, sha256
from pathshift.io.manifest import Download
from pathshift.sources.failures import (
    BadReplyError,
    ForbiddenError,
    NotFoundError,
    ThrottledError,
    TransientError,
)

__all__ = ["BadReplyError", "Downloader", "NotFoundError"]

ATTEMPTS = 5
ATTEMPTS_AFTER_BAD_REPLY = 2
FIRST_WAIT_SECONDS = 1.0
THROTTLED_WAIT_FACTOR = 15
NOTICE_BYTES = 4096
"""A server's error notice shows itself within this length."""
WEB_PAGE = re.compile(
    rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)*"
    rb"<(!doctype\s+html|html|head|body|title|h1)[\s>]",
    re.IGNORECASE,
)
_BEHIND_A_FIREWALL = (
    "Behind a firewall, give local files in the config, or run the `download` target elsewhere,"
    " copy its folder here and set downloads.offline"
)

Check = Callable[[Path], object]


class Downloader:
    """Gets files into a cache that concurrent jobs and later runs share.

    A file is known by its name in the cache, not by its address, so it outlives a change of
    mirror. It gets that name by an atomic rename, and only after it has been checked.
    """

    def __init__(self, settings: config.Downloads) -> None:
        self.directory = settings.directory
        self.offline = settings.offline
        self.mirrors = config.Mirrors(**{key: url.rstrip("/") for key, url in settings.mirrors})
        self._last_request = -float("inf")

    def fetch(
        self,
        url: str,
        name: str,
        *,
        role: str = "",
        interval: float = 0.0,
        check: Check | None = None,
    ) -> Download:
        """Return a file from the cache, downloading it first if need be.

        Args:
            url: An http, https or ftp address.
            name: The file's path inside the cache.
            role: What the file is to its reader.
            interval: The least time since the previous request, in seconds.
            check: Raises an InputError if the file is not what was asked for.

        Raises:
            NotFoundError: The server has no such file.
            BadReplyError: The reply is empty, a web page, damaged, or fails `check`.
            InputError: Any other failure.
        """

        def get(path: Path) -> None:
            from pathshift.sources.transfer import get_file

            get_file(url, path)
            try:
                _check_reply(path)
                # A file past a limit is kept: its reader refuses it, and no retry can help.
                with suppress(archives.TooLargeError):
                    if archives.verify(path) <= files.MAX_BYTES and check:
                        check(path)
            except InputError as error:
                raise BadReplyError(public(url), error.cause, error.remedy) from None

        return self._cached(url, name, get, interval).model_copy(update={"role": role})

    def listing(self, url: str, name: str) -> list[str]:
        """Return the sorted names in an HTTP index page or FTP folder, cached as `name`."""

        def get(path: Path) -> None:
            from pathshift.sources.transfer import get_listing

            get_listing(url, path)

        return self._cached(url, name, get, 0.0).path.read_text(encoding="utf-8").splitlines()

    def has(self, name: str) -> bool:
        """Tell whether the cache holds a file."""
        return self._path(name).is_file()

    def forget(self, name: str) -> None:
        """Remove a file from the cache, so that the next request gets it anew."""
        for path in (self._path(name), _record_path(self._path(name))):
            path.unlink(missing_ok=True)

    def _path(self, name: str) -> Path:
        if Path(name).is_absolute() or ".." in Path(name).parts:
            raise InputError(name, "this name leads out of the cache", "Check downloads.mirrors")
        return self.directory / name

    def _cached(self, url: str, name: str, get: Check, interval: float) -> Download:
        path = self._path(name)
        if download := _recorded(path):
            return download
        if self.offline:
            state = "does not match its recorded checksum" if path.exists() else "is not cached"
            raise InputError(
                path,
                f"it {state}, and downloads.offline is set",
                "Run the `download` target without offline on a machine with a network",
            )
        self.directory.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self.directory, prefix=".partial-") as staging:
            draft = Path(staging) / path.name
            retrying = Retrying(
                retry=retry_if_exception_type((TransientError, BadReplyError)),
                stop=_is_last_attempt,
                wait=_seconds_to_wait,
                before_sleep=_announce_wait,
                reraise=True,
            )
            try:
                retrying(self._attempt, url, draft, get, interval)
            except (TransientError, ForbiddenError, BadReplyError) as error:
                remedy = f"{error.remedy}: finished files are kept, and the next run goes on"
                remedy += f". {_BEHIND_A_FIREWALL}"
                raise type(error)(error.source, error.cause, remedy) from None
            return _recorded(path) or _store(draft, path, url)  # another job may have been faster

    def _attempt(self, url: str, draft: Path, get: Check, interval: float) -> None:
        time.sleep(max(0.0, self._last_request + interval - time.monotonic()))
        self._last_request = time.monotonic()
        try:
            get(draft)
        except ForbiddenError as error:
            mirrors = self.mirrors
            throttling = (mirrors.kegg, mirrors.geo, mirrors.geo_web, mirrors.ncbi_gene)
            if not url.startswith(tuple(f"{base}/" for base in throttling)):
                raise
            cause = f"{error.cause}, as it does after too many requests"
            raise ThrottledError(error.source, cause, "Try in an hour") from None


def _seconds_to_wait(state: RetryCallState) -> float:
    is_throttled = state.outcome and isinstance(state.outcome.exception(), ThrottledError)
    first = FIRST_WAIT_SECONDS * (THROTTLED_WAIT_FACTOR if is_throttled else 1)
    return first * 2.0 ** (state.attempt_number - 1)


def _announce_wait(state: RetryCallState) -> None:
    error = state.outcome and state.outcome.exception()
    if isinstance(error, ThrottledError):
        print(f"{error.source}: {error.cause}; waiting {state.upcoming_sleep:g} s", file=sys.stderr)


def _is_last_attempt(state: RetryCallState) -> bool:
    bad_reply = state.outcome and isinstance(state.outcome.exception(), BadReplyError)
    return state.attempt_number >= (ATTEMPTS_AFTER_BAD_REPLY if bad_reply else ATTEMPTS)


def _check_reply(path: Path) -> None:
    start = head(path, NOTICE_BYTES)
    remedy = "Try later, or check downloads.mirrors"
    if not start.strip():
        raise InputError(path, "the reply is empty", remedy)
    if WEB_PAGE.match(start):
        raise InputError(path, "the server sent an HTML page in place of the data", remedy)
    is_notice = path.stat().st_size < NOTICE_BYTES and path.read_bytes() == start
    if is_notice and path.suffix in {".gz", ".tgz"}:
        raise InputError(path, "the reply is corrupt: a short text, not a gzip file", remedy)


def _record_path(path: Path) -> Path:
    return path.with_name(f".{path.name}.json")


def _recorded(path: Path) -> Download | None:
    """Return a cached file's record, unless the file is missing or has changed."""
    try:
        record = Download.model_validate_json(_record_path(path).read_bytes())
    except FileNotFoundError, ValidationError:
        return None
    intact = path.is_file() and sha256(path) == record.sha256
    return record.model_copy(update={"path": path}) if intact else None


def _store(draft: Path, path: Path, url: str) -> Download:
    today = datetime.now(UTC).date().isoformat()
    record = Download(path=Path(path.name), url=public(url), sha256=sha256(draft), date=today)
    _record_path(draft).write_text(record.model_dump_json(exclude={"role"}), encoding="utf-8")
    path.parent.mkdir(parents=True, exist_ok=True)
    _record_path(draft).replace(_record_path(path))
    draft.replace(path)
    return record.model_copy(update={"path": path})
