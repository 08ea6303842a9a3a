"""One attempt to get a file or a folder's listing over HTTP or FTP, and what its failure means."""

import ftplib
import html
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urljoin, urlsplit

import pooch
import requests
from tqdm import tqdm
from tqdm.utils import CallbackIOWrapper

from pathshift.base.errors import InputError
from pathshift.config.sources import public
from pathshift.sources.failures import ForbiddenError, NotFoundError, ThrottledError, TransientError

TIMEOUT_SECONDS = 60
CHUNK_BYTES = 2**16
LINK = re.compile(r"""<a\s[^<>]*?href\s*=\s*["']?([^"'<>\s]+)""", re.IGNORECASE)


def get_file(url: str, path: Path) -> None:
    """Write the reply to `path`, with a progress bar if that takes a while."""
    with (
        path.open("wb") as file,
        tqdm(desc=path.name, unit="B", unit_scale=True, delay=2, mininterval=1) as bar,
        _explained(url),
        ExitStack() as replies,
    ):

        def on_reply(reply: requests.Response, **_: object) -> None:
            replies.enter_context(reply)  # pooch leaves a failed one open
            bar.total = int(reply.headers.get("Content-Length", 0)) or None

        output = CallbackIOWrapper(bar.update, file, "write")
        if _is_ftp(url):
            address = urlsplit(url)
            transfer = pooch.FTPDownloader(
                address.port or ftplib.FTP_PORT,
                *_ftp_login(url),
                timeout=TIMEOUT_SECONDS,
                chunk_size=CHUNK_BYTES,
            )
            url = f"ftp://{address.hostname}{unquote(address.path)}"
        else:
            transfer = pooch.HTTPDownloader(
                timeout=TIMEOUT_SECONDS, chunk_size=CHUNK_BYTES, hooks={"response": on_reply}
            )
        transfer(url, output, None)


def get_listing(url: str, path: Path) -> None:
    """Write the names in a folder to `path`, sorted, one a line."""
    folder = url.rstrip("/") + "/"
    with _explained(url):
        names = _ftp_names(folder) if _is_ftp(url) else _linked_names(folder)
    names -= {"", ".", ".."}
    if not names:
        raise NotFoundError(
            public(url), "the folder lists no files", "Check the name, and downloads.mirrors"
        )
    path.write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")


def _linked_names(folder: str) -> set[str]:
    """Return what an index page links to inside its own folder."""
    reply = requests.get(folder, timeout=TIMEOUT_SECONDS)
    reply.raise_for_status()
    links = (urljoin(reply.url, html.unescape(link)) for link in LINK.findall(reply.text))
    here, *targets = (PurePosixPath(unquote(urlsplit(url).path)) for url in (reply.url, *links))
    return {target.name for target in targets if target.parent == here}


def _ftp_names(folder: str) -> set[str]:
    address = urlsplit(folder)
    with ftplib.FTP(timeout=TIMEOUT_SECONDS) as ftp:
        ftp.connect(address.hostname or "", address.port or ftplib.FTP_PORT)
        ftp.login(*_ftp_login(folder))
        ftp.cwd(unquote(address.path))
        return {PurePosixPath(name).name for name in ftp.nlst()}


def _is_ftp(url: str) -> bool:
    return urlsplit(url).scheme == "ftp"


def _ftp_login(url: str) -> tuple[str, str]:
    address = urlsplit(url)
    return unquote(address.username or "anonymous"), unquote(address.password or "")


@contextmanager
def _explained(url: str) -> Iterator[None]:
    """Replace the libraries' errors, whose text can quote a password, with our own."""
    source, check = public(url), "Check downloads.mirrors"
    missing = NotFoundError(source, "not found on the server", "Check the name, and the mirror")
    try:
        yield
    except requests.HTTPError as error:
        status = error.response.status_code
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            raise missing from None
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            raise ThrottledError(source, f"the server answers {status}", "Try later") from None
        if status == HTTPStatus.REQUEST_TIMEOUT or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise TransientError(source, f"the server answers {status}", "Try later") from None
        refusal = ForbiddenError if status == HTTPStatus.FORBIDDEN else InputError
        raise refusal(source, f"the server refuses with {status}", check) from None
    except ftplib.error_perm as error:
        code = str(error)[:3]
        if code == "550":
            raise missing from None
        raise InputError(source, f"the server refuses with {code}", check) from None
    except ValueError:
        raise InputError(source, "this is no http, https or ftp address", check) from None
    except ftplib.all_errors as error:  # which takes in OSError, and so all errors of requests
        reason = getattr(error, "strerror", None) or type(error).__name__
        raise TransientError(
            source, f"the transfer failed ({reason})", "Check the network and the mirror, and retry"
        ) from None
