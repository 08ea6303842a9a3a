"""What the jobs of a sharded test hand on to each other, within one run."""

import pickle
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pathshift.stats.resampling import shard_blocks

if TYPE_CHECKING:
    from pathshift.methods.method import Method, Result, Steps, Test


def save_test(steps: Steps, test: Test, path: str) -> None:
    """Save a test with the function that resamples it, so that a shard imports that alone."""
    _save((steps.resample, test), path)


def draw_shard(test_file: str, shard: int, shards: int, threads: int, path: str) -> None:
    """Save the tally of one shard, counted from 1."""
    resample, test = _load(test_file)
    _save(resample(test, shard_blocks(test.blocks, shard - 1, shards), threads), path)


def gather_shards(steps: Steps, test_file: str, tally_files: Iterable[str]) -> Result:
    """Add up the tallies of all shards."""
    _, test = _load(test_file)
    return steps.gather(test, map(_load, tally_files))


def clear_extras(method: Method, folder: Path) -> None:
    """Remove an earlier test's other files, as Snakemake does the rule's output."""
    for name in method.extras:
        (folder / name).unlink(missing_ok=True)


def _save(value: object, path: str) -> None:
    with Path(path).open("wb") as file:
        pickle.dump(value, file, pickle.HIGHEST_PROTOCOL)


def _load(path: str) -> Any:
    with Path(path).open("rb") as file:
        return pickle.load(file)
