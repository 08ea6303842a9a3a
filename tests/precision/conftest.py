import numpy as np
import pandas as pd
import pytest
from studies import TWO_GROUPS, cycles

from pathshift.analysis import Analysis
from pathshift.base.qc import Ledger
from pathshift.config import Contrast, DeapSettings
from pathshift.methods import DEAP
from pathshift.model.collection import Collection
from pathshift.model.raw_study import RawStudy
from pathshift.preparation.study import prepare_study
from pathshift.readers.pathways.edge_table import from_frame


@pytest.fixture(scope="session")
def analyse():
    """Normalise a matrix as the workflow does, and return the analysis of one contrast."""

    def run(values, samples, scale="counts", assay="expression", **contrast):
        if isinstance(values, np.ndarray):
            values = pd.DataFrame(values, columns=samples["sample"]).rename("g{}".format)
        values = values[list(samples["sample"])].astype(float).rename(str)
        genes = {gene: (gene,) for gene in values.index}
        files = "x", "table", "", values, list(values), samples.astype(str), genes, {}
        raw = RawStudy(*files, scale, assay, False, None, None, None, Ledger())
        return Analysis.of(prepare_study(raw), Contrast(**TWO_GROUPS | contrast), is_brief=True)

    return run


@pytest.fixture(scope="session")
def false_positives():
    """The shares of genes and of pathways with p <= 0.05, over some analyses of 3,000 genes."""
    pathways = Collection(from_frame(cycles(300, 10)))

    def rates(analyses):
        tables = [
            (each.genes(), each.run(DEAP, pathways, DeapSettings(rotations=199)).pathways)
            for each in analyses
        ]
        return [(pd.concat(own)["p_value"] <= 0.05).mean() for own in zip(*tables, strict=True)]

    return rates


@pytest.fixture(scope="session")
def perturbation(data):
    """The values and the sample sheet of a study."""

    def read(name):
        folder = data / "perturbation" / name
        values = pd.read_table(folder / "expression.tsv.gz", index_col=0)
        return values, pd.read_table(folder / "samples.tsv", dtype=str)

    return read
