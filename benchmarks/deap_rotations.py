"""Time DEAP's rotation stage beside limma's `mroast`, and the DEAP paper's workload.

    PATHSHIFT_DATA=... python benchmarks/deap_rotations.py [STUDY ...]

The studies are folders of the data's `benchmark/`, and the pathways are all of human KEGG.
"""

import sys
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from common import CONTRAST, data, mroast_command, run, seconds

from pathshift import read_pathways, run_deap
from pathshift.analysis import Analysis
from pathshift.config import Contrast, DeapSettings
from pathshift.methods import DEAP
from pathshift.methods.deap.rotate import resample
from pathshift.methods.deap.unfold import unfold_pathways
from pathshift.model.study import Study

STUDIES = ["GSE19420", "GSE16759", "GSE30153"]
ROTATIONS = 9999


def rotation_stage(study, kegg):
    folder = data(f"benchmark/{study}")
    values = pd.read_table(folder / "expression.tsv.gz", index_col=0).rename(index=str)
    samples = pd.read_table(folder / "samples.tsv", dtype=str)
    analysis = Analysis.of(Study(study, values, samples), Contrast(**CONTRAST), is_brief=True)

    def rotate(statistic, threads=1, rotations=ROTATIONS):
        settings = DeapSettings(statistic=statistic, rotations=rotations)
        test = analysis.prepare(DEAP, kegg, settings, required=True)
        return seconds(lambda: resample(test, range(test.blocks), threads))

    with TemporaryDirectory() as scratch:
        mroast = float(run(mroast_command(folder, kegg.pathways, ROTATIONS, scratch))[2])
    times = {name: rotate(name) for name in ("log_ratio", "moderated_t", "log_of_means")}
    one, two = (rotate("log_ratio", threads, 5 * ROTATIONS) for threads in (1, 2))
    return {
        "mroast s": mroast,
        **{f"{name} s": time for name, time in times.items()},
        **{f"mroast / {name}": mroast / time for name, time in times.items()},
        "run_deap s": seconds(lambda: run_deap(values, samples, kegg, CONTRAST)),
        "two threads": one / two,
    }


def papers_workload(data_sets=90, samples=10, proteins=1000, pathways=1000, rotations=100):
    """Each pathway is a random tree of 5 to 40 proteins with three more edges, for cycles."""
    random = np.random.default_rng(1)
    rows = []
    for pathway in range(pathways):
        members = random.choice(proteins, random.integers(5, 41), replace=False)
        links = [(random.choice(members[:i]), members[i]) for i in range(1, len(members))]
        links += [random.choice(members, 2, replace=False) for _ in range(3)]
        rows += [(pathway, *link, random.choice([1, 1, -1])) for link in links]
    edges = pd.DataFrame(rows, columns=["pathway", "source", "target", "sign"])
    sheet = pd.DataFrame({"sample": range(samples)})

    def analyse():
        for _ in range(data_sets):
            ratios = pd.DataFrame(random.normal(size=(proteins, samples)))
            run_deap(ratios, sheet, edges, {"ratios": True}, rotations=rotations)

    return seconds(analyse, runs=1)


if __name__ == "__main__":
    kegg = read_pathways(data("pathways/kegg-hsa"))
    unfolded = unfold_pathways(kegg.pathways, DeapSettings().max_states)
    print(f"{len(unfolded.ids)} pathways, {(~unfolded.exact).sum()} of them inexact")
    rows = {study: rotation_stage(study, kegg) for study in sys.argv[1:] or STUDIES}
    print(pd.DataFrame(rows).round(2).to_string())
    print(f"The paper's workload through run_deap: {papers_workload():.1f} s")
