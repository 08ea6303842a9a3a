"""The linear model of one contrast."""

from dataclasses import dataclass
from typing import Any

from pathshift.base.arrays import Flags, Floats, Ints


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

    def describe(self) -> dict[str, Any]:
        """Return the model as it was understood, in plain values."""
        return {
            "groups": dict(zip(self.samples, self.groups, strict=True)),
            "adjusted_for": list(self.adjustments),
            "residual_df": len(self.matrix) - self.matrix.shape[1],
        }
