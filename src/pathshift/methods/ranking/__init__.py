"""Which pathways stand out, in what order and which way. It loads without pandas.

A signal changes a pathway's activity, and that shows in the expression of its targets more than of
its members. So `terms` adds to the members' change what `homes` finds to speak for each pathway,
and `activity` calls the direction from those.
"""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from pathshift.base.arrays import Flags, Floats

if TYPE_CHECKING:
    from scipy.sparse import csr_array

COLUMNS = (
    *("driver_directions", "rank_members", "rank_path", "rank_factors"),
    *("rank_own", "own_factor", "own_footprint", "activity_from", "members_direction", "caveat"),
)
"""The columns that explain a rank and an activity."""
CLEAR = 1.645
"""Evidence beside the members' counts from this z-score on, which chance reaches one time in 20."""


def clear(z: Floats) -> Floats:
    """Keep only clear evidence: many maps have none of a kind, or none for a study's cells."""
    return np.asarray(np.fmax(z - CLEAR, 0))


class Ranking(NamedTuple):
    """For each pathway of a collection.

    Attributes:
        columns: Its row of the table, but for its best path.
        is_ranked: Whether any of its genes was measured.
        signals: What each gene adds to its rank.
        has_own: Whether a factor of its own stands out.
        unmapped: The first regulator, if it stands out and no map is its home, unless the
            leading map has evidence of its own.
    """

    columns: dict[str, Any]
    is_ranked: Flags
    signals: csr_array
    has_own: Flags
    unmapped: str | None
