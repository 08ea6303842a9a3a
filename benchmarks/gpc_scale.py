"""Measure the time and peak memory of each GPC step on a very large study.

    python benchmarks/gpc_scale.py [GENESxSAMPLESxPATHWAYS]

Each step runs in a process of its own and exchanges pickles, as the workflow's jobs do, with the
default settings but few permutations. Two shards of different lengths show that memory does not
grow with their number.
"""

import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from pathshift.workflow.job import load, save
from pathshift.config import GpcSettings
from pathshift.methods import GPC

SHARDS = range(1), range(1, 3)


def prepare_step(folder, shape):
    from gpc_permutations import study

    from pathshift.methods.gpc.model import BLOCK

    analysis, collection = study(*shape)
    settings = GpcSettings(permutations=SHARDS[-1].stop * BLOCK)
    test = analysis.prepare(GPC, collection, settings, required=True)
    save(test, folder / "test")
    return f"{test.pathways['tested'].sum():,} pathways tested"


def resample_step(folder, blocks):
    tally = GPC.steps.resample(load(folder / "test"), blocks)
    save(tally, folder / f"tally{blocks.start}")
    return f"{len(tally.maxima)} permutations"


def gather_step(folder):
    tallies = (load(folder / f"tally{blocks.start}") for blocks in SHARDS)
    result = GPC.steps.gather(load(folder / "test"), tallies)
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
            (prepare_step, folder, shape),
            *((resample_step, folder, blocks) for blocks in SHARDS),
            (gather_step, folder),
        ]:
            print(pool.submit(measured, *step).result(), flush=True)
