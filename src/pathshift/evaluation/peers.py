"""Other packages' gene-set tests, each on the genes that pathshift tests.

A package that is not installed returns no ordering.
"""

import shutil
import subprocess
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import pandas as pd

from pathshift.base.arrays import Floats
from pathshift.model.comparison import Comparison
from pathshift.model.pathway import Pathway

LIMMA = ("fry, directional", "fry, mixed", "camera")
GSEAPY = ("GSEApy, by p-value", "GSEApy, by NES")
DECOUPLER = "decoupler, ULM"
NAMES = (*LIMMA, *GSEAPY, DECOUPLER)

_NO_LIMMA = 77
_GSEAPY_MIN_GROUP = 3


class Ordering(NamedTuple):
    """What a method sorts the sets by, lowest first; and their directions, if it gives any."""

    keys: Floats
    signs: Floats | None = None


def limma(comparison: Comparison, sets: Sequence[Sequence[int]]) -> dict[str, Ordering]:
    """Order sets of the comparison's rows by fry and camera; counts go through voom."""
    if not shutil.which("Rscript"):
        return {}
    values, design = comparison.values.to_numpy(), comparison.design
    tables = {"values": values, "design": design.matrix, "contrast": design.contrast}
    if libraries := comparison.libraries:
        tables |= {"values": libraries.counts(values), "sizes": libraries.size}
    with TemporaryDirectory() as name:
        folder = Path(name)
        for table, numbers in tables.items():
            np.savetxt(folder / f"{table}.tsv", numbers, "%.12g", "\t")
        lines = ("\t".join(str(row + 1) for row in rows) + "\n" for rows in sets)
        (folder / "sets.tsv").write_text("".join(lines))
        done = subprocess.run(["Rscript", Path(__file__).with_name("limma.R")], cwd=folder)
        if done.returncode == _NO_LIMMA:
            return {}
        done.check_returncode()
        fry, mixed, camera, fry_signs, camera_signs = pd.read_csv(folder / "p.csv").to_numpy().T
    found = Ordering(fry, fry_signs), Ordering(mixed), Ordering(camera, camera_signs)
    return dict(zip(LIMMA, found, strict=True))


def gseapy(comparison: Comparison, sets: Sequence[Sequence[int]], seed: int) -> dict[str, Ordering]:
    """Run GSEA with its defaults, but for the limits on a set's size. It knows nothing of pairs."""
    groups = list(comparison.design.groups)
    if not find_spec("gseapy") or min(map(groups.count, groups)) < _GSEAPY_MIN_GROUP:
        return {}
    from gseapy import gsea

    # Ids that look like numbers would be read as a sample.
    table = comparison.values.reset_index(drop=True).rename(index="G{}".format)
    named = {f"S{number}": [f"G{row}" for row in rows] for number, rows in enumerate(sets)}
    run = gsea(table, named, groups, min_size=1, max_size=len(table), threads=1, seed=seed)
    p, nes = run.res2d.set_index("Term").reindex(named)[["NOM p-val", "NES"]].to_numpy(float).T
    signs = np.sign(nes) * (1 if run.pheno_pos == "case" else -1)
    return dict(zip(GSEAPY, (Ordering(p, signs), Ordering(-np.abs(nes), signs)), strict=True))


def prerank(comparison: Comparison, sets: Sequence[Sequence[int]], seed: int) -> Floats | None:
    """Return the sets' false discovery rates by GSEApy's prerank, on the genes' moderated t."""
    if not find_spec("gseapy"):
        return None
    t = pd.Series(comparison.t).rename("G{}".format)
    named = {f"S{number}": [f"G{row}" for row in rows] for number, rows in enumerate(sets)}
    run = import_module("gseapy").prerank(
        t, named, min_size=1, max_size=len(t), threads=1, seed=seed
    )
    return np.asarray(run.res2d.set_index("Term").reindex(named)["FDR q-val"], float)


def decoupler(comparison: Comparison, sets: Sequence[Pathway]) -> dict[str, Ordering]:
    """Run its univariate linear model on the genes' moderated t."""
    if not find_spec("decoupler"):
        return {}
    ulm = import_module("decoupler").mt.ulm
    rows = [(own.id, gene, own.weights.get(gene, 1.0)) for own in sets for gene in own.genes]
    net = pd.DataFrame(rows, columns=["source", "target", "weight"])
    scores = ulm(pd.DataFrame([comparison.fit.t], ["t"], comparison.genes), net)[0]
    own = scores.iloc[0].reindex([each.id for each in sets]).to_numpy(float)
    return {DECOUPLER: Ordering(-np.abs(own), np.sign(own))}
