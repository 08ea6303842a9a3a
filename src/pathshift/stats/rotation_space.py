"""The space in which a contrast's data are rotated.

Its first axis is the contrast's estimate. The others hold no effect and, whatever the covariance
of the genes, vary just as the first does when the null hypothesis is true. Where the two groups'
variances differ, each group has residual axes of its own, and the first axis varies as one of each
together do. The residual axes are an arbitrary basis, so no result may depend on any one of them.
"""

from typing import Literal, NamedTuple

import numpy as np
from scipy import special

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.base.errors import InputError
from pathshift.stats.design.algebra import residual_basis
from pathshift.stats.design.model import Design

UNEQUAL_RATIO = 1.1
"""`auto` stops pooling once the smaller group's SD is this many times the larger's."""


class Space(NamedTuple):
    """The space of one contrast.

    Attributes:
        axes: `values @ axes` are a gene's coordinates.
        groups: How many of the residual axes share each variance.
        df: The degrees of freedom of those together.
        sd_ratio: The smaller group's SD over the larger's, if there are two.
    """

    axes: Floats
    groups: tuple[int, ...]
    df: float
    sd_ratio: float | None

    @property
    def variance(self) -> Literal["pooled", "unequal"]:
        """The model of the groups' variances."""
        return "pooled" if len(self.groups) == 1 else "unequal"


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
    if variance != "unequal":
        groups = [_Group(np.ones(len(weights), bool), design.residuals)]
    axes = [np.zeros((len(weights), basis.shape[1])) for _, basis in groups]
    for own, (members, basis) in zip(axes, groups, strict=True):
        own[members] = np.linalg.norm(weights[members]) * basis
    sizes = np.array([own.shape[1] for own in axes])
    shares = np.array([np.square(weights[members]).sum() for members, _ in groups])
    shares[0] *= (ratio or 1) ** 2
    df = _joint_df(sizes, shares / shares.sum()) if len(groups) > 1 else sizes[0]
    return Space(np.column_stack([weights, *axes]), tuple(sizes.tolist()), float(df), ratio)


def mean_square(residuals: Floats, groups: tuple[int, ...]) -> tuple[Floats, Floats]:
    """Return the variance that each row's residual axes give its first, with Satterthwaite's df."""
    own = np.split(residuals, np.cumsum(groups)[:-1], axis=1)
    parts = np.column_stack([np.einsum("ij,ij->i", axes, axes) for axes in own]) / groups
    shares = (parts + 1e-300) / (parts + 1e-300).sum(axis=1, keepdims=True)
    return parts.sum(axis=1), 1 / (np.square(shares) / groups).sum(axis=1)


def _joint_df(sizes: Ints, shares: Floats) -> float:
    """Return the df of the t with the 5% point of Welch's, given the groups' shares of variance.

    Satterthwaite's df, which match the variance instead, are too few for a very small group.
    """
    total = sizes.sum()
    parts = special.betaincinv(*sizes / 2, (np.arange(200) + 0.5) / 200)
    scales = np.sqrt(total * np.column_stack([parts, 1 - parts]) @ (shares / sizes))
    df = np.geomspace(sizes.min(), total, 50)
    tails = special.stdtr(total, np.outer(special.stdtrit(df, 0.025), scales)).mean(axis=1)
    return float(np.interp(0.025, tails, df))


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
