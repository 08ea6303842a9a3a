"""Measure the peak memory and CPU time of RMA or gcRMA on made-up arrays.

Usage: python benchmarks/rma_memory.py [--arrays 100] [--method rma] [--threads 1]

The arrays have the size of HG-U133 Plus 2.0, the largest common 3' expression chip.
"""

import argparse
import resource
import struct
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from pathshift.readers.microarrays import read_arrays
from pathshift.readers.microarrays.cel import BINARY_CELL

SIDE, PROBE_SETS, PROBES = 1164, 54_675, 11
DISTINCT_ARRAYS = 10
"""More arrays than this read the same files again, which spares the disk and nothing else."""


def write_study(folder: Path) -> None:
    rng = np.random.default_rng(1)
    row, x = np.divmod(np.arange(PROBE_SETS * PROBES), SIDE)
    bases = rng.choice(np.frombuffer(b"ACGT", "S1"), (len(x), 25))
    names = [f"{n}_at" for n in np.arange(len(x)) // PROBES]
    sequences = bases.view("S25").ravel().astype(str)
    table = pd.DataFrame({"probe_set": names, "x": x, "y": 2 * row, "sequence": sequences})
    table.to_csv(folder / "probes.tsv", sep="\t", index=False)

    levels = rng.lognormal(5, 1.5, PROBE_SETS).repeat(PROBES)
    header = struct.pack("<5i", 64, 4, SIDE, SIDE, SIDE**2) + bytes(28)
    cells = np.zeros((SIDE, SIDE), BINARY_CELL)
    for number in range(DISTINCT_ARRAYS):
        cells["mean"] = rng.lognormal(4.5, 0.3, cells.shape).round()
        cells["mean"][2 * row, x] += (levels * rng.lognormal(0, 0.4, len(x))).round()
        (folder / f"{number}.CEL").write_bytes(header + cells.tobytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--arrays", type=int, default=100)
    parser.add_argument("--method", choices=["rma", "gcrma"], default="rma")
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        folder = Path(name)
        with ProcessPoolExecutor(1, get_context("spawn")) as apart:
            apart.submit(write_study, folder).result()
        files = {f"s{n}": folder / f"{n % DISTINCT_ARRAYS}.CEL" for n in range(options.arrays)}
        start = time.process_time()
        found = read_arrays(files, folder / "probes.tsv", options.method, options.threads)
        seconds = time.process_time() - start
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    sets, arrays = found.values.shape
    print(f"{options.method}, {arrays} arrays, {sets} sets: {seconds:.1f} s, {peak / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
