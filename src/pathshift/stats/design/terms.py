"""Turning covariates and blocks into columns of a model matrix."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from pathshift.base.arrays import Floats, Ints
from pathshift.base.errors import InputError, examples
from pathshift.io.tables import find_column, to_numbers
from pathshift.stats.design.labels import require_one_spelling

# Fewer than a table's marks for a missing number: "none" and "-" can name a covariate's level.
_BLANKS = ("", "na", "n/a", "#n/a", "nan", "null")
_NUMBER = r"[-+]?[\d.,]*\d(?:[eE][-+]?\d+)?"


class Term(NamedTuple):
    """One sample-sheet column in the model. `levels` numbers a factor's levels."""

    name: str
    columns: Floats
    levels: Ints | None = None

    @property
    def is_pairing(self) -> bool:
        """Whether the column is a factor with only two samples in most of its levels."""
        return self.levels is not None and bool(np.median(np.bincount(self.levels)) <= 2)

    def __str__(self) -> str:
        kind = "continuous" if self.levels is None else f"{self.levels.max() + 1} levels"
        return f"{self.name} ({kind})"


def factor(sheet: pd.DataFrame, name: str, source: str) -> Term:
    """Model a column as categories, with a centred indicator for each level but the first."""
    values = _complete_column(sheet, name, source)
    require_one_spelling(list(values), name, source)
    levels = pd.factorize(values)[0]
    indicators = (levels[:, None] == np.arange(1, levels.max() + 1)).astype(float)
    return Term(name, indicators - indicators.mean(axis=0), levels)


def covariate(sheet: pd.DataFrame, name: str, source: str) -> Term:
    """Model a column as a slope if it holds measurements, and as categories otherwise."""
    values = _complete_column(sheet, name, source)
    is_number = values.str.fullmatch(_NUMBER)
    if is_number.mean() <= 0.5 or (not is_number.all() and values.nunique() <= len(values) / 2):
        return factor(sheet, name, source)
    numbers = to_numbers(values.to_frame(), source).to_numpy()
    if _are_codes(numbers):
        return factor(sheet, name, source)
    return Term(name, (numbers - numbers.mean()) / numbers.std())


def _are_codes(numbers: Floats) -> bool:
    """Tell batches 1, 2, 3 from ages: codes are whole, few, and repeated or counted from 1."""
    distinct, repeats = np.unique(numbers, return_counts=True)
    counted = distinct[0] in (0, 1) and bool(np.all(np.diff(distinct) == 1))
    few = len(distinct) <= len(numbers) / 2 and bool(np.all(distinct % 1 == 0))
    return len(distinct) == 1 or (few and (counted or repeats.min() > 1))


def _complete_column(sheet: pd.DataFrame, name: str, source: str) -> "pd.Series[str]":
    values = sheet[find_column(sheet, name, source)]
    blank = values.str.lower().isin(_BLANKS)
    if blank.any():
        raise InputError(
            source,
            f"the column '{name}' has no value for {examples(values.index[blank])}",
            "Fill it in, or list those samples under exclude",
        )
    return values
