"""Whether a correlation changes beyond what array-wide factors explain.

Tissue composition or sample quality moves thousands of genes at once, and most summaries with them.
A gene that leaves such a factor changes its correlation with all of those. So each group's
correlation is taken again with the factors held fixed (a partial correlation), and the two are
compared on Fisher's scale. If a gene and a summary each follow a factor at 0.8, they correlate at
0.64, and their partial correlation is (0.64 - 0.8 * 0.8) / (1 - 0.8**2) = 0.
"""

from typing import NamedTuple

import numpy as np

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.methods.gpc.ranks import Ranks, fisher, unit_rows
from pathshift.stats.components import decompose

MAX_FACTORS = 5
BREADTH = 0.25
"""A component is array-wide if this share of the features follow it, where chance gives 5%."""
CLEAR = 2.576
"""A change is clear at this z-score: p = 0.01, two-sided."""
_SPEARMAN_VARIANCE = 1.06
"""Of Fisher's z for a rank correlation, relative to Pearson's (Fieller et al. 1957)."""


class Ties(NamedTuple):
    """Some rows' correlations with the array-wide factors, each as groups by rows by factors.

    Attributes:
        plain: With each factor.
        separate: With uncorrelated combinations of them, so that their squares add up.
    """

    plain: Floats
    separate: Floats


class Factors(NamedTuple):
    """The array-wide factors, by the cases and by the controls; each row centred, of length 1."""

    case: Floats
    control: Floats

    @classmethod
    def of(cls, ranks: Ranks, is_scored: Flags) -> Factors:
        """Find the broad principal components of all features' ranks within their groups."""
        sizes = [group.shape[1] for group in ranks]
        rows = np.hstack([unit_rows(g[is_scored]) * np.sqrt(g.shape[1]) for g in ranks])
        axes = np.empty((0, sum(sizes)))
        if len(rows):
            most = min(MAX_FACTORS, max((min(sizes) - 4) // 2, 1))
            loadings, squares, axes = decompose(rows, most)
            follows = loadings * np.sqrt(squares / sum(sizes))
            chance = 1.96 * ((sum(sizes) - 2) ** -0.5 + len(rows) ** -0.5)
            axes = axes * np.where(follows.sum(axis=0) < 0, -1, 1)[:, None]
            axes = axes[(np.abs(follows) > chance).mean(axis=0) >= BREADTH]
        return cls(*map(unit_rows, np.split(axes, sizes[:1], axis=1)))

    def ties(self, ranks: Ranks) -> Ties:
        """Correlate each row with the factors."""
        plain, separate = [], []
        for factors, rows in zip(self, map(unit_rows, ranks), strict=True):
            plain.append(rows @ factors.T)
            separate.append(rows @ np.linalg.qr(factors.T)[0])
        return Ties(np.array(plain), np.array(separate))

    def z_scores(self, rho_case: Floats, rho_control: Floats, held: int = 0) -> Floats:
        """Test differences between correlations, in which `held` variables were held fixed."""
        variance = sum(_SPEARMAN_VARIANCE / (group.shape[1] - 3 - held) for group in self)
        return np.asarray((fisher(rho_case) - fisher(rho_control)) / np.sqrt(variance))

    def specificity(
        self, one: tuple[Ties, Ints], other: tuple[Ties, Ints], case: Floats, control: Floats
    ) -> Floats:
        """Return the z-score of each change in partial correlation, in the plain one's direction.

        Args:
            one: The ties of some rows, and which of them is in each pair.
            other: The same for the pairs' other sides.
            case: The pairs' correlations in the cases.
            control: Those in the controls.
        """
        partials = []
        for group, rho in enumerate((case, control)):
            a, b = (ties.separate[group].take(rows, axis=0) for ties, rows in (one, other))
            shared, a_squared, b_squared = (
                np.einsum("ij,ij->i", x, y) for x, y in ((a, b), (a, a), (b, b))
            )
            partials.append(
                (rho - shared) / np.sqrt(((1 - a_squared) * (1 - b_squared)).clip(1e-9))
            )
        z = self.z_scores(partials[0], partials[1], held=len(self.case))
        return np.asarray(z * np.sign(case - control))
