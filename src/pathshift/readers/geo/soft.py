"""The syntax that GEO's files share: ^entities with !attributes, #column notes and a table."""

import csv
import io
import re
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from pathshift.base.errors import InputError, examples
from pathshift.io.files import read_bytes

LINE = re.compile(rb"(?:\xef\xbb\xbf)?([^\r\n]+)")
MISSING = ["", " ", "null", "NULL", "Null", "NA", "N/A", "n/a", "NaN", "nan", "Error"]
FRESH_COPY = "Download it again from GEO, and leave it unedited"

Attributes = dict[str, list[str]]


@dataclass
class Table:
    """A tab-separated table that is parsed only when asked for."""

    path: Path
    content: memoryview
    quoted: bool = False

    @property
    def columns(self) -> list[str]:
        """The names in the header."""
        header = LINE.search(self.content)
        return [name.strip(' "') for name in decode(header[1]).split("\t")] if header else []

    @property
    def has_rows(self) -> bool:
        """Whether anything follows the header."""
        return re.match(rb"[^\n]*\n\s*\S", self.content) is not None

    def numbers(self, columns: list[str]) -> pd.DataFrame:
        """Return some columns as floats, indexed by the first column's text."""
        names = self.columns
        types = {names[0]: pa.string()} | dict.fromkeys(columns, pa.float64())
        try:
            table = pyarrow.csv.read_csv(
                pa.BufferReader(pa.py_buffer(self.content)),
                pyarrow.csv.ReadOptions(
                    use_threads=False, block_size=2**24, column_names=names, skip_rows=1
                ),
                pyarrow.csv.ParseOptions(delimiter="\t", quote_char=self.quoted and '"'),
                pyarrow.csv.ConvertOptions(
                    column_types=types, include_columns=list(types), null_values=MISSING
                ),
            )
        except pa.ArrowInvalid as error:
            fault = re.sub(r"CSV | error(?=:)|(?<=got \d).*", "", " ".join(str(error).split()))
            raise InputError(
                self.path, f"its table cannot be read ({fault[:120]})", FRESH_COPY
            ) from error
        frame = table.to_pandas(use_threads=False).set_index(names[0])
        filled: pd.DataFrame = frame[frame.notna().any(axis=1) | (frame.index != "")]
        return filled

    def text(self, columns: list[str] | None = None) -> pd.DataFrame:
        """Return some or all columns as text. A row may end early, as in platform tables."""
        wanted = [n for n, name in enumerate(self.columns) if name and name in (columns or [name])]
        frame = pd.read_csv(
            io.BytesIO(self.content),
            sep="\t",
            usecols=wanted,
            index_col=False,
            dtype=str,
            na_filter=False,
            quoting=csv.QUOTE_NONE,
            encoding_errors="replace",
        )
        return pd.DataFrame(
            {name.strip(' "'): frame[name].str.strip(' "') for name in frame.columns}
        )


@dataclass
class Entity:
    """A platform, sample, series, data set or subset. Its kind is "" in a file that names none.

    Attributes are keyed in lower case without their prefix: `!Sample_title` is `title`. In a
    series matrix, `sample_rows` holds each `!Sample_` row, with one cell for each sample.
    """

    kind: str = ""
    name: str = ""
    attributes: Attributes = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    sample_rows: list[tuple[str, list[str]]] = field(default_factory=list)
    table: Table | None = None

    def get(self, key: str) -> str:
        """Return an attribute's first value, or ""."""
        return self.attributes.get(key, [""])[0]


def decode(content: bytes) -> str:
    """Decode GEO's UTF-8. Submitters' text sometimes is not, and that must not stop a run."""
    return content.decode("utf-8", "replace")


def read_entities(path: Path) -> list[Entity]:
    """Split a file into its entities. One that is opened twice, as in a GDS file, counts once."""
    content = read_bytes(path)
    if b"\n" not in content:
        content = content.replace(b"\r", b"\n")
    entity, position = Entity(), 0
    entities = {("", ""): entity}
    while match := LINE.search(content, position):
        line, position = decode(match[1]).lstrip('"'), match.end()
        key, _, value = (part.strip() for part in line[1:].partition("="))
        if line.startswith("^"):
            entity = entities.setdefault((key.lower(), value), Entity(key.lower(), value))
        elif line.startswith("#"):
            entity.notes[key] = value
        elif begin := re.match(r"!(\w+)_table_begin", line):
            end = content.find(f"\n!{begin[1]}_table_end".encode(), position)
            if end < 0:
                raise InputError(path, "is truncated: its table has no end", FRESH_COPY)
            start, position = content.index(b"\n", position) + 1, end
            entity.table = Table(path, memoryview(content)[start:end], not entity.kind)
            if not entity.table.columns:
                entity.table = None
        elif line.startswith("!"):
            _add_attribute(entity, line)
        elif "ID" in entity.notes and not entity.kind:  # a platform's table, saved by itself
            entity.kind, entity.table = (
                "platform",
                Table(path, memoryview(content)[match.start() :]),
            )
            break
    return list(entities.values())


def _add_attribute(entity: Entity, line: str) -> None:
    """Take in `!Kind_key = value`, or a series matrix's row of tab-separated values."""
    if entity.kind:
        label, _, value = line.partition("=")
        cells = [value]
    else:
        label, *cells = line.split("\t")
    cells = [re.sub(r'^"(.*)"$', r"\1", cell.strip()).strip() for cell in cells]
    prefix, _, key = label.strip('!" \t').lower().partition("_")
    if prefix == "sample" and not entity.kind:
        entity.sample_rows.append((key, cells))
    elif cells:
        entity.attributes.setdefault(key, []).append(cells[0])


def choose_platform(path: Path, present: list[str], wanted: str | None) -> str:
    """Return the platform that was asked for, or else the only one."""
    if wanted in present or (wanted is None and len(present) == 1):
        return wanted or present[0]
    raise platform_error(path, present, wanted)


def platform_error(source: Path | str, present: list[str], wanted: str | None) -> InputError:
    """Ask for a platform by name."""
    names = examples(present, most=20)
    cause = f"is not on {wanted} but on {names}" if wanted else f"is split by platform ({names})"
    return InputError(source, cause, f"Name one in the study, as in `platform: {present[0]}`")
