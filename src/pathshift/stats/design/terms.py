"""Turning covariates and blocks into columns of a model matrix."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from pathshift.base.arrays import Floats, Ints
from pathshift.base.errors import InputError, examples
from pathshift.config.study import split_covariate
from pathshift.io.tables import find_column, to_numbers
from pathshift.stats.design.labels import require_one_spelling

# Fewer than a table's marks for a missing number: "none" and "-" can name a covariate's level.
_BLANKS = ("", "na", "n/a", "#n/a", "nan", "null")
_NUMBER = r"[-+]?[\d.,]*\d(?:[eE][-+]?\d+)?"
_DATE_OR_PADDED = r"\d+\.\d\d?\.|0\d"
_NAMES_OF_CODES = re.compile(
    r"(?i)(patient|donor|subject|participant|individual|animal|mouse|pair|batch)[\W_]*(id|no|number)?"
)
_FEW_VALUES, _SEVERAL_PAIRS = 10, 5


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


def covariate(sheet: pd.DataFrame, typed: str, groups: Sequence[str], source: str) -> Term:
    """Model a column as declared, or else as a slope if it holds measurements."""
    name, kind = split_covariate(typed)
    values = _complete_column(sheet, name, source)
    if kind == "factor" or (not kind and _is_text(values)):
        return factor(sheet, name, source)
    numbers = measurements(sheet, name, source)
    is_whole = not kind and bool((numbers % 1 == 0).all())
    if numbers.nunique() == 1 or (is_whole and _are_codes(numbers, name)):
        return factor(sheet, name, source)
    if is_whole and _could_be_codes(numbers, groups):
        raise InputError(
            source,
            f"the covariate '{name}' could be categories or a measurement"
            f" ({examples(values.unique())})",
            f"Write factor({name}) or numeric({name}) under covariates",
        )
    return Term(name, ((numbers - numbers.mean()) / numbers.std(ddof=0)).to_numpy()[:, None])


def measurements(sheet: pd.DataFrame, name: str, source: str) -> pd.Series[float]:
    """Return a column's numbers, for the samples that have one."""
    values = sheet[find_column(sheet, name, source)]
    values = values[~values.str.lower().isin(_BLANKS)]
    numbers = to_numbers(values.to_frame(), source).iloc[:, 0]
    if len(unclear := values[numbers.isna()]):  # A dose of "none" may be 0, or unknown.
        raise InputError(
            source,
            f"the column '{name}' has '{unclear.iloc[0]}' for {examples(unclear.index)}",
            "Write a number, or NA",
        )
    return numbers


def _is_text(values: pd.Series[str]) -> bool:
    """Tell labels from numbers, among which a rare word is a mistake."""
    is_number = values.str.fullmatch(_NUMBER)
    return bool(
        values.str.match(_DATE_OR_PADDED).any()
        or is_number.mean() <= 0.5
        or (not is_number.all() and values.nunique() <= len(values) / 2)
    )


def _are_codes(numbers: pd.Series[float], name: str) -> bool:
    """Tell patients and batches from ages by name, or by how they repeat if samples are lost."""
    distinct, repeats = np.unique(numbers, return_counts=True)
    if repeats.max() > 1 and _NAMES_OF_CODES.fullmatch(name):
        return True
    is_balanced = repeats.max() > 1 and np.mean(repeats == repeats.max()) > 0.5
    is_counted = distinct[0] in (0, 1) and np.all(np.diff(distinct) == 1)
    return bool(repeats.min() > 1 or is_balanced or (is_counted and _mostly_shared(numbers)))


def _could_be_codes(numbers: pd.Series[float], groups: Sequence[str]) -> bool:
    """Notice batches of uneven size, and a cohort of which only some patients are paired."""
    repeats_in_a_group = pd.MultiIndex.from_arrays([numbers, list(groups)]).has_duplicates
    are_pairs = numbers.duplicated().sum() >= _SEVERAL_PAIRS and not repeats_in_a_group
    return bool(are_pairs or (numbers.nunique() <= _FEW_VALUES and _mostly_shared(numbers)))


def _mostly_shared(numbers: pd.Series[float]) -> bool:
    return bool(numbers.duplicated(keep=False).mean() > 0.5)


def _complete_column(sheet: pd.DataFrame, name: str, source: str) -> pd.Series[str]:
    values = sheet[find_column(sheet, name, source)]
    blank = values.str.lower().isin(_BLANKS)
    if blank.any():
        raise InputError(
            source,
            f"the column '{name}' has no value for {examples(values.index[blank])}",
            "Fill it in, or list those samples under exclude",
        )
    return values
