"""Each gene's linear model and moderated t, with weights for counts and for gaps."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from pathshift.base.arrays import Flags, Floats
from pathshift.stats.design.model import Design
from pathshift.stats.detection import absence, selection_bias, shortfall
from pathshift.stats.moderation import fit_prior, variance_trend
from pathshift.stats.weighted import NO_WEIGHT, fit_weighted

_MAX_ERROR = 2
"""An effect that rests on gaps is shrunk until its standard error is no larger, in log2."""
_DOUBT = 20
"""The chance of a whole group's gaps is a second test of a row, and is multiplied by this."""


@dataclass(frozen=True)
class GeneFit:
    """The fit of every gene.

    Attributes:
        values: Genes by samples, complete and of equal precision: ordinary least squares on a row
            gives its weighted effect and standard error. Rotations act on these, so each gene
            keeps its own weights under a rotation that all share.
        scale: What a row of `values` is divided by to follow the prior that all genes share.
        effect: The contrast's estimate.
        t: The moderated t.
        error: The moderated standard error.
        df: The degrees of freedom of `t`.
        has_trend: Whether the prior follows the genes' levels.
    """

    values: Floats
    scale: Floats
    effect: Floats
    t: Floats
    error: Floats
    df: Floats
    has_trend: bool

    @property
    def p_values(self) -> Floats:
        """The two-sided p-values."""
        return np.asarray(2 * special.stdtr(np.maximum(self.df, 1), -np.abs(self.t)))


def project(values: Floats, columns: Floats) -> Floats:
    """Return `values @ columns`, with exact zeros for a gene that is only rounding error."""
    projected = values @ columns
    size = np.abs(values).max(axis=1, keepdims=True) * np.abs(columns).sum(axis=0)
    return np.where(np.abs(projected) > 1e-13 * size, projected, 0)


def fit_genes(values: Floats, design: Design, weights: Floats | None = None) -> GeneFit:
    """Fit genes by samples, which are NaN where missing. Without `weights`, a trend is sought."""
    is_gap, filled = np.isnan(values), fill(values, design)
    unit, full_df = np.linalg.norm(design.estimator), design.residuals.shape[1]
    effect, error = project(filled, design.estimator[:, None])[:, 0], np.full(len(values), unit)
    variance = np.square(project(filled, design.residuals)).mean(axis=1)
    df = np.full(len(values), float(full_df))

    is_gappy = is_gap.any(axis=1)
    own = np.flatnonzero(is_gappy | (weights is not None))  # the genes with weights of their own
    if own.size:
        seen = np.where(is_gap[own], NO_WEIGHT, 1 if weights is None else weights)
        fitted, df[own], effect[own], unscaled = fit_weighted(filled[own], seen, design)
        residuals = (filled[own] - fitted) * np.sqrt(seen) * ~is_gap[own]
        variance[own] = np.square(residuals).sum(axis=1) / np.maximum(df[own], 1)
        error[own] = np.sqrt(unscaled)

    is_plain = weights is None and design.is_relative  # neither counts nor log ratios
    trend = variance_trend(variance, df, filled.mean(axis=1)) if is_plain else None
    usual = np.ones(len(values)) if trend is None else trend
    prior = fit_prior(variance / usual, df)
    moderated = prior.moderate(variance / usual, df) * usual

    if own.size and is_plain:
        expected = filled @ design.null @ design.null.T
        distance, weight, chance = shortfall(expected, is_gap, moderated)
        seen = np.where(is_gap, np.clip(weight, NO_WEIGHT, 1), 1)
        fit = fit_weighted((filled - is_gap * distance)[own], seen[own], design)
        effect[own], error[own] = fit.effect, np.sqrt(fit.variance)
        imbalance = 2 * chance @ design.estimator / np.abs(design.estimator).sum()
        imbalance[own] *= fit.variance / unscaled  # the share of the effect that rests on values
        errors = error * np.sqrt(moderated)
        effect[own] -= (errors * selection_bias(effect / errors, imbalance))[own]
    shrinkage = np.where(is_gappy, np.minimum(1, _MAX_ERROR / (error * np.sqrt(moderated))), 1)
    effect, error = effect * shrinkage, error * shrinkage
    total_df = np.minimum(df + prior.df, df.sum())
    if own.size and is_plain and design.is_case is not None:
        # With no values to compare, the gaps alone may make an effect surer.
        rows, p = absence(expected, is_gap, design.is_case)
        t = -special.stdtrit(np.maximum(total_df[rows], 1), np.minimum(p * _DOUBT, 1) / 2)
        by_gaps = np.abs(effect[rows]) / t.clip(1e-3, 50) / np.sqrt(moderated[rows])
        error[rows] = np.minimum(error[rows], np.where(effect[rows] != 0, by_gaps, np.inf))

    equal = filled
    if own.size:
        # The degrees of freedom that gaps took are given the moderated variance.
        lengths = error / unit * np.sqrt(df * variance + (full_df - df) * moderated)
        noise = project(filled, design.residuals)
        noise[own] = residuals @ design.residuals
        noise = (_directions(noise, df == 0, filled.mean(axis=1)) * lengths[:, None])[own]
        equal = filled.copy()
        equal[own] = filled[own] @ design.null @ design.null.T + noise @ design.residuals.T
        equal[own] += np.outer(effect[own], design.tested)
    scale, error = error / unit * np.sqrt(usual), error * np.sqrt(moderated)
    return GeneFit(equal, scale, effect, effect / error, error, total_df, trend is not None)


def fill(values: Floats, design: Design) -> Floats:
    """Fill each gap with the fit, to the observed values, of the model without its contrast."""
    some = np.isnan(values).any(axis=1)
    if not some.any():
        return values
    is_gap, filled = np.isnan(values[some]), values.copy()
    rows = np.where(is_gap, np.nanmean(values[some], axis=1, keepdims=True), values[some])
    fit = fit_weighted(rows, np.where(is_gap, NO_WEIGHT, 1), design, null=True)
    filled[some] = np.where(is_gap, fit.fitted, rows)
    return filled


def _directions(residuals: Floats, is_empty: Flags, levels: Floats) -> Floats:
    """Scale rows to length 1. A gene without residuals of its own borrows another's direction."""
    order = np.argsort(levels, kind="stable")
    empty, others = order[is_empty[order]], order[~is_empty[order]]
    if others.size:
        lenders = np.linspace(0, len(others), len(empty), endpoint=False).astype(int)
        residuals[empty] = residuals[others[lenders]]
    lengths = np.linalg.norm(residuals, axis=1, keepdims=True)
    return np.asarray(residuals / np.where(lengths > 0, lengths, 1))
