"""Building a contrast's linear model, and refusing one that cannot be tested."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from pathshift.base.arrays import Flags, Floats
from pathshift.base.errors import InputError, examples
from pathshift.config import Contrast
from pathshift.config.study import split_covariate
from pathshift.io.tables import find_column
from pathshift.stats.design.algebra import independent_columns, is_estimable
from pathshift.stats.design.custom import read_design
from pathshift.stats.design.labels import match_labels
from pathshift.stats.design.model import Design
from pathshift.stats.design.terms import Term, covariate, factor, measurements


class _Groups(NamedTuple):
    """The part of a model that the contrast weighs."""

    sheet: pd.DataFrame
    columns: Floats
    weights: Floats
    labels: list[str]
    is_case: Flags | None = None


def build_design(samples: pd.DataFrame, contrast: Contrast, source: str = "samples") -> Design:
    """Choose the contrast's samples from a sample sheet of text, and model them.

    Args:
        samples: The sample sheet, with a `sample` column.
        contrast: The comparison, with the covariates and block that apply to it.
        source: What to call the sample sheet in errors.
    """
    sheet = samples.set_index(pd.Index(samples["sample"]).rename(None)).sort_index()
    for name, wanted in contrast.where.items():
        values = sheet[find_column(sheet, name, source)]
        sheet = sheet[values.isin(match_labels(wanted, list(values), name, source))]
        source += f", where {name} is {examples(wanted)}"

    if contrast.ratios:
        groups = _Groups(sheet, np.ones((len(sheet), 1)), np.ones(1), ["ratio"] * len(sheet))
    elif contrast.trend:
        groups = _trend(sheet, contrast.trend, source)
    elif contrast.design:
        groups = _custom_groups(sheet, contrast)
    else:
        groups = _named_groups(sheet, contrast, source)

    covariates = [
        covariate(groups.sheet, name, groups.labels, source)
        for name in contrast.covariates or []
        if split_covariate(name)[0].casefold() != (contrast.trend or "").casefold()
    ]
    blocks = [factor(groups.sheet, contrast.block, source)] if contrast.block else []
    # Pairs are blocks under any name: subtracting them, as GPC would, mirrors the two groups.
    blocks += [term for term in covariates if term.is_pairing]
    covariates = [term for term in covariates if not term.is_pairing]
    matrix, weights = _full_rank_model(groups, blocks + covariates, source)
    if len(matrix) <= matrix.shape[1]:
        raise InputError(
            source,
            f"{len(matrix)} samples are too few for a model of {matrix.shape[1]} terms",
            "Add replicates, or adjust for fewer covariates and blocks",
        )
    return Design(
        samples=tuple(groups.sheet.index),
        matrix=matrix,
        contrast=weights,
        covariates=np.hstack([np.empty((len(matrix), 0)), *(t.columns for t in covariates)]),
        blocks=blocks[0].levels if blocks else None,
        is_case=groups.is_case,
        groups=tuple(groups.labels),
        adjustments=tuple(map(str, blocks + covariates)),
    )


def _named_groups(sheet: pd.DataFrame, contrast: Contrast, source: str) -> _Groups:
    """Give each group that the contrast names its own mean, and leave the other samples out."""
    named = contrast.weights or {str(contrast.case): 1.0, str(contrast.control): -1.0}
    weights = np.array(list(named.values()), float)
    if abs(weights.sum()) > 0.02 * np.abs(weights).max():
        raise InputError(
            "weights",
            f"they add up to {weights.sum():g}, so they would test the level of expression",
            "Make them add up to 0",
        )
    weights[weights != 0] -= weights.sum() / np.count_nonzero(weights)  # as in 0.33 x 3 - 1

    columns = [find_column(sheet, name, source) for name in contrast.column]
    labels = np.array([".".join(row) for row in sheet[columns].to_numpy()])
    levels = match_labels(list(named), labels.tolist(), ".".join(columns), source)
    used = np.isin(labels, levels)
    members = labels[used, None] == np.array(levels)
    is_case = None
    if len(levels) == 2:
        is_case = members[:, np.argmax(weights)]
        if members.sum(axis=0).min() < 2:
            raise InputError(
                source,
                f"too few samples: the group '{levels[members.sum(axis=0).argmin()]}' has only one",
                "Compare groups of at least two samples each",
            )
    return _Groups(sheet[used], members.astype(float), weights, labels[used].tolist(), is_case)


def _trend(sheet: pd.DataFrame, name: str, source: str) -> _Groups:
    """Fit a line through the samples that have a value, and weigh it to give the slope per unit."""
    values = measurements(sheet, name, source)
    if values.nunique() < 2:
        cause = f"the column '{name}' has fewer than two different numbers"
        raise InputError(source, cause, "Follow a column that varies among these samples")
    columns = np.column_stack([np.ones(len(values)), (values - values.mean()) / values.std()])
    # Samples are resampled within groups, so a value is a group only in a replicated series.
    is_replicated = values.duplicated(keep=False).all()
    labels = [f"{name} {value:.12g}" if is_replicated else "all" for value in values]
    return _Groups(sheet.loc[values.index], columns, np.array([0, 1 / values.std()]), labels)


def _custom_groups(sheet: pd.DataFrame, contrast: Contrast) -> _Groups:
    """Take the model from the user's design matrix."""
    assert contrast.design is not None
    source, numbers = contrast.design, read_design(contrast, sheet)
    named = {find_column(numbers, name, source): w for name, w in contrast.weights.items()}
    weights = np.array([named.get(column, 0.0) for column in numbers.columns])
    return _Groups(sheet, numbers.to_numpy(), weights, ["all"] * len(sheet))


def _full_rank_model(groups: _Groups, terms: list[Term], source: str) -> tuple[Floats, Floats]:
    """Add the terms one by one, to name the first that the contrast cannot be told from."""
    matrix, weights = groups.columns, groups.weights
    for term in [Term("the other columns of its design", matrix[:, :0]), *terms]:
        matrix = np.hstack([matrix, term.columns])
        weights = np.pad(weights, (0, term.columns.shape[1]))
        if not is_estimable(matrix, weights):
            raise InputError(
                source,
                f"the contrast is confounded with {term.name}: no model can tell them apart",
                "Do not adjust for it, or add samples that separate the two",
            )
    kept = independent_columns(matrix)
    return matrix[:, kept], weights[kept]
