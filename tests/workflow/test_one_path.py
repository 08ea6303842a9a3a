"""The workflow, the API and `validate` are one analysis."""

import numpy as np
import pandas as pd
import pytest
from studies import TWO_GROUPS, cycles, noise, sheet

import pathshift
from pathshift.analysis import Analysis
from pathshift.config import Contrast, DeapSettings, GpcSettings
from pathshift.evaluation.benchmark import Entry
from pathshift.evaluation.trial import Trial
from pathshift.io.tables import read_result, write_table
from pathshift.methods import DEAP, GPC
from pathshift.model.collection import Collection
from pathshift.model.study import Study
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.pathways.edge_table import from_frame

ROTATIONS = {"rotations": 499}
PERMUTATIONS = {"permutations": 39, "min_variance": 0, "min_alignment": 0}


def test_all_three_agree_on_data_with_gaps_beside_another_cell_line(run_workflow, tmp_path):
    samples = sheet(8, 24)
    samples.loc[16:, "group"] = "other line"
    values, random = noise(1000, samples), np.random.default_rng(1)
    values.iloc[:, 16:] += random.normal(0, 2, (len(values), 1))
    values.iloc[:, :8] = values.iloc[:, :8].mask(random.random((len(values), 8)) < 0.45)
    files = {name: tmp_path / f"{name}.tsv" for name in ("expression", "samples")}
    write_table(values.reset_index(names="gene"), files["expression"])
    write_table(samples, files["samples"])
    write_table(cycles(200), tmp_path / "edges.tsv")
    study = {name: file.name for name, file in files.items()} | {"contrasts": {"c": TWO_GROUPS}}
    config = {"pathways": {"p": {"path": "edges.tsv"}}, "studies": {"s": study}}
    run_workflow(config | {"deap": ROTATIONS, "gpc": PERMUTATIONS}, cores=2)

    folder = tmp_path / "results/studies/s"
    expression = pd.read_parquet(folder / "expression.parquet")
    assert expression.isna().sum().sum() == values.isna().sum().sum()
    arguments = expression, pd.read_table(folder / "samples.tsv"), cycles(200), TWO_GROUPS
    collection = pathshift.read_pathways(tmp_path / "edges.tsv")
    analysis = Trial.load(Entry("s", "", ""), files, GeneTable.empty(), collection, 1).analysis
    tables = {
        "genes.tsv": [pathshift.compare_genes(*arguments[:2], TWO_GROUPS), analysis.genes()],
        "p/deap.tsv": [
            pathshift.run_deap(*arguments, **ROTATIONS).pathways,
            analysis.run(DEAP, collection, DeapSettings(**ROTATIONS)).pathways,
        ],
        "p/gpc.tsv": [
            pathshift.run_gpc(*arguments, **PERMUTATIONS).top,
            analysis.run(GPC, collection, GpcSettings(**PERMUTATIONS)).top,
        ],
    }
    for name, others in tables.items():
        for table in others:
            write_table(table, tmp_path / "table.tsv")
            expected = read_result(folder / "c" / name)
            pd.testing.assert_frame_equal(read_result(tmp_path / "table.tsv"), expected)
    assert (tables["p/deap.tsv"][0]["p_value"] <= 0.05).mean() <= 0.08


def test_deap_refuses_to_gather_without_all_its_shards():
    samples = sheet(3, 3)
    study = Study("s", noise(10, samples), samples)
    collection = Collection(from_frame(cycles(2)))
    analysis = Analysis.of(study, Contrast(**TWO_GROUPS))
    test = analysis.prepare(DEAP, collection, DeapSettings(rotations=999), required=True)
    for tallies in [], [DEAP.steps.resample(test, range(1), 1)]:
        with pytest.raises(ValueError, match="rotations were counted, not 999"):
            DEAP.steps.gather(test, tallies)
