"""The competitive test of a set of genes, which allows for their correlation.

A set's sum varies for two reasons. True effects differ among genes, as they do among random sets.
And the genes' noise is correlated, which inflates the variance of that part of the sum, as in
camera (Wu and Smyth 2012). The residuals measure this inflation. With few samples they say little,
so it is moderated towards that of a typical set, as limma moderates a gene's variance, and the
p-value is averaged over what the inflation may be. The other sets matter only if most of them are
more correlated than any usual set, as co-expressed modules are. That excess is then added.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy import special
from scipy.sparse import csr_array

from pathshift.base.arrays import Floats
from pathshift.stats.competitive import enrichment
from pathshift.stats.rotation_space import mean_square

PRIOR_DF = 5
"""The typical correlation counts for as much as this many residual degrees of freedom."""

_USUAL_AT_MOST = 0.1
_STRATA, _GENES_PER_STRATUM = 10, 500
_STEPS = np.linspace(0, 1, 96)


class Enrichment(NamedTuple):
    """Each set's z-score among random sets of genes, and the same allowing for correlation."""

    independent: Floats
    correlated: Floats

    @property
    def p(self) -> Floats:
        """The two-sided p-values."""
        return np.asarray(2 * special.ndtr(-np.abs(self.correlated)))


@dataclass(frozen=True)
class GeneStatistics:
    """What the test needs to know of a contrast's genes.

    Attributes:
        t: Each one's statistic.
        noise: The variance that `t` would have if nothing changed; infinite if that is unknown.
        errors: Their standard errors, if those are known.
        residuals: Genes by the residual axes, on the scale of `t`, if there are samples.
        groups: How many of those axes share each variance.
        is_signed: Whether a set is judged by `t`, and not by its size.
    """

    t: Floats
    noise: float
    errors: Floats | None = None
    residuals: Floats | None = None
    groups: tuple[int, ...] = ()
    is_signed: bool = True

    @cached_property
    def absolute(self) -> Self:
        """The statistics for asking how far a set's genes moved, whichever way each went.

        Precise genes have a larger |t|. Without `errors`, that cannot be told from noise.
        """
        return replace(self, is_signed=False, noise=np.inf if self.errors is None else self.noise)

    def test(self, weights: csr_array, typical: float) -> Enrichment:
        """Test sets by genes. `typical` is the usual correlation of two genes in such a set."""
        x, slopes = self._compared
        z, squares = enrichment(weights, x), weights * weights
        total = squares.sum(axis=1).clip(1e-300)
        size = (np.square(abs(weights).sum(axis=1)) / total).clip(1)
        inflation, df = 1 + (size - 1) * typical, np.full(len(z), float(PRIOR_DF))
        gain = (squares @ np.square(slopes) / total).clip(1e-300)
        if self.residuals is not None:
            sums = weights.sum(axis=1)
            centred = (weights * slopes).tocsr() @ self.residuals
            centred -= np.outer(sums, slopes @ self.residuals / len(x))
            variance, own_df = mean_square(centred, self.groups)
            if_independent = (total - sums**2 / len(x)) * gain * self._residual_variance
            own = variance / if_independent.clip(1e-100)
            if (size > 1).any():
                middle = own * own_df / special.chdtri(own_df, 0.5)
                usual = np.median((middle - 1)[size > 1] / (size - 1)[size > 1])
                inflation = 1 + (size - 1) * min(typical + max(float(usual) - _USUAL_AT_MOST, 0), 1)
            inflation, df = (own_df * own + df * inflation) / (own_df + df), own_df + df
        share = np.minimum(self.noise * gain, 1)
        return Enrichment(z, np.sign(z) * deflated(np.abs(z), share, inflation, df, size))

    def least_shift(self, genes: int, typical: float, p: float) -> float | None:
        """Return the effect, in all of a typical set's `genes`, whose expected z reaches `p`."""
        if self.errors is None or np.isinf(self.noise) or not (slope := self._compared[1].mean()):
            return None
        z, df = np.geomspace(1, 1000, 300), PRIOR_DF + min(self.groups, default=0)
        usual = min(self.noise * slope**2, 1), 1 + (genes - 1) * typical, df, genes
        reached = deflated(z, *(np.full(len(z), each) for each in usual))
        gain = np.median(self._compared[1] / self.errors.clip(1e-100)) * np.sqrt(genes)
        return float(np.interp(-special.ndtri(p / 2), reached, z) / max(gain, 1e-100))

    @cached_property
    def _residual_variance(self) -> float:
        assert self.residuals is not None
        return float(mean_square(self.residuals, self.groups)[0].mean())

    @cached_property
    def _compared(self) -> tuple[Floats, Floats]:
        """Return the statistics, standardised among genes of like precision, and their slopes in t.

        One fold change gives a precise gene a larger t, and some sets have only precise genes.
        """
        x = self.t if self.is_signed else np.abs(self.t)
        places = np.zeros(len(x)) if self.errors is None else _places(self.errors)
        strata = np.floor(places * np.clip(len(x) // _GENES_PER_STRATUM, 1, _STRATA))
        strata = np.unique(strata, return_inverse=True)[1]
        sizes = np.bincount(strata)

        def usual(values: Floats) -> Floats:
            centres, means = (np.bincount(strata, each) / sizes for each in (places, values))
            return np.asarray(np.interp(places, centres, means))

        x = x - usual(x)
        scale = np.sqrt(usual(np.square(x)))
        scale[scale < 1e-9] = np.inf
        return x / scale, (1 if self.is_signed else np.sign(self.t)) / scale


def deflated(z: Floats, share: Floats, inflation: Floats, df: Floats, most: Floats) -> Floats:
    """Return the normal z whose upper tail is that of `z`, if a `share` of it is correlated noise.

    The variance of z is 1 - share + share * v, where v is `inflation` * df / chi-square, held
    between 1 and `most`. The tail is integrated over log(chi-square / df), where it has weight.
    """
    z, share, inflation, df = (each[:, None] for each in (z, share, inflation, df))
    width = 6 * np.sqrt(2 / df)
    low = -np.log1p(z**2 / (df * np.maximum(share * inflation, 1))) - width - 20 / df
    logs = low + (width - low) * _STEPS
    chances = special.log_softmax(df / 2 * (logs - np.exp(logs)), axis=1)
    variances = 1 + share * (np.clip(inflation / np.exp(logs), 1, most[:, None]) - 1)
    tail = special.logsumexp(chances + special.log_ndtr(-z / np.sqrt(variances)), axis=1)
    return np.asarray(-special.ndtri_exp(tail)).clip(0)


def _places(values: Floats) -> Floats:
    """Return ranks from 0 to 1. Values that differ only by rounding share theirs."""
    rounded = values.astype(np.float32)
    _, which, ties = np.unique(rounded, return_inverse=True, return_counts=True)
    return np.asarray((ties.cumsum() - ties / 2)[which] / len(values))
