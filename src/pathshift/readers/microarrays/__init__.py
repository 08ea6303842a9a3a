"""Raw Affymetrix arrays: CEL files and chip layouts, summarised by RMA or gcRMA."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pathshift.io.files import head

if TYPE_CHECKING:
    from pathshift.readers.values.measurements import Measurements

TEXT_CEL = b"[CEL]"
BINARY_CEL = b"\x40\0\0\0\x04\0\0\0"
CONSOLE_CEL = b"\x3b\x01"

Method = Literal["rma", "gcrma"]


def is_cel(path: Path) -> bool:
    """Tell from its first bytes whether a file is a CEL file."""
    return head(path, 8).startswith((TEXT_CEL, BINARY_CEL, CONSOLE_CEL))


def read_arrays(
    files: Mapping[str, Path], layout: Path, method: Method = "rma", threads: int = 1
) -> Measurements:
    """Summarise each sample's CEL file to log2 values of the probe sets in `layout`."""
    from pathshift.readers.microarrays.summarise import summarise

    return summarise(files, layout, method, threads)
