"""Whether a contrast's samples can be trusted. The checks only speak: no sample is ever changed."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from pathshift.base.arrays import Flags, Floats
from pathshift.base.errors import examples
from pathshift.stats.design.model import Design

MIN_GENES = 100
"""With fewer, distances between samples are too noisy to judge by."""

_TOP_GENES = 500
_MISPLACED, _WELL_PLACED = 1.3, 0.6
_OUTLYING, _SPLIT = 2, 1.5
_KEPT = "It is kept; to leave it out, list it under exclude"


class Doubt(NamedTuple):
    """How many samples are in doubt, and why."""

    samples: int
    reason: str


class Depth(NamedTuple):
    """How much each sample shows; and by what factors a sample or a group may differ in that."""

    amounts: Floats
    unit: str
    failed: float
    confounded: float


def check_samples(values: Floats, design: Design, depth: Depth) -> Iterator[Doubt]:
    """Check complete log2 values, genes by samples."""
    usual, groups = np.median(depth.amounts), np.array(design.groups)
    own = np.array([np.median(depth.amounts[groups == group]) for group in groups])
    # A whole group that is shallow has not failed.
    is_failed = (depth.amounts < usual / depth.failed) & (depth.amounts < own / depth.failed**0.5)
    for sample in np.flatnonzero(is_failed):
        amount = f"{depth.amounts[sample]:,.0f} {depth.unit}, against a median of {usual:,.0f}"
        name = design.samples[sample]
        yield Doubt(1, f"{name} looks like a failed library or run: it has {amount}. {_KEPT}")
    yield from _confounding(depth, design, ~is_failed)
    if len(values) >= MIN_GENES and (~is_failed).sum() > 3:
        yield from _by_likeness(values, design, ~is_failed)


def _by_likeness(values: Floats, design: Design, kept: Flags) -> Iterator[Doubt]:
    names, groups = np.array(design.samples), np.array(design.groups)
    # Covariates are taken out, but not pairs, or an outlier would drag its partner along.
    terms = np.column_stack([design.covariates, groups[:, None] == np.unique(groups)])
    slopes = values @ np.linalg.pinv(terms)[: design.covariates.shape[1]].T
    distances = _distances((values - slopes @ design.covariates.T)[:, kept])
    names, groups = names[kept], groups[kept]
    ratios = _outliers(distances, groups)
    for name, ratio in zip(names[ratios > _OUTLYING], ratios[ratios > _OUTLYING], strict=True):
        far = f"{ratio:.1f} times as far from the nearest sample as is usual"
        yield Doubt(1, f"{name} is an outlier: {far}. {_KEPT}")
    # Donors or doses may well split a group.
    splittable = dict.fromkeys(groups) if design.blocks is None and len(set(groups)) > 1 else {}
    is_explained = np.zeros(len(names), bool)
    for group in splittable:
        own = (groups == group) & (ratios <= _OUTLYING)
        if (side := _split(distances[np.ix_(own, own)])) is not None:
            is_explained |= own
            sides = f"{examples(names[own][side])} against {examples(names[own][~side])}"
            remedy = "If a batch or a donor explains that, adjust for it"
            yield Doubt(own.sum(), f"the group {group} is split in two: {sides}. {remedy}")

    if design.is_case is not None:
        adjusted = (values - values @ design.null @ design.null.T)[:, kept]
        varying = np.argsort(-adjusted.var(axis=1), kind="stable")[:_TOP_GENES]
        if (wrong := _misplaced(_distances(adjusted[varying]), design, kept) & ~is_explained).any():
            listed = examples(map("{} ({})".format, names[wrong], groups[wrong], strict=True))
            reason = f"{listed} {'sits' if wrong.sum() == 1 else 'sit'} with the other group"
            yield Doubt(int(wrong.sum()), f"{reason}. Check for swapped labels, mixing or a batch")


def _distances(values: Floats) -> Floats:
    """Return the samples' root-mean-square differences."""
    centred = values - values.mean(axis=1, keepdims=True)
    products = centred.T @ centred / len(values)
    squares = np.diag(products) + np.diag(products)[:, None] - 2 * products
    return np.asarray(np.sqrt(np.maximum(squares, 0)))


def _confounding(depth: Depth, design: Design, kept: Flags) -> Iterator[Doubt]:
    logs = np.log(np.where(kept, depth.amounts, np.median(depth.amounts)).clip(1))
    if not design.is_relative or not np.ptp(logs):
        return
    shift, df = logs @ design.estimator, design.residuals.shape[1]
    error = np.linalg.norm(design.estimator) * np.linalg.norm(logs @ design.residuals) / df**0.5
    factor = np.exp(2 * abs(shift) / np.abs(design.estimator).sum())
    if factor >= depth.confounded and abs(shift) > error * special.stdtrit(df, 0.975):
        yield Doubt(
            len(logs),
            f"depth is confounded with the contrast: one side has {factor:.2g} times the"
            f" {depth.unit} of the other. The model allows for depth, but not for whatever caused"
            " that, such as a batch",
        )


def _misplaced(distances: Floats, design: Design, kept: Flags) -> Flags:
    """Flag the samples that are nearer to the other group, if the rest are nearer to their own."""
    assert design.is_case is not None
    blocks = np.arange(len(kept)) if design.blocks is None else design.blocks
    is_case, blocks = design.is_case[kept], blocks[kept]
    is_same = is_case == is_case[:, None]

    def own_over_other(peers: Flags) -> Floats:
        sides = (peers & side & (blocks != blocks[:, None]) for side in (is_same, ~is_same))
        own, other = (pd.DataFrame(distances).where(side).median(axis=1) for side in sides)
        return (own / other).fillna(1).to_numpy()

    doubted = own_over_other(np.ones(len(blocks), bool)) > _MISPLACED
    if not 0 < doubted.mean() < 0.5:
        return np.zeros_like(doubted)
    is_clear = own_over_other(~doubted)[~doubted] < _MISPLACED**-0.5
    return np.asarray(doubted & (is_clear.mean() >= _WELL_PLACED))


def _outliers(distances: Floats, groups: np.ndarray) -> Floats:
    """Return each sample's distance from all others, over what is usual in its group or overall."""
    apart = distances + np.diag(np.full(len(groups), np.inf))
    nearest = apart.min(axis=1)
    usual = np.full(len(groups), max(np.median(nearest), 1e-6))
    for own in (groups == group for group in set(groups)):
        if own.sum() > 2:
            usual[own] = max(usual[own][0], np.median(nearest[own]))
    return np.asarray(nearest / usual)


def _split(distances: Floats) -> Flags | None:
    """Return one side of a group that falls in two parts, of several samples each."""
    if len(distances) < 4:
        return None
    tree = hierarchy.linkage(squareform(distances, checks=False), "average")
    clusters = hierarchy.fcluster(tree, 2, "maxclust")
    side = clusters == clusters[0]
    parts = [distances[np.ix_(part, part)] for part in (side, ~side)]
    if min(map(len, parts)) < 2:
        return None
    inside = max(part.sum() / (part.size - len(part)) for part in parts)
    return side if tree[-1, 2] > _SPLIT * max(float(inside), 1e-6) else None
