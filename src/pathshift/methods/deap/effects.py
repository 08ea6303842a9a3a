"""From the genes' coordinates to the statistic that DEAP rotates."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from pathshift.base.arrays import Floats
from pathshift.base.errors import InputError
from pathshift.methods.deap.statistics import LogOfMeans, LogRatio, ModeratedT, Statistic
from pathshift.model.pathway import Node
from pathshift.stats.design.model import Design
from pathshift.stats.moderation import fit_prior
from pathshift.stats.rotation_space import Space, mean_square

MAX_LOG_OF_MEANS_SAMPLES = 500


def membership(nodes: Sequence[Node], genes: Sequence[str], values: Floats) -> csr_array:
    """Return nodes by genes, with a 1 for each gene that counts towards a node's value.

    Genes of one node whose measurements are identical in every sample count once.
    """
    rows = {gene: row for row, gene in enumerate(genes)}
    members = [
        list({values[rows[gene]].tobytes(): rows[gene] for gene in node if gene in rows}.values())
        for node in nodes
    ]
    columns = np.array([row for own in members for row in own], dtype=np.int64)
    offsets = np.cumsum([0, *map(len, members)])
    return csr_array((np.ones(len(columns)), columns, offsets), shape=(len(nodes), len(genes)))


def build_statistic(
    name: str, coordinates: Floats, scale: Floats, space: Space, members: csr_array, design: Design
) -> Statistic:
    """From the genes' `coordinates` in `space`, keep those that belong to a node."""
    if name == "log_ratio":
        return LogRatio(members @ coordinates, groups=space.groups, df=space.df)
    if name == "moderated_t":
        return moderated_t(coordinates / scale[:, None], members, space)
    if design.is_case is None or len(design.samples) > MAX_LOG_OF_MEANS_SAMPLES:
        raise InputError(
            "config key deap.statistic",
            f"log_of_means needs two groups, of at most {MAX_LOG_OF_MEANS_SAMPLES} samples in all",
            "Use log_ratio",
        )
    used = np.unique(members.indices)
    samples = space.axes.T / np.square(space.axes[:, 0]).sum()
    return LogOfMeans(coordinates[used], members[:, used], samples, design.is_case)


def moderated_t(coordinates: Floats, members: csr_array, space: Space) -> ModeratedT:
    """Fit the prior to all genes, and keep those that `members` uses."""
    groups, df = space.groups, space.df
    variances = mean_square(coordinates[:, 1:], groups)[0]
    prior, used = fit_prior(variances, df), np.unique(members.indices)
    own = float(prior.weight(df))
    least = (1 - own) * prior.variance + float(np.finfo(float).tiny)
    total = own * (variances[used] + np.square(coordinates[used, 0]) / df) + least
    total *= 1 + 1e-14  # so that rounding leaves a variance above 0
    return ModeratedT(
        coordinates[used], members[:, used], total, own / df, least, groups=groups, df=df
    )
