"""Sequential reading of the fields of Affymetrix's binary files."""

import struct
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray


@dataclass
class Cursor:
    """A position in a file's content. Reading past the end raises struct.error or ValueError."""

    content: bytes
    byte_order: Literal["<", ">"]
    position: int = 0

    def unpack(self, fields: str) -> tuple[Any, ...]:
        """Read the fields of a `struct` format."""
        record = struct.Struct(self.byte_order + fields)
        self.position += record.size
        return record.unpack_from(self.content, self.position - record.size)

    def string(self, width: int = 1) -> bytes:
        """Read a length, and then that many characters of `width` bytes."""
        (length,) = self.unpack("I")
        return bytes(self.unpack(f"{length * width}s")[0])

    def wide_string(self) -> str:
        """Read a length, and then that much UTF-16 text."""
        return self.string(2).decode("utf-16-be")

    def array(self, dtype: np.dtype[Any], count: int) -> NDArray[Any]:
        """Read `count` records without copying them."""
        if count * dtype.itemsize > len(self.content):
            raise ValueError("more records than the file can hold")
        records = np.frombuffer(self.content, dtype, count, self.position)
        self.position += records.nbytes
        return records
