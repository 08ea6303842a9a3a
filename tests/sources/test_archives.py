import io
import random
import stat
import tarfile
import zipfile

import pytest
from loopback import serve

from pathshift.base.errors import InputError
from pathshift.io import archives
from pathshift.io.archives import is_archive, unpack
from pathshift.sources.download import Downloader

FILES = {"a.txt": random.Random(1).randbytes(3000), "deep/b.xml": b"<b/>"}
KINDS = ["x.tar", "x.tar.gz", "x.zip"]


def pack(path, files):
    """Write an archive. Content that is text makes a link to that place."""
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in files.items():
                info = zipfile.ZipInfo(name)
                info.external_attr = stat.S_IFLNK << 16 if isinstance(content, str) else 0
                archive.writestr(info, content)
        return path
    with tarfile.open(path, "w:gz" if path.suffix == ".gz" else "w") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            if isinstance(content, str):
                info.type, info.linkname, content = tarfile.SYMTYPE, content, b""
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return path


@pytest.mark.parametrize("kind", KINDS)
def test_all_or_chosen_files_are_unpacked(tmp_path, kind):
    archive = pack(tmp_path / kind, FILES)
    assert is_archive(archive)
    files = unpack(archive, tmp_path / "all")
    assert {str(f.relative_to(tmp_path / "all")): f.read_bytes() for f in files} == FILES
    assert not is_archive(files[0])
    chosen = unpack(archive, tmp_path / "some", keep=lambda name: name.endswith(".xml"))
    assert chosen == [tmp_path / "some/deep/b.xml"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", ["../out", "deep/../../out", "..\\out", "{folder}/out"])
def test_a_member_outside_the_folder_is_refused(tmp_path, kind, name):
    archive = pack(tmp_path / kind, FILES | {name.format(folder=tmp_path): b"x"})
    with pytest.raises(InputError, match="outside its folder"):
        unpack(archive, tmp_path / "unpacked")
    assert list(tmp_path.iterdir()) == [archive]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("target", ["../..", "/elsewhere", "x/../../../y", "C:\\x"])
def test_a_link_that_leads_outside_is_refused(tmp_path, kind, target):
    name = "up" if target.startswith("C:") else "deep/up"
    with pytest.raises(InputError, match="link"):
        unpack(pack(tmp_path / kind, FILES | {name: target}), tmp_path / "unpacked")


@pytest.mark.parametrize("kind", KINDS)
def test_a_link_that_stays_inside_is_passed_over(tmp_path, kind):
    links = {"c.xml": "deep/b.xml", "deep/top": ".."}
    files = unpack(pack(tmp_path / kind, links | FILES), tmp_path / "all")
    assert files == sorted(tmp_path / "all" / name for name in FILES)
    assert not any(path.is_symlink() for path in tmp_path.rglob("*"))


def test_a_file_that_tar_was_given_twice_is_unpacked_once(tmp_path):
    (tmp_path / "a").write_text("content")
    (tmp_path / "b").hardlink_to(tmp_path / "a")
    with tarfile.open(tmp_path / "x.tar", "w") as archive:
        for name in "aba":
            archive.add(tmp_path / name, name)
    assert [file.read_text() for file in unpack(tmp_path / "x.tar", tmp_path / "all")] == [
        "content"
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_the_unpacked_size_is_limited(tmp_path, kind, monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more"):
        unpack(pack(tmp_path / kind, FILES), tmp_path / "unpacked")


@pytest.mark.parametrize(
    ("kind", "size"),
    [("x.tar", 1000), ("x.tar", 3584), ("x.tar", 3700), ("x.tar.gz", -4), ("x.zip", -30)],
)
def test_a_truncated_archive_is_refused(tmp_path, kind, size):
    archive = pack(tmp_path / kind, FILES)
    archive.write_bytes(archive.read_bytes()[:size])
    with pytest.raises(InputError, match="truncated"):
        unpack(archive, tmp_path / "unpacked")
    assert list(tmp_path.iterdir()) == [archive]


@pytest.mark.parametrize("kind", KINDS)
def test_an_unsafe_archive_is_never_cached(tmp_path, kind):
    pack(tmp_path / kind, {"../out": b"x"})
    with serve(tmp_path) as server, pytest.raises(InputError, match="outside its folder"):
        Downloader(server.downloads(tmp_path / "cache")).fetch(f"{server.url}/{kind}", kind)
    assert list((tmp_path / "cache").iterdir()) == []
