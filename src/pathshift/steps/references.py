"""Gene tables, pathways and networks: read once, and kept in the user's cache by their content."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from pathshift.io.cache import restore, store
from pathshift.io.manifest import Manifest
from pathshift.readers.identifiers import GeneTable
from pathshift.workflow.checksums import checksums, code_checksum


def sources(files: Iterable[str], manifests: Iterable[str | Path], role: str) -> list[Path]:
    """Return the user's files, and the downloaded ones that play `role`."""
    downloaded = [path for name in manifests for path in Manifest.read(Path(name)).paths(role)]
    return [*map(Path, files), *downloaded]


def load_gene_index(index: Sequence[str | Path]) -> GeneTable:
    """Load the run's index of gene ids, if it has one."""
    return _loaded(Path(index[0])) if index else GeneTable.empty()


_loaded = lru_cache(1)(GeneTable.load)


def read_reference(root: Path, settings: Mapping[str, Any], threads: int) -> None:
    """Write the index of gene ids, a collection of pathways or a network."""
    kind, folder, links = settings["kind"], root / settings["folder"], settings["links"]
    manifests, index = ([root / path for path in settings[key]] for key in ("downloads", "genes"))
    files = sources(settings["files"], manifests, "genes" if kind == "genes" else "pathways")
    contents = [
        [(Path(file).relative_to(path.parent), own) for file, own in checksums([path]).items()]
        for path in (*files, *index, *map(Path, links))
    ]
    key = code_checksum("reading"), kind, settings["organism"], contents
    outputs = [folder / name for name in settings["outputs"]]
    if restore(key, outputs):
        return
    from pathshift.readers.pathways.assembly import read_collection
    from pathshift.readers.pathways.footprints import read_footprints
    from pathshift.readers.pathways.regulons import read_regulons

    genes, organism = load_gene_index(index), settings["organism"]
    if kind == "genes":
        GeneTable.read(files).save(outputs[0])
    elif kind == "regulons":
        read_regulons(files, genes, organism=organism).write(folder)
    elif kind == "footprints":
        read_footprints(files, genes, organism=organism, links=[*map(Path, links)]).write(folder)
    else:
        read_collection(files, genes, organism=organism, threads=threads).write(folder)
    store(key, outputs)
