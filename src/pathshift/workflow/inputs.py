"""Loading a job's input files as the objects that the library takes."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from pathshift.io.manifest import Manifest
from pathshift.readers.identifiers import GeneTable


def sources(files: Iterable[str], manifests: Iterable[str], role: str) -> list[Path]:
    """Return the user's files, and the downloaded ones that play `role`."""
    downloaded = [path for name in manifests for path in Manifest.read(Path(name)).paths(role)]
    return [*map(Path, files), *downloaded]


def load_gene_index(index: Sequence[str]) -> GeneTable:
    """Load the run's index of gene ids, if it has one."""
    return GeneTable.load(Path(index[0])) if index else GeneTable.empty()
