"""The tables that programs write, each known by its own columns.

Column names are patterns for `plain_name`'s spelling, so they match as R respells them too.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pathshift.readers.values.columns import plain_name


class Quantity(NamedTuple):
    """A block of columns, one a sample.

    Attributes:
        title: What the program calls it.
        pattern: Its columns, with the sample's name as the first group. A space matches any
            punctuation. Without a pattern, the rule for any table picks the columns.
        unit: Reads, spectral counts or intensities, if the layout settles that.
    """

    title: str = ""
    pattern: str = ""
    unit: Literal["reads", "counts", "intensity"] | None = None

    def find(self, columns: Sequence[str]) -> dict[int, str]:
        """Return the position and the sample of each of the block's columns."""
        pattern = re.compile(self.pattern.replace(" ", r"[\W_]+") or "(.+)", re.IGNORECASE)
        found = map(pattern.fullmatch, columns)
        return {position: match[1] for position, match in enumerate(found) if match}


class Layout(NamedTuple):
    """One program's table.

    Attributes:
        name: What to call it.
        marks: Columns that together identify it.
        ids: The columns of ids, the best first. Without any, the rule for any table finds them.
        quantities: The blocks that it may have, the best first.
        members: A column that lists more proteins of each group.
        flags: A column, what it says in rows that are not to be used, and why.
        one_sample: Whether a file holds a single sample.
        annotated: Whether other columns may name the genes of ids that the gene table lacks.
        instead: For a table that is not read, what it holds and what to give instead.
    """

    name: str
    marks: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    quantities: tuple[Quantity, ...] = (Quantity(),)
    members: str = ""
    flags: tuple[tuple[str, str, str], ...] = ()
    one_sample: bool = False
    annotated: bool = True
    instead: tuple[str, str] | None = None


_YES = r"\+|true|yes|x|1"
FLAGS = (
    ("reverse|decoy", _YES, "decoy"),
    ("(potential )?contaminant", _YES, "contaminant"),
    ("only identified by site", _YES, "only identified by a modified site"),
)
"""The flags that count in every table."""


def _counts_of_one(name: str, ids: str, column: str, *marks: str) -> Layout:
    reads = Quantity(column, f"({column})", "reads")
    return Layout(name, (ids, *marks), (ids,), (reads,), one_sample=True)


_LFQ = Quantity("LFQ intensity", "lfq intensity (.+)", "intensity")
# FragPipe's razor columns have dropped the word "Razor", and stand beside Unique and Total ones.
_RAZOR = (
    r"(?!(?:combined|summarized) (?:razor )?(?:spectral|intensity))"
    r"(.+?)(?<!\bunique)(?<!\btotal)(?<!\brazor)(?<!\bmaxlfq)"
)
_RUN = r"(?:\[\d+\]\s*|x\.\d+\.\.)?(.+)"
_CHANNELS = (r"(\d+ .+)", r"(\d+)")
"""MaxQuant's TMT channels: of each experiment, or else summed over the only one."""

PLAIN = Layout("table")
GCT = Layout("GCT file")
PERSEUS = Layout(
    "Perseus matrix",
    ids=("majority protein ids", "protein ids"),
    quantities=(_LFQ, Quantity("main columns", "(?:intensity |ibaq )?(.+)")),
)
FIREHOSE = Layout("Firehose table", ("hybridization ref",), ("hybridization ref",))
PAW = Layout(
    "PAW table",
    ("protgroup", "accession", "uniqfrac"),
    ("accession",),
    (Quantity("Corrected counts", unit="counts"),),
    members="identical",
    flags=(("filter", "(?!na$|false$).+", "marked in the Filter column"),),
    annotated=False,
)
LAYOUTS = (
    _counts_of_one("salmon", "name", "numreads", "tpm"),
    _counts_of_one("kallisto", "target id", "est counts"),
    _counts_of_one("RSEM", "transcript id", "expected count"),
    _counts_of_one("RSEM", "gene id", "expected count"),
    _counts_of_one("GDC", "gene id", "unstranded", "stranded first"),
    Layout("featureCounts table", ("geneid", "chr", "start", "length"), ("geneid",)),
    FIREHOSE,
    Layout(
        "cBioPortal table",
        ("hugo symbol", "entrez gene id"),
        ("hugo symbol", "entrez gene id"),
    ),
    Layout(
        "MaxQuant table",
        ("(majority )?protein ids",),
        ("majority protein ids", "protein ids"),
        (
            *(
                Quantity(title, f"{title} {channel}", "intensity")
                for title in ("Reporter intensity corrected", "Reporter intensity")
                for channel in _CHANNELS
            ),
            _LFQ,
            Quantity("MS/MS count", "ms ms count (.+)", "counts"),
            Quantity("Intensity", "intensity (.+)", "intensity"),
            Quantity("iBAQ", "ibaq (?!peptides$)(.+)", "intensity"),
        ),
        annotated=False,
    ),
    Layout(
        "TMT-Integrator table",
        ("index", "maxpepprob", "referenceintensity"),
        ("index",),
        (Quantity("channels", unit="intensity"),),
    ),
    Layout(
        "FragPipe table",
        ("protein", "protein id"),
        ("protein",),
        (
            Quantity("MaxLFQ Intensity", f"{_RAZOR} maxlfq (?:razor )?intensity", "intensity"),
            Quantity("Spectral Count", f"{_RAZOR} (?:razor )?spectral count", "counts"),
            Quantity("Intensity", f"{_RAZOR} (?:razor )?intensity", "intensity"),
        ),
        members="indistinguishable proteins",
        annotated=False,
    ),
    Layout(
        "FragPipe",
        ("protein", "protein id"),
        ("protein",),
        (Quantity("Razor Spectral Count", "(razor) spectral count", "counts"),),
        members="indistinguishable proteins",
        one_sample=True,
    ),
    Layout(
        "Scavager",
        ("dbname",),
        ("dbname",),
        (Quantity("PSMs", "(psms)", "counts"),),
        members="all proteins",
        one_sample=True,
    ),
    Layout(
        "DIA-NN report",
        ("protein group", "precursor id"),
        instead=("lists precursors, not proteins", "Give DIA-NN's pg_matrix file"),
    ),
    Layout(
        "DIA-NN matrix",
        ("protein group", "genes|protein (ids|names)"),
        ("protein group",),
        (Quantity("runs", unit="intensity"),),
        annotated=False,
    ),
    Layout(
        "DIA-NN gene matrix",
        ("genes",),
        ("genes",),
        (Quantity("runs", r"(.+\.(?:raw|d|mzml|wiff|dia))", "intensity"),),
    ),
    Layout(
        "Spectronaut report",
        ("r filename", "pg .*"),
        instead=("has a row for each run and protein", "Export a pivot report of PG.Quantity"),
    ),
    Layout(
        "Spectronaut pivot report",
        ("pg (protein(groups|accessions)|genes)",),
        ("pg proteingroups", "pg proteinaccessions", "pg genes"),
        tuple(
            Quantity(f"PG.{title}", f"{_RUN} pg {title}", "intensity")
            for title in ("Quantity", "MS2Quantity", "MS1Quantity", "Log2Quantity")
        ),
    ),
    Layout(
        "Proteome Discoverer table",
        ("accession",),
        ("accession",),
        tuple(
            Quantity(title, rf"{title} (f\d+(?: .*)?)", "intensity")
            for title in ("Abundances Normalized", "Abundance", "Abundances Scaled")
        ),
        flags=(("master", "none|.*(candidate|rejected)", "not its group's master protein"),),
    ),
    PAW,
    Layout("table of LFQ intensities", quantities=(_LFQ,)),
    Layout("nf-core-style transcript table", ("tx", "gene id"), ("tx",)),
    Layout("nf-core-style gene table", ("gene id", "gene name|transcript id s")),
)
"""The first that fits a header is its layout."""


def find_layout(header: Sequence[str]) -> Layout:
    """Return the layout whose marks, and one of whose quantities, a header has."""
    names = "\n".join(map(plain_name, header))
    for layout in LAYOUTS:
        has_marks = all(re.search(f"^({mark})$", names, re.MULTILINE) for mark in layout.marks)
        if has_marks and any(quantity.find(header) for quantity in layout.quantities):
            return layout
    return PLAIN


def find_named(columns: Sequence[str], pattern: str) -> list[int]:
    """Return the positions of the columns that a layout names."""
    return [n for n, name in enumerate(columns) if re.fullmatch(pattern, plain_name(name))]
