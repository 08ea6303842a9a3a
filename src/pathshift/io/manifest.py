"""The record that one download job leaves: which files it got, from where, and when."""

import os
from pathlib import Path

from pydantic import BaseModel


class Download(BaseModel):
    """One cached file, or a folder unpacked from one. `role` says what it is to its reader."""

    role: str = ""
    path: Path
    url: str
    sha256: str
    date: str


class Manifest(BaseModel):
    """Everything that an accession, a database or an organism's gene tables implied."""

    source: str
    release: str | None = None
    files: list[Download]

    def paths(self, role: str) -> list[Path]:
        """Return the files that play `role`."""
        return [file.path for file in self.files if file.role == role]

    def write(self, path: Path) -> None:
        """Save with relative paths, so that the download folder can move to another machine."""
        copy = self.model_copy(deep=True)
        for file in copy.files:
            file.path = Path(os.path.relpath(file.path, path.parent))
        path.write_text(copy.model_dump_json(indent=2), encoding="utf-8")

    @classmethod
    def read(cls, path: Path) -> Manifest:
        """Load a saved manifest, with paths that hold from the working directory."""
        manifest = cls.model_validate_json(path.read_bytes())
        for file in manifest.files:
            file.path = Path(os.path.normpath(path.parent / file.path))
        return manifest
