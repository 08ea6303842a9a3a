"""Principal components, by way of the smaller Gram matrix."""

from typing import NamedTuple

import numpy as np

from pathshift.base.arrays import Floats

NEGLIGIBLE = 1e-12
"""A sum of squares this much smaller than another is rounding."""


class Components(NamedTuple):
    """The singular value decomposition of centred rows, without the components that are null.

    Attributes:
        loadings: Rows by components.
        squares: Each component's sum of squares, largest first.
        axes: Components by samples, of unit length.
    """

    loadings: Floats
    squares: Floats
    axes: Floats


def decompose(rows: Floats, most: int | None = None) -> Components:
    """Return all components, or the first `most`."""
    if len(rows) > rows.shape[1]:
        axes, squares, loadings = decompose(rows.T, most)
        return Components(loadings.T, squares, axes.T)
    squares, loadings = np.linalg.eigh(rows @ rows.T)
    kept = np.flatnonzero(squares > NEGLIGIBLE * squares[-1])[::-1][:most]
    squares, loadings = squares[kept], loadings[:, kept]
    return Components(loadings, squares, (loadings / np.sqrt(squares)).T @ rows)
