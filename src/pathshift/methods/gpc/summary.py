"""Principal components: a summary, its alignment, and the summary without each member."""

import numpy as np

from pathshift.base.arrays import Flags, Floats
from pathshift.base.compiled import kernel
from pathshift.stats.components import NEGLIGIBLE, Components, decompose

BISECTIONS = 48


def centre(rows: Floats) -> Floats:
    """Subtract each row's mean."""
    return np.asarray(rows - rows.mean(axis=1, keepdims=True))


def centre_groups(rows: Floats, is_case: Flags) -> Floats:
    """Subtract each group's mean from each row."""
    groups = (rows.compress(side, axis=1) for side in (is_case, ~is_case))
    case, control = (group.mean(axis=1, keepdims=True) for group in groups)
    return np.asarray(rows - np.where(is_case, case, control))


def project(rows: Floats, loadings: Floats) -> Floats:
    """Return the samples' places along a component, signed to rise with the mean of the rows.

    Every sample's sum is formed in the same order, which BLAS does not promise, to keep ties.
    """
    summary = (loadings[:, None] * rows).sum(axis=0)
    return np.asarray(-summary if loadings.sum() < 0 else summary)


def summarise(rows: Floats) -> Floats:
    """Return the samples' places on the first component of `rows`; zeros if all are constant."""
    rows = centre(rows)
    return project(rows, decompose(rows, most=1).loadings.sum(axis=1))


def alignment(rows: Floats, is_case: Flags) -> float:
    """Return the cosine between the groups' own first components; NaN if a group has none."""
    case, control = (decompose(centre(rows[:, side]), 1).loadings for side in (is_case, ~is_case))
    return min(abs(float((case * control).sum())), 1) if case.size and control.size else np.nan


def leave_one_out(rows: Floats, components: Components) -> Floats:
    """Return, for each of the centred `rows`, the summary of the others, up to sign and scale.

    Removing a row z, written along the components, changes diag(squares) by rank one. The new top
    eigenvalue is the root t of sum(z^2 / (squares - t)) = 1 between the two largest old ones, and
    its eigenvector is z / (squares - t). So one decomposition serves every row.
    """
    loadings, squares, axes = components
    if len(squares) == 1:
        return np.tile(project(rows, loadings[:, 0]), (len(rows), 1))
    squares = squares / squares[0]
    z = np.ascontiguousarray(np.where(loadings == 0, NEGLIGIBLE, loadings) * np.sqrt(squares))
    directions = _directions(z, squares - squares[1], max(1 - squares[1], NEGLIGIBLE))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    return np.asarray(directions @ axes).round(9)  # This brings back ties that noise has split.


@kernel
def _directions(z: Floats, distances: Floats, gap: float) -> Floats:
    """Seek each root as its share of the gap, on a logistic scale, to be precise at either end."""
    directions = np.empty_like(z)
    for row in range(len(z)):
        logit, step = 0.0, 64.0
        for _ in range(BISECTIONS):
            odds = np.exp(logit)
            root = gap / (1 + 1 / odds)
            directions[row, 0] = z[row, 0] / (gap / (1 + odds))
            total = z[row, 0] * directions[row, 0]
            for k in range(1, len(distances)):
                directions[row, k] = z[row, k] / (distances[k] - root)
                total += z[row, k] * directions[row, k]
            logit, step = logit - step if total > 1 else logit + step, step / 2
    return directions
