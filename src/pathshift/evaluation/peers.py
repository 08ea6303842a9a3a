"""Other packages' gene-set tests. Each returns its orderings of the sets, lowest first.

A package that is not installed returns no ordering.
"""

import shutil
import subprocess
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from pathshift.base.arrays import Floats
from pathshift.stats.design.model import Design

LIMMA = ("fry, directional", "fry, mixed", "camera")
GSEAPY = ("GSEApy, by p-value", "GSEApy, by NES")

_NO_LIMMA = 77
_GSEAPY_MIN_GROUP = 3


def limma(values: Floats, design: Design, sets: Sequence[Sequence[int]]) -> dict[str, Floats]:
    """Return the p-values of fry and camera, for sets of rows of `values`."""
    if not shutil.which("Rscript"):
        return {}
    with TemporaryDirectory() as name:
        folder = Path(name)
        tables = {"values": values, "design": design.matrix, "contrast": design.contrast}
        for table, numbers in tables.items():
            np.savetxt(folder / f"{table}.tsv", numbers, "%.12g", "\t")
        lines = ("\t".join(str(row + 1) for row in rows) + "\n" for rows in sets)
        (folder / "sets.tsv").write_text("".join(lines))
        done = subprocess.run(["Rscript", Path(__file__).with_name("limma.R")], cwd=folder)
        if done.returncode == _NO_LIMMA:
            return {}
        done.check_returncode()
        return dict(zip(LIMMA, pd.read_csv(folder / "p.csv").to_numpy().T, strict=True))


def gseapy(
    values: Floats, design: Design, sets: Sequence[Sequence[int]], seed: int
) -> dict[str, Floats]:
    """Run GSEA with its defaults, but for the limits on a set's size. It knows nothing of pairs."""
    if not find_spec("gseapy") or min(map(design.groups.count, design.groups)) < _GSEAPY_MIN_GROUP:
        return {}
    from gseapy import gsea

    # Ids that look like numbers would be read as a sample.
    table = pd.DataFrame(values, columns=design.samples).rename(index="G{}".format)
    named = {f"S{number}": [f"G{row}" for row in rows] for number, rows in enumerate(sets)}
    run = gsea(
        table, named, list(design.groups), min_size=1, max_size=len(table), threads=1, seed=seed
    )
    found = run.res2d.set_index("Term").reindex(named)[["NOM p-val", "NES"]].to_numpy(float)
    return dict(zip(GSEAPY, (found[:, 0], -np.abs(found[:, 1])), strict=True))
