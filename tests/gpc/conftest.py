"""Small simulated studies, and one call that runs a whole test."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_limits

from pathshift.config import GpcSettings
from pathshift.methods.gpc.permute import resample
from pathshift.methods.gpc.prepare import prepare
from pathshift.methods.gpc.results import gather
from pathshift.model.pathway import Pathway
from pathshift.stats.design.model import Design


@dataclass
class Study:
    """Values and labels that a test may edit before it runs them."""

    values: np.ndarray
    genes: list[str]
    is_case: np.ndarray | None
    pathways: list[Pathway]
    covariates: np.ndarray | None = None
    blocks: np.ndarray | None = None
    features: list[str] | None = None

    def rows(self, pathway):
        return np.flatnonzero(np.isin(self.genes, pathway.genes))

    def add(self, name, rows):
        self.pathways.append(Pathway.build(name, name, [], [self.genes[row] for row in rows]))

    def prepare(self, threads=1, seed=1, **settings):
        n = self.values.shape[1]
        labels = np.zeros(n, bool) if self.is_case is None else self.is_case
        design = Design(
            samples=tuple(f"s{sample:04}" for sample in range(n)),
            matrix=np.column_stack([np.ones(n), labels]),
            contrast=np.array([0.0, 1.0]),
            covariates=np.empty((n, 0)) if self.covariates is None else self.covariates,
            blocks=self.blocks,
            is_case=self.is_case,
            groups=tuple("tumour" if label else "normal" for label in labels),
        )
        values = pd.DataFrame(self.values, self.features or self.genes, design.samples)
        chosen = GpcSettings(**{"permutations": 39} | settings)
        return prepare(
            values,
            self.genes,
            design,
            self.pathways,
            chosen,
            seed=seed,
            symbols={},
            is_missing=np.zeros(values.shape, bool),
            threads=threads,
        )

    def run(self, **settings):
        test = self.prepare(**settings)
        return gather(test, [resample(test, range(test.blocks))])

    def run_unfiltered(self, **settings):
        return self.run(**{"min_variance": 0, "min_alignment": 0} | settings)


def simulated(seed=0, cases=12, controls=15, genes=80, sizes=(2, 6, 10, 30)):
    """Genes that share two factors, of which the first few make pathways with a factor each."""
    random = np.random.default_rng(seed)
    n = cases + controls
    values = 8 + random.normal(size=(genes, n))
    values += 0.5 * random.normal(size=(genes, 2)) @ random.normal(size=(2, n))
    is_case = random.permutation(np.arange(n) < cases)
    study = Study(values, [f"g{gene:04}" for gene in range(genes)], is_case, [])
    for number, size in enumerate(sizes):
        rows = sum(sizes[:number]) + np.arange(size)
        values[rows] += np.outer(random.uniform(0.8, 2, size), random.normal(size=n))
        study.add(f"p{number}", rows)
    return study


@pytest.fixture
def simulate():
    return simulated


@pytest.fixture
def make_study():
    return Study


@pytest.fixture(autouse=True)
def _one_blas_thread():
    """The references make many small SVDs, which threads only slow down."""
    with threadpool_limits(1):
        yield
