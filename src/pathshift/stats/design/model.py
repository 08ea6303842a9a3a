"""The linear model of one contrast."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.stats.design.algebra import estimator, residual_basis


@dataclass(frozen=True)
class Design:
    """Which samples a contrast uses, and how they are modelled.

    Attributes:
        samples: The samples' names, sorted, in the order of every array here.
        matrix: Samples by terms, of full column rank.
        contrast: The weight of each term.
        covariates: Samples by covariate terms, without the intercept, the groups and the blocks.
        blocks: Each sample's block number, if the samples are paired or blocked.
        is_case: For two groups, which samples are cases; None for any other contrast.
        groups: Each sample's group, for figures and messages.
        adjustments: How each covariate and block was understood, in words.
    """

    samples: tuple[str, ...]
    matrix: Floats
    contrast: Floats
    covariates: Floats
    blocks: Ints | None
    is_case: Flags | None
    groups: tuple[str, ...]
    adjustments: tuple[str, ...] = ()

    @cached_property
    def estimator(self) -> Floats:
        """Each sample's weight in the least-squares estimate of the contrast."""
        return estimator(self.matrix, self.contrast)

    @cached_property
    def residuals(self) -> Floats:
        """Orthonormal columns that span all that the model cannot fit."""
        return residual_basis(self.matrix)

    @cached_property
    def null(self) -> Floats:
        """Orthonormal columns that span the model in which the contrast is zero."""
        return residual_basis(np.column_stack([self.estimator, self.residuals]))

    @property
    def tested(self) -> Floats:
        """The column whose coefficient, beside `null`, is the contrast."""
        return np.asarray(self.estimator / (self.estimator @ self.estimator))

    @property
    def is_relative(self) -> bool:
        """Whether the contrast compares samples with each other, and not with zero."""
        return bool(abs(self.estimator.sum()) < 1e-8 * np.abs(self.estimator).sum())

    @property
    def replicates(self) -> int:
        """The size of the smallest group, or of the smallest that the model's terms single out."""
        sizes = Counter(self.groups)
        if len(sizes) > 1:
            return max(min(sizes.values()), 2)
        leverage = 1 - np.square(self.residuals).sum(axis=1)
        return max(round(min(1 / leverage.max(), len(leverage) / 2)), 2)

    def describe(self) -> dict[str, Any]:
        """Return the model as it was understood, in plain values."""
        return {
            "groups": dict(zip(self.samples, self.groups, strict=True)),
            "adjusted_for": list(self.adjustments),
            "residual_df": len(self.matrix) - self.matrix.shape[1],
        }
