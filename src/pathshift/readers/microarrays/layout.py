"""Which cells of a chip measure which probe set, from a CDF or a probe table."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from pathshift.base.arrays import Ints
from pathshift.base.errors import InputError, examples
from pathshift.io.files import head, read_bytes
from pathshift.io.tables import read_table, to_numbers
from pathshift.readers.microarrays.cursor import Cursor

TEXT_CDF = b"[CDF]"
BINARY_CDF = b"\x43\0\0\0"
BINARY_CELL = np.dtype(
    [("atom", "<i4"), ("x", "<u2"), ("y", "<u2"), ("index", "<i4"), ("bases", "S2")]
)
PERFECT_MATCHES = (b"AT", b"TA", b"CG", b"GC")
"""A probe is a perfect match if its middle base pairs with the target's."""
TABLE_COLUMNS = {
    "probe_set": ("probesetname", "probesetid", "probeset"),
    "x": ("probex", "x"),
    "y": ("probey", "y"),
    "sequence": ("probesequence", "sequence"),
}

Probe = tuple[str, int, int]


@dataclass
class Layout:
    """A chip's perfect-match probes.

    Attributes:
        path: The file that they come from.
        probes: The columns `probe_set`, `x`, `y` and perhaps `sequence`, sorted by the first three.
        shape: The chip's columns and rows, where the file states them.
    """

    path: Path
    probes: pd.DataFrame
    shape: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        keys = ["probe_set", "x", "y"]
        self.probes = self.probes.drop_duplicates(keys).sort_values(keys, ignore_index=True)

    def cells(self, columns: int) -> Ints:
        """Return each probe's index among the intensities of a chip that is `columns` wide."""
        return (self.probes["x"] + columns * self.probes["y"]).to_numpy()

    def sizes(self) -> pd.Series[int]:
        """Return the number of probes in each probe set, in the order of `probes`."""
        return self.probes.groupby("probe_set", sort=False).size()


def read_layout(path: Path) -> Layout:
    """Read a text CDF, a binary CDF or a probe table."""
    start = head(path, 8)
    if not start.startswith((TEXT_CDF, BINARY_CDF)):
        return Layout(path, _read_probe_table(path))
    parse = _parse_text_cdf if start.startswith(TEXT_CDF) else _parse_binary_cdf
    try:
        probes, shape = parse(read_bytes(path))
        if not probes:
            raise ValueError("it has no perfect-match probe")
    except (ValueError, LookupError, struct.error) as error:
        raise InputError(
            path,
            "is a truncated or corrupt CDF, or not that of an expression array",
            "Copy it again, or give the chip's probe table as layout",
        ) from error
    return Layout(path, pd.DataFrame(probes, columns=["probe_set", "x", "y"]), shape)


def _parse_text_cdf(content: bytes) -> tuple[list[Probe], tuple[int, int]]:
    header, *blocks = re.split(rb"\[Unit\d+_Block\d+\]", content)
    chip = _settings(header)
    if len(blocks) < int(chip[b"NumberOfUnits"]):
        raise ValueError("units are missing")
    probes = []
    for block in blocks:
        settings = _settings(block.partition(b"\nCell1=")[0])
        name, columns = settings[b"Name"].decode(), settings[b"CellHeader"].split(b"\t")
        x, y, probe, target = map(columns.index, (b"X", b"Y", b"PBASE", b"TBASE"))
        cells = [line.split(b"\t") for line in re.findall(rb"\nCell\d+=(.*)", block)]
        if len(cells) != int(settings[b"NumCells"]):
            raise ValueError("cells are missing")
        probes += [
            (name, int(cell[x]), int(cell[y]))
            for cell in cells
            if (cell[probe] + cell[target]).upper() in PERFECT_MATCHES
        ]
    return probes, (int(chip[b"Cols"]), int(chip[b"Rows"]))


def _settings(section: bytes) -> dict[bytes, bytes]:
    return dict(re.findall(rb"^(\w+)=([^\r\n]*)", section, re.MULTILINE))


def _parse_binary_cdf(content: bytes) -> tuple[list[Probe], tuple[int, int]]:
    cursor = Cursor(content, "<", len(BINARY_CDF))
    version, columns, rows, units, control_units = cursor.unpack("I2H2I")
    if version != 1:
        raise ValueError("later versions describe genotyping arrays")
    cursor.string()  # a reference sequence
    cursor.position += 64 * units + 4 * control_units  # the units' names, the controls' positions
    probes = []
    for position in cursor.unpack(f"{units}I"):
        cursor.position = position
        (blocks,) = cursor.unpack("7xI9x")
        for _ in range(blocks):
            count, padded_name = cursor.unpack("4xI10x64s")
            name = padded_name.partition(b"\0")[0].decode()
            probes += [
                (name, x, y)
                for _, x, y, _, bases in cursor.array(BINARY_CELL, count).tolist()
                if bases.upper() in PERFECT_MATCHES
            ]
    return probes, (columns, rows)


def _read_probe_table(path: Path) -> pd.DataFrame:
    table = read_table(path)
    roles = {spelling: role for role, spellings in TABLE_COLUMNS.items() for spelling in spellings}
    found = {roles.get(re.sub(r"[\W_]", "", name.lower())): name for name in table.columns[::-1]}
    probes = pd.DataFrame({role: table[found[role]] for role in TABLE_COLUMNS if role in found})
    if probes.empty or not {"probe_set", "x", "y"} <= set(probes.columns):
        raise InputError(
            path,
            f"is neither a CDF nor a probe table (its columns are {examples(table.columns)})",
            "Give a table with the columns Probe Set Name, Probe X and Probe Y",
        )
    places = to_numbers(probes[["x", "y"]], path)
    valid = ((places >= 0) & (places < 2**16) & (places % 1 == 0)).all(axis=1)
    if not (valid := valid & (probes["probe_set"] != "")).all():
        raise InputError(
            path,
            f"a probe of {probes['probe_set'][~valid].iloc[0] or 'no probe set'} is incomplete",
            "Give every probe a probe set, and whole numbers from 0 as its x and y",
        )
    return probes.assign(x=places["x"].astype(int), y=places["y"].astype(int))
