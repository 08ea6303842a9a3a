"""The threads, memory and time that a job asks for, from the size of what it reads.

Snakemake calls the functions that are made here, and fills in their arguments by name. Memory and
time go to a cluster's scheduler; a local run heeds them only under `--resources mem_mb=...`.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from pathshift.io.manifest import Manifest
from pathshift.workflow.checksums import files_under

MAX_THREADS = 8

# What a file counts for: a compressed one unpacks, and cells are streamed.
_WEIGHTS = dict.fromkeys((".gz", ".bz2", ".xz", ".zst", ".tgz", ".zip", ".xlsx"), 4) | {
    ".h5ad": 0.05
}
_MINUTES_PER_MB = 0.05


def needs(
    mb: int = 2000, mb_per_input_mb: float = 8, minutes: float | Callable[[Any], float] = 15
) -> dict[str, Callable[..., int]]:
    """Return a rule's resources. Both grow with its input, and double with each retry.

    Args:
        mb: The memory that the job needs for a small input.
        mb_per_input_mb: What it needs on top of that for each megabyte that it reads.
        minutes: Its time limit for a small input, or a function of its wildcards that gives it.
    """

    def mem_mb(wildcards: Any, input: Iterable[str], attempt: int) -> int:
        return _for_attempt(mb + mb_per_input_mb * megabytes(input), attempt)

    def runtime(wildcards: Any, input: Iterable[str], attempt: int) -> int:
        least = minutes(wildcards) if callable(minutes) else minutes
        return _for_attempt(least + _MINUTES_PER_MB * megabytes(input), attempt)

    return {"mem_mb": mem_mb, "runtime": runtime}


def thread_per(mb: float) -> Callable[..., int]:
    """Return a rule's threads: one for each `mb` of input, so that small jobs run side by side."""
    return lambda wildcards, input: threads_for(megabytes(input) / mb)


def threads_for(portions: float) -> int:
    """Return the threads for some work, of which each portion is worth a thread."""
    return min(max(1, math.ceil(portions)), MAX_THREADS)


def megabytes(paths: Iterable[str | Path]) -> float:
    """Estimate the unpacked size of files, folders and downloads; those yet to be made count 0."""
    return sum(
        file.stat().st_size / 1e6 * _WEIGHTS.get(file.suffix, 1)
        for path in paths
        for file in _files_behind(Path(path))
    )


def _files_behind(path: Path) -> Iterator[Path]:
    if path.suffix == ".json" and "manifests" in path.parts and path.exists():
        for download in Manifest.read(path).files:
            yield from files_under(download.path)
    else:
        yield from files_under(path)


def _for_attempt(amount: float, attempt: int) -> int:
    return math.ceil(amount) << (attempt - 1)
