"""A study's values as GPC sees them: adjusted, ranked, and checked for constant features."""

from dataclasses import dataclass

import numpy as np

from pathshift.base.arrays import Flags, Floats
from pathshift.methods.gpc.ranks import Ranks
from pathshift.methods.gpc.summary import centre, centre_groups
from pathshift.stats.components import decompose
from pathshift.stats.design.model import Design

MIN_RANGE = 1e-10
"""Log2 values that lie closer together than this are constant, but for rounding."""


@dataclass(frozen=True)
class AdjustedStudy:
    """What all pathways of a contrast share.

    Attributes:
        design: The contrast.
        is_case: Which samples are cases.
        values: Features by samples, adjusted.
        ranks: Their ranks; all zero in a group where the feature is constant.
        varies: Which features vary at all.
        is_scored: Which features vary in both groups.
        is_at_floor: Which measured values lie at a detection limit, or were missing.
        global_factor: The samples' places on the first component of all features, of unit length.
    """

    design: Design
    is_case: Flags
    values: Floats
    ranks: Ranks
    varies: Flags
    is_scored: Flags
    is_at_floor: Flags
    global_factor: Floats

    @classmethod
    def of(
        cls, measured: Floats, is_missing: Flags, design: Design, remove_components: int
    ) -> AdjustedStudy:
        """Adjust and rank the values of a contrast of two groups, whose gaps have been filled."""
        is_case = design.is_case
        assert is_case is not None
        values = adjust(measured, is_case, design.covariates, remove_components)
        # Adjusting can make a constant feature vary, but only by echoing what was subtracted.
        in_case, in_control, overall = (
            np.minimum(np.ptp(measured[:, side], 1), np.ptp(values[:, side], 1)) > MIN_RANGE
            for side in (is_case, ~is_case, slice(None))
        )
        ranks = Ranks.of(values, is_case)
        ranks.case[~in_case], ranks.control[~in_control] = 0, 0
        factor = decompose(centre(values), most=1).axes.ravel()
        is_scored, is_at_floor = in_case & in_control, at_floor(measured) | is_missing
        return cls(design, is_case, values, ranks, overall, is_scored, is_at_floor, factor)

    def largest_share(self, flags: Flags) -> Floats:
        """Return the share of the samples that are flagged, in the group where it is larger."""
        case, control = (flags[..., side].mean(axis=-1) for side in (self.is_case, ~self.is_case))
        return np.asarray(np.maximum(case, control))


def at_floor(measured: Floats) -> Flags:
    """Flag the values that tie for the lowest of their feature, or of their sample."""
    flags = np.zeros(measured.shape, bool)
    for axis in (0, 1):
        is_lowest = measured <= measured.min(axis, keepdims=True) + MIN_RANGE
        flags |= is_lowest & (is_lowest.sum(axis, keepdims=True) > 1)
    return flags


def adjust(measured: Floats, is_case: Flags, covariates: Floats, components: int) -> Floats:
    """Subtract the covariates' part, fitted together with the group, and then array-wide factors.

    The subtraction goes term by term, so samples that tie in value and covariates stay tied.
    """
    values = measured.copy()
    terms = centre(covariates.T)
    slopes = measured @ np.linalg.pinv(centre_groups(terms, is_case))
    for term, slope in zip(terms, slopes.T, strict=True):
        values -= np.outer(slope, term)
    if components:
        centred = centre(values)
        axes = decompose(centred, most=components).axes
        values -= centred @ axes.T @ axes
    return values
