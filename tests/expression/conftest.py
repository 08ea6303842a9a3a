import numpy as np
import pandas as pd
import pytest

from pathshift.config import StudySettings
from pathshift.preparation.study import prepare_study
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.study.read import read_study

HGNC = """hgnc_id,symbol,entrez_id,uniprot_ids
HGNC:1,STAT1,6772,P42224
HGNC:2,TP53,7157,P04637
HGNC:3,JAK1,3716,P23458
HGNC:4,JAK2,3717,O60674
HGNC:5,OTHER,2014,
"""


@pytest.fixture
def hgnc(tmp_path):
    (tmp_path / "hgnc").write_text(HGNC)
    return GeneTable.read([tmp_path / "hgnc"])


@pytest.fixture
def settle(tmp_path):
    """Return the settings of a study whose files are given as text, a frame or a matrix."""

    def run(expression=None, **settings):
        if isinstance(expression, np.ndarray):
            expression = pd.DataFrame(expression).rename("g{:05}".format).add_prefix("s")
        if isinstance(expression, pd.DataFrame):
            expression = expression.to_csv(index_label="gene")
        settings["expression"] = expression
        for key in ("expression", "samples", "annotation"):
            if isinstance(settings.get(key), str):
                (tmp_path / key).write_text(settings[key], encoding="utf-8")
                settings[key] = tmp_path / key
        return StudySettings(**settings)

    return run


@pytest.fixture
def read(settle):
    def run(expression=None, genes=None, **settings):
        return read_study(settle(expression, **settings), genes or GeneTable.empty())

    return run


@pytest.fixture
def prepare(read):
    def run(*arguments, **settings):
        return prepare_study(read(*arguments, **settings), settings.get("normalize", "auto"))

    return run


@pytest.fixture
def logged():
    """Log2 values of 2,000 genes in 6 samples."""
    rng = np.random.default_rng(1)
    return rng.normal(8, 2, (2000, 1)) + rng.normal(0, 0.3, (2000, 6))


@pytest.fixture
def reads():
    """Counts with unequal depths, many zeros, and a tenth of the genes up in two samples."""
    rng = np.random.default_rng(2)
    means = rng.lognormal(3, 2.5, (2000, 1)) * [1, 2, 0.5, 1, 3, 1]
    means[:200, :2] *= 8
    return rng.poisson(means * rng.gamma(10, 0.1, means.shape))
