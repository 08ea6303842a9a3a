"""Unfolded collections, kept in memory and on disk, since every contrast needs the same."""

import json
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from tempfile import NamedTemporaryFile
from threading import Lock
from zipfile import BadZipFile

import numpy as np

from pathshift.base.compiled import cache_path
from pathshift.methods.deap.circuit import Circuits, Unfolded
from pathshift.model.pathway import Pathway

_WORTH_A_FILE = 1000  # edges
_ONE_AT_A_TIME = Lock()


def unfolded(pathways: list[Pathway], max_states: int, threads: int = 1) -> Unfolded:
    """Return what `unfold_pathways` does, without its work if that was done before."""
    with _ONE_AT_A_TIME:
        return _unfolded(tuple(pathways), max_states, threads)


@lru_cache(maxsize=2)
def _unfolded(pathways: tuple[Pathway, ...], max_states: int, threads: int) -> Unfolded:
    graphs = [(pathway.id, pathway.name, pathway.edges) for pathway in pathways]
    path = cache_path(Path(__file__).parent, json.dumps([graphs, max_states])).with_suffix(".npz")
    with suppress(OSError, BadZipFile):
        return _load(path)
    from pathshift.methods.deap.unfold import unfold_pathways

    made = unfold_pathways(pathways, max_states, threads)
    if sum(len(pathway.edges) for pathway in pathways) >= _WORTH_A_FILE:
        with suppress(OSError):  # The folder is read-only: each job unfolds for itself.
            _save(made, path)
    return made


def _save(made: Unfolded, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    names = json.dumps([made.ids, made.names, made.nodes, made.edgeless]).encode()
    with NamedTemporaryFile(dir=path.parent, delete=False) as file:
        np.savez(file, np.frombuffer(names, np.uint8), made.exact, *made.circuits)
    Path(file.name).replace(path)


def _load(path: Path) -> Unfolded:
    with np.load(path) as arrays:
        text, exact, *circuits = arrays.values()
    ids, names, nodes, edgeless = json.loads(text.tobytes())
    return Unfolded(ids, names, exact, list(map(tuple, nodes)), Circuits(*circuits), edgeless)
