import bz2
import gzip
import hashlib
import lzma

import pytest

from pathshift.base.errors import InputError
from pathshift.io import files

CONTENT = b"".join(b"line %d\n" % number for number in range(5000))
COMPRESSORS = [gzip.compress, bz2.compress, lzma.compress]


@pytest.mark.parametrize("compress", [bytes, *COMPRESSORS])
@pytest.mark.parametrize("name", ["table.txt", "table.txt.gz"])
def test_compression_is_found_by_content(tmp_path, compress, name):
    path = tmp_path / name
    path.write_bytes(compress(CONTENT))
    assert files.read_bytes(path) == CONTENT
    assert files.head(path, 6) == b"line 0"
    assert files.sha256(path) == hashlib.sha256(path.read_bytes()).hexdigest()


@pytest.mark.parametrize("compress", COMPRESSORS)
@pytest.mark.parametrize("damage", [lambda b: b[:-40], lambda b: b[:100] + bytes(50) + b[150:]])
def test_a_damaged_file_is_named(tmp_path, compress, damage):
    path = tmp_path / "damaged"
    path.write_bytes(damage(compress(CONTENT)))
    with pytest.raises(InputError, match="damaged: is truncated or corrupt"):
        files.read_text(path)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="absent: cannot be opened"):
        files.head(tmp_path / "absent", 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_survives_its_encoding(tmp_path, encoding, line_end):
    text = "sample\tgroup\ns1\tcontrôle 5 µM\n"
    (tmp_path / "t").write_bytes(text.replace("\n", line_end).encode(encoding))
    assert files.read_text(tmp_path / "t") == text


@pytest.mark.parametrize("text", ["", "a\t\u22123.25\n", "68 ℃, 17 ㎡, № 69 ✅", "Лиге\x1b[0m\0"])
def test_valid_utf8_is_never_taken_for_something_else(tmp_path, text):
    (tmp_path / "t").write_bytes(text.encode())
    assert files.read_text(tmp_path / "t") == text


def test_content_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    (tmp_path / "t").write_bytes(gzip.compress(CONTENT))
    with pytest.raises(InputError, match="holds more than"):
        files.read_text(tmp_path / "t")
