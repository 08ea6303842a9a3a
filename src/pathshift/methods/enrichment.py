"""The test of weighted gene sets, which serves `sets` and the regulators alike."""

import numpy as np
import pandas as pd
from scipy import special
from scipy.sparse import csr_array, diags_array

from pathshift.base.arrays import Floats
from pathshift.methods import findings
from pathshift.model.changes import Changes
from pathshift.model.comparison import Comparison
from pathshift.stats.competitive import upper_tail
from pathshift.stats.resampling import benjamini_hochberg
from pathshift.stats.set_rotation import rotation_p


def enrichment_table(
    changes: Changes, weights: csr_array, t: Floats, scores: Floats
) -> tuple[pd.DataFrame, csr_array]:
    """Test sets that have these `scores` on the genes' `t`.

    Returns:
        A row for each set, in rank order and indexed by its number; and each set's signals.
    """
    p, z = np.full(len(scores), np.nan), upper_tail(weights, t, scores)
    if isinstance(changes, Comparison):
        p = rotation_p(weights, changes.coordinates)
    signals = findings.signals((diags_array(np.sign(scores)) @ weights).tocsr(), t)
    table = pd.DataFrame(
        {
            "score": scores,
            "z_score": z,
            "activity": findings.activity(z),
            "p_value": p,
            "q_value": benjamini_hochberg(p),
            **findings.standing_out(p, 2 * special.ndtr(-np.abs(z))),
            "drivers": findings.drivers(signals, changes.labels),
        }
    ).iloc[np.lexsort((p, -np.abs(scores)))]
    return table.assign(rank=np.arange(1, len(table) + 1)), signals
