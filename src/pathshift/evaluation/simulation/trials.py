"""The DEAP paper's experiments: simulate studies of one pathway, and test each by every method."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from pathshift.base.arrays import Floats
from pathshift.base.progress import progress
from pathshift.config import Contrast
from pathshift.evaluation.simulation import comparators
from pathshift.evaluation.simulation.planted import Planted
from pathshift.evaluation.simulation.variants import Copies
from pathshift.stats.design.build import build_design
from pathshift.stats.resampling import block_sizes, generator
from pathshift.stats.rotation_space import rotation_space

BACKGROUND = 1000
"""The unchanged genes of each study, with which GSEA and SPIA compare the pathway."""

_BLOCK = 50


class Point(NamedTuple):
    """The mean effect of the genes that change, its variance among them, and the sample size."""

    effect: float = 0.5
    variance: float = 0.0
    samples: int = 10


NULL = Point(effect=0.0)
CURVES = {
    "effect": [Point(effect=quarters / 4) for quarters in range(9)],
    "variance": [Point(variance=halves / 2) for halves in range(5)],
    "samples": [Point(samples=samples) for samples in (3, 5, 10, 15, 20)],
}


def run_trials(planted: Planted, simulations: int, resamples: int, seed: int) -> pd.DataFrame:
    """Return a row for each simulated study at each point of the curves."""
    pathway = planted.pathway
    copies = Copies(pathway, min(_BLOCK, simulations))
    points = sorted({point for curve in CURVES.values() for point in curve})
    tables = []
    for point in progress(points, len(points), "Simulations"):
        for block, size in enumerate(block_sizes(simulations, _BLOCK)):
            random = generator(seed, f"{pathway.id} {tuple(point)}", block)
            trials = _test(planted, copies, point, resamples, random)
            tables.append(trials.head(size).assign(**point._asdict()))
    return pd.concat(tables, ignore_index=True).assign(pathway=pathway.name or pathway.id)


def simulate(directions: Floats, point: Point, studies: int, random: np.random.Generator) -> Floats:
    """Return log ratios, studies by genes by samples: direction * (effect + g) + e."""
    g = random.normal(0, np.sqrt(point.variance), (studies, len(directions), 1))
    e = random.standard_normal((studies, len(directions), point.samples))
    return directions[:, None] * (point.effect + g) + e


def _test(
    planted: Planted, copies: Copies, point: Point, resamples: int, random: np.random.Generator
) -> pd.DataFrame:
    pathway = planted.pathway
    rows = {gene: row for row, gene in enumerate(pathway.genes)}
    directions = np.array([planted.directions.get(gene, 0) for gene in rows] + [0] * BACKGROUND)
    ratios = simulate(directions, point, copies.count, random)

    sheet = pd.DataFrame({"sample": list(map(str, range(point.samples)))})
    space = rotation_space(ratios[0], build_design(sheet, Contrast(ratios=True)), "pooled")
    coordinates = ratios @ space.axes
    effects = coordinates[..., 0].T
    t = effects / np.sqrt(np.square(coordinates[..., 1:]).mean(axis=2)).T
    changed = np.abs(t) >= -special.stdtrit(point.samples - 1, comparators.CHANGED / 2)

    members = coordinates[:, : len(rows)]
    return pd.DataFrame(
        {
            **copies.p_values(members, resamples, random),
            "gsea": comparators.gsea(pathway, rows, t, resamples, random),
            "spia": comparators.spia(pathway, rows, effects, changed, resamples, random),
            "recovered": [genes == set(planted.directions) for genes in copies.path_genes(members)],
        }
    )
