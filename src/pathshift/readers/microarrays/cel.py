"""Affymetrix CEL files: text (version 3), binary (version 4) and Command Console."""

import io
import re
import struct
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from pathshift.base.arrays import Floats
from pathshift.base.errors import InputError
from pathshift.io.files import read_bytes
from pathshift.readers.microarrays import BINARY_CEL, CONSOLE_CEL, TEXT_CEL
from pathshift.readers.microarrays.cursor import Cursor

BINARY_CELL = np.dtype([("mean", "<f4"), ("deviation", "<f4"), ("pixels", "<i2")])


class Chip(NamedTuple):
    """A type of array. The name is empty where a file does not give it."""

    name: str
    columns: int
    rows: int

    def __str__(self) -> str:
        return f"{self.name or 'an unnamed chip'} ({self.columns} x {self.rows})"


class Scan(NamedTuple):
    """One array's intensities; the cell at (x, y) has the index `x + y * chip.columns`."""

    chip: Chip
    intensities: Floats


def read_cel(path: Path) -> Scan:
    """Read a CEL file in any of its formats. Cells marked as outliers or masked are kept."""
    content = read_bytes(path)
    parsers = {TEXT_CEL: _parse_text, BINARY_CEL: _parse_binary, CONSOLE_CEL: _parse_console}
    parse = next((parsers[start] for start in parsers if content.startswith(start)), None)
    if parse is None:
        raise InputError(path, "is not a CEL file", "Give only CEL files for this study")
    try:
        chip, intensities = parse(content)
        if not 0 < len(intensities) == chip.columns * chip.rows:
            raise ValueError("cells are missing")
        if not (np.isfinite(intensities) & (intensities >= 0)).all():
            raise ValueError("impossible intensities")
    except (ValueError, LookupError, struct.error) as error:
        raise InputError(
            path, "is a truncated or corrupt CEL file", "Copy it again, or exclude the sample"
        ) from error
    return Scan(chip, intensities.astype(np.float32))


def _chip_name(header: bytes) -> str:
    match = re.search(rb"[\s\x14]([\w.-]+)\.1sq", header)
    return match[1].decode() if match else ""


def _parse_text(content: bytes) -> Scan:
    header, body = content.split(b"[INTENSITY]")
    sizes = dict(re.findall(rb"^(Cols|Rows)=(\d+)", header, re.MULTILINE))
    chip = Chip(_chip_name(header), int(sizes[b"Cols"]), int(sizes[b"Rows"]))
    table = body[body.index(b"CellHeader") :].partition(b"[")[0]
    cells = pd.read_csv(io.BytesIO(table), sep=r"\s+", dtype=float).to_numpy()
    index = cells[:, 0] + cells[:, 1] * chip.columns
    order = np.argsort(index, kind="stable")
    if np.isnan(cells).any() or (index[order] != np.arange(len(index))).any():
        raise ValueError("cells are missing")
    return Scan(chip, cells[order, 2])


def _parse_binary(content: bytes) -> Scan:
    cursor = Cursor(content, "<", len(BINARY_CEL))
    columns, rows, cells = cursor.unpack("3I")
    header, _algorithm, _parameters = cursor.string(), cursor.string(), cursor.string()
    cursor.unpack("4I")  # the margin, and the numbers of outliers, masked cells and subgrids
    return Scan(Chip(_chip_name(header), columns, rows), cursor.array(BINARY_CELL, cells)["mean"])


def _parse_console(content: bytes) -> Scan:
    cursor = Cursor(content, ">", len(CONSOLE_CEL))
    _groups, first_group = cursor.unpack("2I")
    if cursor.string() != b"affymetrix-calvin-intensity":
        raise ValueError("not the intensities of one channel")
    _file_id, _created, _locale = cursor.string(), cursor.wide_string(), cursor.wide_string()
    header = _console_parameters(cursor)
    chip = Chip(
        header["affymetrix-array-type"].decode("utf-16-be").partition("\0")[0],
        int.from_bytes(header["affymetrix-cel-cols"][:4]),
        int.from_bytes(header["affymetrix-cel-rows"][:4]),
    )
    cursor.position = first_group
    _next_group, cursor.position = cursor.unpack("2I")
    first_value, _next_table = cursor.unpack("2I")
    if cursor.wide_string() != "Intensity":
        raise ValueError("the intensities do not come first")
    cursor.position = first_value
    return Scan(chip, cursor.array(np.dtype(">f4"), chip.columns * chip.rows))


def _console_parameters(cursor: Cursor) -> dict[str, bytes]:
    parameters = {}
    for _ in range(cursor.unpack("I")[0]):
        name, value, _type = cursor.wide_string(), cursor.string(), cursor.wide_string()
        parameters[name] = value
    return parameters
