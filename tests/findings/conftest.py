import numpy as np
import pytest
from studies import TWO_GROUPS, expression, sheet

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
        return Analysis(study, Contrast(**TWO_GROUPS), is_brief=True, networks=networks)

    return make
