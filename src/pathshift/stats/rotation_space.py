"""The space in which a contrast's data are rotated.

Its first axis is the contrast's estimate. The others hold no effect and, whatever the covariance
of the genes, vary just as the first does when the null hypothesis is true.
"""

from typing import Literal, NamedTuple

import numpy as np
from scipy import special

from pathshift.base.arrays import Flags, Floats
from pathshift.base.errors import InputError
from pathshift.stats.design.algebra import residual_basis
from pathshift.stats.design.model import Design
from pathshift.stats.resampling import generator

UNEQUAL_RATIO = 1.1
"""`auto` stops pooling once the smaller group's SD is this many times the larger's."""


class Space(NamedTuple):
    """`values @ axes` are a gene's coordinates. `sd_ratio` is smaller group over larger."""

    axes: Floats
    variance: Literal["pooled", "unequal"]
    sd_ratio: float | None


class _Group(NamedTuple):
    members: Flags
    residuals: Floats


def rotation_space(values: Floats, design: Design, variance: str) -> Space:
    """Return the space for `variance`: "pooled", "unequal", or "auto" to let the data choose."""
    weights = design.estimator
    groups = _within_groups(design)
    if variance == "unequal" and not groups:
        raise InputError(
            "config key deap.variance",
            "unequal needs two groups, each with more samples than it has terms in the model",
            "Use auto or pooled for pairs, ratios, interactions and custom designs",
        )
    ratio = _sd_ratio(values, *groups) if groups else None
    if variance == "auto" and groups and ratio:
        lopsided = groups[0].members.sum() < groups[1].members.sum()
        variance = "unequal" if lopsided and ratio > UNEQUAL_RATIO else "pooled"
    if variance == "unequal":
        return Space(np.column_stack([weights, _scheffe(weights, groups)]), "unequal", ratio)
    residuals = np.linalg.norm(weights) * design.residuals
    return Space(np.column_stack([weights, residuals]), "pooled", ratio)


def _within_groups(design: Design) -> list[_Group]:
    """Return each group with its own residual basis, the smaller first, if both have one."""
    if design.is_case is None:
        return []
    by_size = sorted([design.is_case, ~design.is_case], key=np.count_nonzero)
    groups = [_Group(members, residual_basis(design.matrix[members])) for members in by_size]
    return groups if all(group.residuals.size for group in groups) else []


def _sd_ratio(values: Floats, smaller: _Group, larger: _Group) -> float | None:
    """Return the median over genes, freed of the bias that few samples give a median."""
    variances = np.array(
        [np.square(values[:, members] @ basis).mean(axis=1) for members, basis in (smaller, larger)]
    )
    varying = variances[:, variances.min(axis=0) > 1e-20]
    if not varying.size:
        return None
    if_equal = special.fdtri(smaller.residuals.shape[1], larger.residuals.shape[1], 0.5)
    return float(np.sqrt(np.median(varying[0] / varying[1]) / if_equal))


def _scheffe(weights: Floats, groups: list[_Group]) -> Floats:
    """Pair the groups' residuals, in the proportions that the groups have in the estimate.

    This is Scheffe's (1943) exact answer to the Behrens-Fisher problem. It costs the larger
    group's surplus degrees of freedom, and its mixing of that group is fixed by the design.
    """
    dimensions = min(group.residuals.shape[1] for group in groups)
    axes = np.zeros((len(weights), dimensions))
    for members, basis in groups:
        mixing = generator(0, "mixing").standard_normal((basis.shape[1], dimensions))
        axes[members] = np.linalg.norm(weights[members]) * basis @ np.linalg.qr(mixing).Q
    return axes
