"""The memory and time of summing single cells: `python benchmarks/single_cells.py [CELLS]`."""

import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import anndata
import h5py
import numpy as np
import pandas as pd

GENES, DETECTED, BATCH = 20_000, 500, 10_000
KEYS = {"donor": 40, "group": 2, "cell_type": 10}
READ = (
    f"import sys, pathshift; print(pathshift.prepare_study(sys.argv[1], pseudobulk={list(KEYS)}))"
)


def simulate(path: Path, cells: int) -> None:
    """Write the counts a batch at a time, as a compressed sparse row matrix."""
    random = np.random.default_rng(0)
    pd.options.future.infer_string = False
    obs = {
        key: pd.Categorical.from_codes(
            random.integers(n, size=cells), [f"{key}{i}" for i in range(n)]
        )
        for key, n in KEYS.items()
    }
    names = [f"cell{i}" for i in range(cells)], [f"g{i}" for i in range(GENES)]
    anndata.AnnData(obs=pd.DataFrame(obs, names[0]), var=pd.DataFrame(index=names[1])).write(path)
    with h5py.File(path, "a") as file:
        matrix = file.create_group("X")
        matrix.attrs.update({"encoding-type": "csr_matrix", "encoding-version": "0.1.0"})
        matrix.attrs["shape"], matrix["indptr"] = (cells, GENES), np.arange(cells + 1) * DETECTED
        data = matrix.create_dataset("data", cells * DETECTED, "f4")
        indices = matrix.create_dataset("indices", cells * DETECTED, "i4")
        for start in range(0, cells, BATCH):
            shape, stride = (min(BATCH, cells - start), DETECTED), GENES // DETECTED
            span = slice(start * DETECTED, (start + shape[0]) * DETECTED)
            genes = np.arange(0, GENES, stride) + random.integers(stride, size=shape, dtype="i4")
            indices[span], data[span] = genes.ravel(), 1 + genes.ravel() % 7


if __name__ == "__main__":
    cells = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    with TemporaryDirectory() as folder:
        simulate(path := Path(folder, "cells.h5ad"), cells)
        subprocess.run([sys.executable, "-c", READ, path], check=True)
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        print(
            f"{cells:,} cells, {path.stat().st_size / 1e9:.1f} GB on disk:"
            f" {used.ru_utime + used.ru_stime:.0f} s of processor time,"
            f" {used.ru_maxrss / 1e6:.2f} GB at the peak"
        )
