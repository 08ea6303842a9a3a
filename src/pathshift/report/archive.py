"""The files that the page carries, compressed, so that it opens fast and works by itself."""

import base64
import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

LARGEST_FILE = 3_000_000
"""A larger file that the page can do without stays in the results folder, and the page says so."""


@dataclass
class Archive:
    """Entries in base 64, named by their path under `root`; and the names of those too large."""

    root: Path
    entries: dict[str, str] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)

    def name(self, path: Path) -> str:
        """Return the name by which the page knows a file or folder."""
        return path.relative_to(self.root).as_posix()

    def add(self, path: Path, content: bytes) -> None:
        """Add what is no file."""
        self.entries[self.name(path)] = base64.b64encode(zlib.compress(content, 2)).decode()

    def add_json(self, path: Path, value: object) -> None:
        """Add data for the page's script."""
        self.add(path, json.dumps(value, separators=(",", ":"), allow_nan=False).encode())

    def add_files(self, files: Iterable[Path], *, are_needed: bool = False) -> None:
        """Add these files as they are."""
        for file in sorted(files):
            if are_needed or file.stat().st_size <= LARGEST_FILE:
                self.add(file, file.read_bytes())
            else:
                self.left_out.append(self.name(file))

    def extend(self, other: Archive) -> None:
        """Take in another's entries."""
        self.entries |= other.entries
        self.left_out += other.left_out
