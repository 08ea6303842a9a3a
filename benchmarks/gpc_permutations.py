"""Time one GPC permutation of all pairs beside SciPy and beside the bare matrix product.

    python benchmarks/gpc_permutations.py [GENESxSAMPLESxPATHWAYS ...]

Every pathway is tested, and each permutation includes its alignment, but not coordination. The
one-core figures are CPU time, the best of three runs; the gain from two threads is wall time, and
needs a quiet machine.
"""

import sys
import time

import numpy as np
import pandas as pd
from scipy import stats
from threadpoolctl import threadpool_limits

from pathshift.analysis import Analysis
from pathshift.config import Contrast, GpcSettings
from pathshift.methods import GPC
from pathshift.methods.gpc.model import BLOCK
from pathshift.methods.gpc.summary import centre_groups
from pathshift.model.collection import Collection
from pathshift.model.pathway import Pathway
from pathshift.model.study import Study

SHAPES = ["12533x102x173", "20000x24x300", "8000x60x50", "15000x300x200"]
BLOCKS = 20


def study(genes, samples, pathways, median_size=40):
    """Simulate arrays with ten shared factors, and gene sets that each have one of their own."""
    random = np.random.default_rng(1)
    strengths = random.normal(size=(genes, 10)) * 0.6 / np.arange(1, 11) ** 0.5
    values = 8 + strengths @ random.normal(size=(10, samples))
    values += random.normal(size=values.shape)
    names = [f"g{gene:05}" for gene in range(genes)]
    sizes = random.lognormal(np.log(median_size), 0.8, pathways).clip(5, 500).astype(int)
    sets = []
    for number, size in enumerate(sizes):
        rows = random.choice(genes, size, replace=False)
        values[rows] += np.outer(random.normal(0.8, 0.4, size), random.normal(size=samples))
        sets.append(Pathway.build(f"p{number}", f"set {number}", [], [names[r] for r in rows]))
    sheet = pd.DataFrame({"sample": [f"s{sample:04}" for sample in range(samples)]})
    sheet["group"] = np.resize(["case", "control"], samples)
    expression = pd.DataFrame(values, names, sheet["sample"].tolist())
    contrast = Contrast(column=["group"], case="case", control="control")
    return Analysis.of(Study("simulated", expression, sheet), contrast), Collection(sets)


def seconds(work, clock=time.process_time, runs=3):
    times = []
    for _ in range(runs):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def scipy_permutation(test):
    """Return one permutation as it would be written with SciPy: ranks, one product and SVDs."""
    is_case = test.design.is_case
    genes, summaries = (centre_groups(rows, is_case) for rows in (test.values, test.summaries))
    random = np.random.default_rng(1)

    def unit_ranks(rows):
        ranks = stats.rankdata(rows, axis=1).astype(np.float32) - (rows.shape[1] + 1) / 2
        return ranks / np.linalg.norm(ranks, axis=1, keepdims=True)

    def scores(labels):
        left = np.hstack([unit_ranks(summaries[:, labels]), -unit_ranks(summaries[:, ~labels])])
        right = np.hstack([unit_ranks(genes[:, labels]), unit_ranks(genes[:, ~labels])])
        return np.abs(left @ right.T)

    def loadings(rows):
        return np.linalg.svd(rows - rows.mean(axis=1, keepdims=True), full_matrices=False)[0][:, 0]

    observed = scores(is_case)
    extreme = np.zeros(observed.shape, np.uint16)

    def permutation():
        labels = random.permutation(is_case)
        sets = (genes[members] for members in test.pairs.members)
        cosines = [abs(loadings(rows[:, labels]) @ loadings(rows[:, ~labels])) for rows in sets]
        permuted = scores(labels)
        extreme[:] += (permuted >= observed) & (cosines >= test.pairs.min_alignment)[:, None]
        return np.bincount((permuted * 8192).astype(np.intp).ravel()), permuted.max()

    return permutation


def measure(genes, samples, pathways):
    analysis, collection = study(genes, samples, pathways)
    settings = GpcSettings(
        permutations=BLOCKS * BLOCK, min_variance=0, min_alignment=1e-4, coordination=0
    )
    test = analysis.prepare(GPC, collection, settings, required=True)
    left, right = np.ones((pathways, samples), np.float32), np.ones((samples, genes), np.float32)
    out = left @ right

    def run(threads=1):
        GPC.steps.resample(test, range(test.blocks), threads)

    ours = seconds(run) / settings.permutations
    scipy = seconds(scipy_permutation(test))
    product = seconds(lambda: np.matmul(left, right, out=out), runs=20)
    one, two = (seconds(lambda t=t: run(t), time.perf_counter, runs=2) for t in (1, 2))
    return {
        "pathshift ms": 1000 * ours,
        "SciPy ms": 1000 * scipy,
        "product ms": 1000 * product,
        "SciPy / pathshift": scipy / ours,
        "pathshift / product": ours / product,
        "two threads": one / two,
        "prepare s": seconds(
            lambda: analysis.prepare(GPC, collection, GpcSettings(), True), runs=2
        ),
    }


if __name__ == "__main__":
    with threadpool_limits(1):
        rows = {shape: measure(*map(int, shape.split("x"))) for shape in sys.argv[1:] or SHAPES}
    print(pd.DataFrame(rows).round(2).to_string())
