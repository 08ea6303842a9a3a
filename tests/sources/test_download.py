import gzip
import hashlib
import json
import time
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest
from loopback import CUT, STALL, serve, serve_ftp

from pathshift.base.errors import InputError
from pathshift.sources import download, transfer
from pathshift.sources.download import BadReplyError, Downloader, NotFoundError

TEXT = b"".join(b"gene%d\t%d\n" % (i, i * i) for i in range(2000))
PACKED = gzip.compress(TEXT)
PAGE = b"<!DOCTYPE html>\n<html><body>Try again later</body></html>"


@pytest.fixture
def site(tmp_path):
    folder = tmp_path / "site"
    (folder / "pub/older").mkdir(parents=True)
    (folder / "pub/a.txt.gz").write_bytes(PACKED)
    (folder / "pub/b c.txt").write_bytes(TEXT)
    return folder


@pytest.fixture
def server(site):
    with serve(site) as server:
        yield server


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.fixture
def downloader(server, cache):
    return Downloader(server.downloads(cache))


@pytest.fixture
def fetch(server, downloader):
    return lambda **options: downloader.fetch(f"{server.url}/pub/a.txt.gz", "x/a.txt.gz", **options)


def test_a_cache_hit_reports_the_recorded_checksum_and_date(fetch, server, cache):
    first = fetch(role="table")
    assert (first.path, first.role) == (cache / "x/a.txt.gz", "table")
    assert first.sha256 == hashlib.sha256(PACKED).hexdigest()
    record = cache / "x/.a.txt.gz.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"date": "2001-02-03"}))
    assert fetch(role="table") == first.model_copy(update={"date": "2001-02-03"})
    assert len(server.requests) == 1


def test_a_cached_file_that_changed_is_downloaded_again(fetch):
    fetch().path.write_bytes(b"edited")
    assert fetch().path.read_bytes() == PACKED


@pytest.mark.parametrize("faults", [(503, CUT, 429), (STALL,), (PACKED[:100],), (PAGE,)], ids=len)
def test_passing_faults_are_retried(fetch, server, faults, monkeypatch):
    monkeypatch.setattr(transfer, "TIMEOUT_SECONDS", 0.5)
    server.fail("/pub/a.txt.gz", *faults)
    assert fetch().path.read_bytes() == PACKED
    assert len(server.requests) > len(faults)


def test_a_cut_in_an_uncompressed_file_is_noticed(downloader, server):
    server.fail("/pub/b c.txt", CUT)
    assert downloader.fetch(f"{server.url}/pub/b c.txt", "b.txt").path.read_bytes() == TEXT


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (503, "503"),
        (403, "403"),
        (CUT, "transfer failed"),
        (b"", "empty"),
        (b"\n", "empty"),
        (PAGE, "HTML"),
        (b'<?xml version="1.0"?>\n' + PAGE, "HTML"),
        (gzip.compress(PAGE), "HTML"),
        (PACKED[:-9], "truncated"),
        (PACKED[:-8] + bytes(8), "corrupt"),
        (b"Too many users", "corrupt"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_lasting_fault_is_named_and_leaves_nothing(fetch, server, cache, fault, cause):
    server.fail("/pub/a.txt.gz", *[fault] * download.ATTEMPTS)
    with pytest.raises(InputError, match=cause) as caught:
        fetch()
    assert caught.value.source == f"{server.url}/pub/a.txt.gz"
    assert not isinstance(caught.value, NotFoundError)
    assert list(cache.rglob("*")) == []


def test_a_file_that_fails_the_callers_check_is_not_kept(fetch, cache):
    def refuse(path):
        raise InputError(path, "it is another table", "Check it")

    with pytest.raises(BadReplyError, match="another table"):
        fetch(check=refuse)
    assert list(cache.rglob("*")) == []


def test_not_found_is_told_apart_and_not_retried(downloader, server):
    with pytest.raises(NotFoundError):
        downloader.fetch(f"{server.url}/none", "none")
    assert server.requests == ["/none"]


def test_offline_uses_the_cache_alone(fetch, server, cache):
    first = fetch()
    offline = Downloader(server.downloads(cache, offline=True))
    assert offline.fetch(f"{server.url}/moved", "x/a.txt.gz") == first
    with pytest.raises(InputError, match="offline"):
        offline.listing(f"{server.url}/pub", "pub.txt")
    assert len(server.requests) == 1


def test_a_listing_is_cached(downloader, server):
    assert downloader.listing(f"{server.url}/pub", "pub.txt") == ["a.txt.gz", "b c.txt", "older"]
    server.stop()
    assert downloader.listing(f"{server.url}/pub", "pub.txt") == ["a.txt.gz", "b c.txt", "older"]


def test_a_listing_leaves_out_links_to_other_places(downloader, server):
    links = ["?C=N;O=D", "/geo/", "../", "/geo/x/one.gz", "./two/", "https://example.org/policy"]
    server.add("/geo/x/", "".join(f'<A HREF="{link}">link</A>' for link in links))
    assert downloader.listing(f"{server.url}/geo/x", "x.txt") == ["one.gz", "two"]


def test_requests_keep_their_interval(downloader, server):
    start = time.monotonic()
    for number in range(4):
        downloader.fetch(f"{server.url}/pub/a.txt.gz", f"{number}.gz", interval=0.1)
    assert time.monotonic() - start >= 0.3


def test_concurrent_jobs_share_a_cache(fetch, cache):
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda _: fetch(), range(8)))
    assert all(result == results[0] for result in results)
    assert sorted(path.name for path in cache.rglob("*")) == [".a.txt.gz.json", "a.txt.gz", "x"]


def test_a_name_cannot_leave_the_cache(downloader, server):
    with pytest.raises(InputError, match="out of the cache"):
        downloader.fetch(f"{server.url}/pub/a.txt.gz", "../a.txt.gz")


def test_credentials_reach_no_record_or_message(downloader, server, cache):
    secret = "hunter2"
    base = server.url.replace("//", f"//me:{secret}@")
    assert downloader.fetch(f"{base}/pub/a.txt.gz", "a.gz").url == f"{server.url}/pub/a.txt.gz"
    assert secret not in (cache / ".a.gz.json").read_text()
    server.fail("/refused", 401)
    server.add("/page", PAGE)
    for url in (f"{base}/none", f"{base}/refused", f"{base}/page", base.replace("http", "htp")):
        with pytest.raises(InputError) as caught:
            downloader.fetch(url, "other")
        assert secret not in "".join(traceback.format_exception(caught.value))


def test_ftp(downloader, site):
    with serve_ftp(site, "me", "p@ss") as url:
        base = url.replace("//", "//me:p%40ss@")
        assert downloader.listing(f"{base}/pub", "pub.txt") == ["a.txt.gz", "b c.txt", "older"]
        got = downloader.fetch(f"{base}/pub/b c.txt", "b.txt")
        assert (got.path.read_bytes(), got.url) == (TEXT, f"{url}/pub/b c.txt")
        with pytest.raises(NotFoundError):
            downloader.fetch(f"{base}/none", "none")
        with pytest.raises(NotFoundError):
            downloader.listing(f"{base}/none", "none")
        with pytest.raises(InputError, match="refuses with 530"):
            downloader.fetch(f"{url}/pub/a.txt.gz", "a.txt.gz")
