"""Measure the time and peak memory of each GPC step on a very large study.

    python benchmarks/gpc_scale.py [GENESxSAMPLESxPATHWAYS]

Each step runs in a process of its own and exchanges pickles, as the workflow's jobs do. The
automatic thresholds are timed, and then fixed ones let every pathway through. Two shards of
different lengths show that memory does not grow with the number of permutations.
"""

import pickle
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

SHARDS = range(1), range(1, 3)


def save(item, path):
    with path.open("wb") as file:
        pickle.dump(item, file, pickle.HIGHEST_PROTOCOL)


def load(path):
    with path.open("rb") as file:
        return pickle.load(file)


def prepare_step(folder, shape, thresholds):
    from gpc_permutations import study

    from pathshift.config import GpcSettings
    from pathshift.methods.gpc.model import BLOCK
    from pathshift.methods.gpc.prepare import prepare

    settings = GpcSettings(permutations=SHARDS[-1].stop * BLOCK, **thresholds)
    test = prepare(*study(*shape), settings, seed=1, symbols={})
    save(test, folder / "test")
    return f"{test.pathways['tested'].sum():,} pathways tested"


def resample_step(folder, blocks):
    from pathshift.methods.gpc.permute import resample

    tally = resample(load(folder / "test"), blocks)
    save(tally, folder / f"tally{blocks.start}")
    return f"{len(tally.maxima)} permutations"


def gather_step(folder):
    from pathshift.methods.gpc.results import gather

    tallies = (load(folder / f"tally{blocks.start}") for blocks in SHARDS)
    result = gather(load(folder / "test"), tallies)
    result.write(folder)
    size = (folder / "gpc.parquet").stat().st_size
    return f"{result.null.observed.sum():,} pairs, {size / 1e9:.2f} GB written"


def measured(step, *arguments):
    note = step(*arguments)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return f"{step.__name__:14}{time.process_time():7.1f} CPU-s{peak:6.2f} GB  {note}"


if __name__ == "__main__":
    shape = tuple(map(int, (sys.argv[1:] or ["20000x1000x2500"])[0].split("x")))
    with (
        tempfile.TemporaryDirectory() as name,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        folder = Path(name)
        for step in [
            (prepare_step, folder, shape, {}),
            (prepare_step, folder, shape, {"min_variance": 0, "min_alignment": 1e-4}),
            *((resample_step, folder, blocks) for blocks in SHARDS),
            (gather_step, folder),
        ]:
            print(pool.submit(measured, *step).result(), flush=True)
