"""The linear algebra of model matrices."""

import numpy as np

from pathshift.base.arrays import Floats

_TOLERANCE = 1e-8


def independent_columns(matrix: Floats) -> list[int]:
    """Return the columns that are no combination of those before them."""
    basis = np.zeros((len(matrix), 0))
    kept = []
    for number, column in enumerate(matrix.T):
        rest = column - basis @ (basis.T @ column)
        rest -= basis @ (basis.T @ rest)
        if np.linalg.norm(rest) > _TOLERANCE * max(float(np.linalg.norm(column)), _TOLERANCE):
            basis = np.column_stack([basis, rest / np.linalg.norm(rest)])
            kept.append(number)
    return kept


def estimator(matrix: Floats, contrast: Floats) -> Floats:
    """Return each sample's weight in the least-squares estimate of the contrast."""
    return np.linalg.lstsq(matrix.T, contrast, rcond=1e-10)[0]


def is_estimable(matrix: Floats, contrast: Floats) -> bool:
    """Say whether any weighting of the samples estimates the contrast without bias."""
    error = matrix.T @ estimator(matrix, contrast) - contrast
    return bool(np.abs(error).max() <= 1e-6 * np.abs(contrast).max())


def residual_basis(matrix: Floats) -> Floats:
    """Return orthonormal columns that span all that the model cannot fit."""
    kept = independent_columns(matrix)
    return np.linalg.qr(matrix[:, kept], mode="complete").Q[:, len(kept) :]
