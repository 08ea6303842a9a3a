"""The record of a run: its settings, its software, and where each input came from."""

import platform
import re
from collections.abc import Iterable, Mapping
from importlib.metadata import requires, version
from pathlib import Path
from typing import Any

from pathshift.io.files import sha256
from pathshift.io.manifest import Manifest
from pathshift.workflow.checksums import code_checksum, digest, files_under


def provenance(
    settings: dict[str, Any],
    inputs: Iterable[Path],
    checksums: Mapping[str, str],
    manifests: Iterable[Path],
) -> dict[str, Any]:
    """Describe a run that read the user's `inputs` and the downloads in `manifests`.

    `checksums` are those that the inputs had when the run began, if they existed by then.
    """
    local = [
        {
            "path": str(file),
            "sha256": checksums.get(str(file)) or sha256(file),
            "origin": "local file",
        }
        for path in inputs
        for file in files_under(path)
    ]
    downloaded = [
        {
            "path": str(file.path),
            "sha256": file.sha256,
            "origin": file.url,
            "source": manifest.source,
            "release": manifest.release,
            "date": file.date,
        }
        for manifest in map(Manifest.read, manifests)
        for file in manifest.files
    ]
    return {"settings": settings, "versions": _versions(), "inputs": [*local, *downloaded]}


def _versions() -> dict[str, str]:
    needed = [line for line in requires("pathshift") or [] if ";" not in line]
    libraries = [re.split(r"[^\w-]", line)[0] for line in needed]
    return {
        "pathshift": version("pathshift"),
        "code": digest([code_checksum("reading"), code_checksum("analysis")]),
        "python": platform.python_version(),
        **{library: version(library) for library in libraries},
    }
