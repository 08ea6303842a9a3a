"""The three gene effects, as node values under rotation.

Each takes rotations of the d-dimensional space. The first two depend only on where a rotation
sends the contrast's axis, so theirs are unit vectors. The identity gives the observed values.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

import numpy as np

from pathshift.base.arrays import Flags, Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Statistic(ABC):
    """`coordinates` has a row for each gene or node, and a column for each axis.

    `groups` and `df` are those of the space, and matter only if its variances are unequal.
    """

    coordinates: Floats
    groups: tuple[int, ...] = field(default=(), kw_only=True)
    df: float = field(default=0, kw_only=True)

    @abstractmethod
    def node_values(self, rotations: Floats) -> Floats:
        """Return nodes by rotations."""

    @abstractmethod
    def of_nodes(self, nodes: Ints) -> Self:
        """Return the statistic of only these nodes."""

    def draw(self, random: np.random.Generator, count: int) -> Floats:
        """Return `count` uniformly random rotations.

        With unequal variances, as in Welch's test, the contrast's axis keeps the share that it
        would among `df` residual axes, and the rest is drawn from each group's own.
        """
        if len(self.groups) < 2:
            return _unit_vectors(random, count, self.coordinates.shape[1])
        first = 2 * random.beta(self.df / 2, self.df / 2, (count, 1)) - 1
        rest = (np.sqrt(1 - first**2) * _unit_vectors(random, count, n) for n in self.groups)
        return np.hstack([first, *rest])

    def identity(self) -> Floats:
        """Return the one rotation that changes nothing."""
        return np.eye(1, self.coordinates.shape[1])


@dataclass(frozen=True)
class LogRatio(Statistic):
    """The contrast's estimate. It is linear, so genes are summed into nodes before rotating."""

    def node_values(self, rotations: Floats) -> Floats:
        """Return Z r."""
        return self.coordinates @ rotations.T

    def of_nodes(self, nodes: Ints) -> Self:
        """Keep their rows."""
        return replace(self, coordinates=self.coordinates[nodes])


@dataclass(frozen=True)
class ModeratedT(Statistic):
    """The estimate over its moderated standard error. The prior stays that of the observed data.

    A rotation keeps |Z|^2, so the moderated variance is `total - slope * (Z r)^2`. The prior's
    part of that is `least`.
    """

    members: csr_array
    total: Floats
    slope: float
    least: float

    def node_values(self, rotations: Floats) -> Floats:
        """Return the sums of the genes' t."""
        return np.asarray(self.members @ self.gene_values(rotations))

    def of_nodes(self, nodes: Ints) -> Self:
        """Keep their genes."""
        genes = np.unique(self.members[nodes].indices)
        members, total = self.members[nodes][:, genes], self.total[genes]
        return replace(self, coordinates=self.coordinates[genes], members=members, total=total)

    def gene_values(self, rotations: Floats) -> Floats:
        """Return each gene's t, genes by rotations."""
        effects = self.coordinates @ rotations.T
        effects /= self.standard_errors(effects)
        return effects

    def standard_errors(self, effects: Floats) -> Floats:
        """Return those of the genes, for each column of rotated effects."""
        variances = np.square(effects)
        variances *= -self.slope
        variances += self.total[:, None]
        if len(self.groups) > 1:  # `total` is then exact only on average.
            variances.clip(self.least, out=variances)
        return np.sqrt(variances, out=variances)


@dataclass(frozen=True)
class LogOfMeans(Statistic):
    """The paper's effect for unpaired data: log2 of the ratio of the groups' mean linear values.

    It is not linear, so the whole of each rotation is needed. `samples` leads back from the
    space to the samples, without the covariates' and blocks' part.
    """

    members: csr_array
    samples: Floats
    is_case: Flags

    def node_values(self, rotations: Floats) -> Floats:
        """Return the sums of the genes' effects."""
        means = np.column_stack([group / group.sum() for group in (self.is_case, ~self.is_case)])
        effects = np.empty((len(self.coordinates), len(rotations)))
        for number, rotation in enumerate(rotations):
            case, control = (np.exp2(self.coordinates @ (rotation @ self.samples)) @ means).T
            effects[:, number] = np.log2(case / control)
        return np.asarray(self.members @ effects)

    def of_nodes(self, nodes: Ints) -> Self:
        """Keep their genes."""
        genes = np.unique(self.members[nodes].indices)
        members = self.members[nodes][:, genes]
        return replace(self, coordinates=self.coordinates[genes], members=members)

    def draw(self, random: np.random.Generator, count: int) -> Floats:
        """Return orthogonal matrices; a QR factor is uniform only once its signs are corrected."""
        dimensions = self.coordinates.shape[1]
        q, r = np.linalg.qr(random.standard_normal((count, dimensions, dimensions)))
        return np.asarray(q * np.sign(np.diagonal(r, axis1=1, axis2=2))[:, None, :])

    def identity(self) -> Floats:
        """Return the identity matrix."""
        return np.eye(self.coordinates.shape[1])[None]


def _unit_vectors(random: np.random.Generator, count: int, dimensions: int) -> Floats:
    vectors = random.standard_normal((count, dimensions))
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
