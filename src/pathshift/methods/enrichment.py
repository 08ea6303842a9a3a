"""The test of weighted gene sets, which serves `sets`, regulators and footprints alike."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, diags_array

from pathshift.base.arrays import Floats
from pathshift.methods import findings
from pathshift.model.changes import Changes
from pathshift.model.comparison import Comparison
from pathshift.stats.resampling import benjamini_hochberg
from pathshift.stats.set_correlation import Enrichment
from pathshift.stats.set_rotation import rotation_p


class Tested(NamedTuple):
    """Some sets, tested.

    Attributes:
        table: A row for each, in rank order and indexed by its number.
        z: Their z-scores among random sets.
        signals: Sets by genes: what each gene adds to the score.
    """

    table: pd.DataFrame
    z: Enrichment
    signals: csr_array


def tested_sets(changes: Changes, weights: csr_array, scores: Floats, typical: float) -> Tested:
    """Test sets that are ranked by these `scores`, and whose genes have a `typical` correlation."""
    p, z = np.full(len(scores), np.nan), changes.statistics.test(weights, typical)
    if isinstance(changes, Comparison):
        p = rotation_p(weights, changes.coordinates, changes.space.groups)
    signals = findings.signals((diags_array(np.sign(z.independent)) @ weights).tocsr(), changes.t)
    is_agreed = scores * z.independent > 0
    competitive = np.where(is_agreed, z.p, 1)
    table = pd.DataFrame(
        {
            "score": scores,
            "activity": findings.activity(z.independent * is_agreed),
            "p_value": p,
            "q_value": benjamini_hochberg(p),
            "p_stands_out": competitive,
            **findings.standing_out(competitive),
            **findings.drivers(signals, changes),
        }
    ).iloc[np.lexsort((p, -np.abs(scores)))]
    return Tested(table.assign(rank=np.arange(1, len(table) + 1)), z, signals)
