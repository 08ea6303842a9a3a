"""The columns of each program's protein tables, and how to recognise them at a glance."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from pathshift.io.files import head
from pathshift.io.tables.cells import TOP_ROWS, WORKBOOK_SIGNATURES, read_candidates


class Quantity(NamedTuple):
    """A block of columns, one a sample. The pattern's first group is the sample's name."""

    kind: Literal["counts", "intensity"]
    title: str
    pattern: str

    def find(self, columns: Iterable[str]) -> dict[int, str]:
        """Return the position and the sample of each of the block's columns."""
        found = (re.fullmatch(self.pattern, column, re.IGNORECASE) for column in columns)
        return {position: match[1] for position, match in enumerate(found) if match}


class Layout(NamedTuple):
    """One program's table. Column names are in lower case.

    Attributes:
        program: Who writes it.
        marks: Columns that together identify the table.
        ids: The columns that may hold the protein ids, the best first.
        quantities: The blocks that it may have, the best first.
        members: A column that lists more proteins of each group.
        flags: Columns that the program fills in rows that are not to be used, and why.
    """

    program: str
    marks: tuple[str, ...]
    ids: tuple[str, ...]
    quantities: tuple[Quantity, ...]
    members: str = ""
    flags: tuple[tuple[str, str], ...] = ()


_MAXQUANT = Layout(
    "MaxQuant",
    marks=("protein ids",),
    ids=("majority protein ids", "protein ids"),
    quantities=(
        Quantity("intensity", "LFQ intensity", "lfq intensity (.+)"),
        Quantity("counts", "MS/MS count", "ms/ms count (.+)"),
        Quantity("intensity", "Intensity", "intensity (.+)"),
    ),
    flags=(
        ("reverse", "decoy"),
        ("decoy", "decoy"),
        ("potential contaminant", "contaminant"),
        ("contaminant", "contaminant"),
        ("only identified by site", "only identified by a modified site"),
    ),
)
# FragPipe's razor columns have dropped the word "Razor", and stand beside Unique and Total ones.
_RAZOR = (
    r"(?!(?:combined|summarized) (?:razor )?(?:spectral|intensity))"
    r"(.+?)(?<!\bunique)(?<!\btotal)(?<!\brazor)(?<!\bmaxlfq)"
)
_FRAGPIPE = Layout(
    "FragPipe",
    marks=("protein", "protein id"),
    ids=("protein",),
    quantities=(
        Quantity("intensity", "MaxLFQ Intensity", f"{_RAZOR} maxlfq (?:razor )?intensity"),
        Quantity("counts", "Spectral Count", f"{_RAZOR} (?:razor )?spectral count"),
        Quantity("intensity", "Intensity", f"{_RAZOR} (?:razor )?intensity"),
    ),
    members="indistinguishable proteins",
)
_DIANN = Layout(
    "DIA-NN",
    marks=("protein.group",),
    ids=("protein.group",),
    quantities=(
        Quantity("intensity", "runs", r"(?!(?:first\.)?protein\.|genes$|n\.[a-z.]*sequences$)(.+)"),
    ),
)
PAW = Layout(
    "PAW",
    marks=("protgroup", "accession", "uniqfrac"),
    ids=("accession",),
    quantities=(Quantity("counts", "Corrected", "(.+)"),),
    members="identical",
    flags=(("filter", "marked in the Filter column"),),
)
STUDY_LAYOUTS = (
    _MAXQUANT,
    _MAXQUANT._replace(marks=("majority protein ids",)),
    _FRAGPIPE,
    _DIANN,
    PAW,
)
RUN_LAYOUTS = (
    Layout(
        "Scavager",
        marks=("dbname",),
        ids=("dbname",),
        quantities=(Quantity("counts", "PSMs", "(psms)"),),
        members="all proteins",
    ),
    _FRAGPIPE._replace(
        quantities=(Quantity("counts", "Razor Spectral Count", "(razor) spectral count"),)
    ),
)


def find_layout(path: Path, layouts: Sequence[Layout]) -> Layout | None:
    """Return the layout whose marks and quantities stand in one of a file's first rows."""
    for row in _first_rows(path):
        names = {cell.strip(' "').lower() for cell in row}
        for layout in layouts:
            if names.issuperset(layout.marks) and any(q.find(names) for q in layout.quantities):
                return layout
    return None


def _first_rows(path: Path) -> list[list[str]]:
    """Split the start of any file roughly: column names are ASCII, in any encoding."""
    start = head(path, 1 << 20)
    if start.startswith(WORKBOOK_SIGNATURES):
        return [row for sheet in read_candidates(path) for row in sheet.top]
    text = start.decode("ascii", errors="ignore").replace("\0", "")
    return [re.split("[\t,;]", line) for line in text.splitlines()[:TOP_ROWS]]
