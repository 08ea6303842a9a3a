from functools import cache
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from studies import TWO_GROUPS, expression, sheet

import pathshift
from pathshift.analysis import Analysis
from pathshift.base.networks import FOOTPRINTS, REGULONS
from pathshift.config import Contrast
from pathshift.model.study import Study


@pytest.fixture
def changed():
    """The analysis of genes in 4 + 4 samples, of which some change by the given amounts."""

    def make(effects=(), seed=0, regulons=None, shared=0, genes=2000, footprints=None):
        networks = {k: own for k, own in ((FOOTPRINTS, footprints), (REGULONS, regulons)) if own}
        random, samples = np.random.default_rng(seed), sheet(4, 4)
        values = random.normal(8, 0.3, (genes, 8))
        values += shared * np.repeat(random.normal(size=(genes // 20, 8)), 20, axis=0)
        for rows, effect in effects:
            values[list(rows), :4] += np.reshape(effect, (-1, 1))
        study = Study("s", expression(values, samples), samples)
        return Analysis.of(study, Contrast(**TWO_GROUPS), is_brief=True, networks=networks)

    return make


@pytest.fixture(scope="session")
def known(data):
    """The real collections and networks, by name, and the gene table."""
    genes = data / "pathways/idmaps/hgnc_complete_set.txt.gz"
    files = {
        "kegg": "pathways/kegg-hsa",
        "hallmark": "pathways/gmt/h.all.v7.0.symbols.gmt",
        "progeny": "regulons/progeny_top1000_human.tsv.gz",
    }
    read = {name: pathshift.read_pathways(data / file, genes) for name, file in files.items()}
    regulons = pathshift.read_regulons(data / "regulons/collectri_human.tsv.gz", genes)
    footprints = [read["progeny"], read["hallmark"]]
    return SimpleNamespace(
        **read, genes=genes, networks={"regulons": regulons, "footprints": footprints}
    )


@pytest.fixture(scope="session")
def real(data):
    """The values and the sample sheet in a folder of the real data."""

    @cache
    def read(folder):
        values = pd.read_table(data / folder / "expression.tsv.gz", index_col=0)
        return values, pd.read_table(data / folder / "samples.tsv", dtype=str)

    return read
