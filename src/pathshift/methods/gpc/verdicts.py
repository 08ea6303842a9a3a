"""One verdict for each gene that has significant pairs, however many those are."""

from collections.abc import Iterable

import numpy as np
import scipy

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.base.significance import FDR
from pathshift.methods.gpc.model import Columns, GpcTest, Pairs
from pathshift.methods.gpc.ranks import unit_rows
from pathshift.methods.gpc.scores import Scores
from pathshift.methods.gpc.specificity import CLEAR
from pathshift.stats.resampling import benjamini_hochberg

VERDICTS = SPECIFIC, ARRAY_WIDE, UNCLEAR, FRAGILE = "specific", "array-wide", "unclear", "fragile"
COLUMNS = {
    "verdict": object,
    "n_pathways": int,
    "n_specific": int,
    "specific_q_value": float,
    "array_rho_case": float,
    "array_rho_control": float,
    "at_floor": float,
    "trimmed_score": float,
}

MAX_AT_FLOOR = 0.1
MIN_ALIGNMENT = 0.5
TRIMMED = 3
"""So many samples are left out of a pair, to see whether it keeps half of its score."""


def judge(test: GpcTest, significant: Iterable[Scores]) -> tuple[Scores, Columns]:
    """Return the pair that stands for each gene, and the `COLUMNS` that judge it.

    Specific candidates come first, by the weaker of their plain and their specific evidence.
    """
    is_sound = (test.tested("at_floor") <= MAX_AT_FLOOR) & (
        test.tested("alignment") >= MIN_ALIGNMENT
    )

    def specificity(scores: Scores) -> Floats:
        return np.where(is_sound[scores.pathway], scores.specificity(test), -np.inf)

    highest = clearest = Scores.join([])
    size = len(test.values)
    counts = np.zeros((2, size), int)
    for batch in significant:
        is_clear = batch.specificity(test) >= CLEAR
        counts += [np.bincount(b.feature, minlength=size) for b in (batch, batch.take(is_clear))]
        highest, clearest = Scores.join([highest, batch]), Scores.join([clearest, batch])
        highest = _best_of_each(highest, highest.score + 2 * is_sound[highest.pathway])
        clearest = _best_of_each(clearest, specificity(clearest))
    if not (test.pairs and len(highest.feature)):
        return highest, {name: np.empty(0, kind) for name, kind in COLUMNS.items()}

    # Bonferroni for the choice of a pathway, then Benjamini-Hochberg over all genes: those with a
    # significant pair were picked for changing, so they cannot be the whole family.
    z, p = specificity(clearest), np.where(test.pairs.is_scored, 1, np.nan)
    p[clearest.feature] = np.minimum(2 * scipy.special.ndtr(-z) * len(is_sound), 1)
    q = benjamini_hochberg(p)[clearest.feature]
    array_z, array_case, array_control = _array_change(test.pairs, highest.feature)
    follows_array = scipy.special.chdtrc(len(test.pairs.factors.case), array_z**2) <= 0.01
    n_pathways, n_specific = counts[:, highest.feature]
    is_everywhere = follows_array & (n_specific > max(5, len(is_sound) / 10))
    is_specific = (q <= FDR) & (z >= np.maximum(CLEAR, array_z)) & ~is_everywhere
    chosen = Scores._make(np.where(is_specific, *c) for c in zip(clearest, highest, strict=True))
    at_floor = test.features["at_floor"][chosen.feature]
    trimmed = _trimmed_scores(test, chosen)
    is_fragile = (at_floor > MAX_AT_FLOOR) | (trimmed < chosen.score / 2)
    verdict = np.select(
        [is_fragile, is_specific, follows_array, ~is_sound[chosen.pathway]],
        [FRAGILE, SPECIFIC, ARRAY_WIDE, FRAGILE],
        UNCLEAR,
    )
    kinds = np.array([VERDICTS.index(word) for word in verdict])
    is_lead = verdict == SPECIFIC
    plain_z = np.abs(test.pairs.factors.z_scores(chosen.rho_case, chosen.rho_control))
    merit = np.where(is_lead, np.minimum(z, plain_z), chosen.score)
    order = np.lexsort((-merit, is_lead & ~chosen.are_candidates(test), kinds))
    columns = verdict.astype(object), n_pathways, n_specific, q, array_case, array_control
    ordered = (column[order] for column in (*columns, at_floor, trimmed))
    return chosen.take(order), dict(zip(COLUMNS, ordered, strict=True))


def _best_of_each(scores: Scores, merit: Floats) -> Scores:
    """Keep each feature's best pair, in the order of the features."""
    order = np.argsort(-merit, kind="stable")
    return scores.take(order[np.unique(scores.feature[order], return_index=True)[1]])


def _array_change(pairs: Pairs, features: Ints) -> tuple[Floats, Floats, Floats]:
    """Return each one's z-score over all factors, and its ties to the one that it changes with."""
    case, control = pairs.feature_ties.plain[:, features]
    if not case.size:
        none = np.full(len(features), np.nan)
        return np.zeros(len(features)), none, none
    z = np.abs(pairs.factors.z_scores(case, control))
    at = np.arange(len(features)), z.argmax(axis=1)
    return np.linalg.norm(z, axis=1), case[at], control[at]


def _trimmed_scores(test: GpcTest, scores: Scores) -> Floats:
    """Score each pair again without the samples that add the most to its score."""
    assert test.pairs
    x, y = test.pairs.summaries.take(scores.pathway), test.pairs.features.take(scores.feature)
    direction = np.sign(scores.rho_case - scores.rho_control)[:, None]
    pulls = []
    for side, a, b in zip((1, -1), map(unit_rows, x), map(unit_rows, y), strict=True):
        rho = (a * b).sum(axis=1, keepdims=True)
        pulls.append(side * direction * (a * b - rho * (a**2 + b**2) / 2))
    is_case = np.arange(len(test.design.samples)) < x.case.shape[1]
    is_kept = np.ones((len(direction), len(is_case)), bool)
    most = min(TRIMMED, min(is_case.sum(), (~is_case).sum()) - 4)
    np.put_along_axis(is_kept, np.argsort(-np.hstack(pulls), axis=1)[:, :most], False, axis=1)
    case, control = (
        _correlate(a, b, is_kept[:, side])
        for a, b, side in zip(x, y, (is_case, ~is_case), strict=True)
    )
    return np.asarray(direction[:, 0] * (case - control))


def _correlate(a: Ints, b: Ints, is_kept: Flags) -> Floats:
    """Return Spearman's correlation of each row's kept samples; 0 where one side is constant."""
    ranks = (scipy.stats.rankdata(np.where(is_kept, rows, np.inf), axis=1) for rows in (a, b))
    middle = (is_kept.sum(axis=1, keepdims=True) + 1) / 2
    x, y = (unit_rows((rows - middle) * is_kept) for rows in ranks)
    return np.asarray((x * y).sum(axis=1))
