"""How far each sample lies from the relation that a pair has in the controls."""

import numpy as np

from pathshift.base.arrays import Flags, Floats

_TINY = 1e-12


def distances(summaries: Floats, values: Floats, is_case: Flags) -> Floats:
    """Return each value's distance from the controls' line on its summary, as pairs by samples.

    The unit is the standard error of a prediction, so an undisturbed sample has the size of a t
    statistic. A control is measured against the line and the scatter of the other controls.
    """
    is_control, n = ~is_case, (~is_case).sum()
    x, y = (rows - rows[:, is_control].mean(axis=1, keepdims=True) for rows in (summaries, values))

    def total(terms: Floats) -> Floats:
        return np.asarray(terms[:, is_control].sum(axis=1, keepdims=True))

    residuals = y - x * total(x * y) / total(x**2)
    leverage = 1 / n + x**2 / total(x**2)
    spread = np.where(is_control, 1 - leverage, 1 + leverage).clip(_TINY)
    squares = total(residuals**2) - is_control * residuals**2 / spread
    variance = squares.clip(_TINY) / (n - 2 - is_control)
    return np.asarray(np.abs(residuals) / np.sqrt(variance * spread))
