"""What is known of each pathway before any permutation: its summary, and how well that fits."""

import warnings
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import scipy

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.methods.gpc.model import outsiders
from pathshift.methods.gpc.ranks import Ranks, correlations, lengths
from pathshift.methods.gpc.study import AdjustedStudy
from pathshift.methods.gpc.summary import alignment, centre, leave_one_out, project
from pathshift.stats.components import decompose
from pathshift.stats.resampling import spread


class Description(NamedTuple):
    """One pathway.

    Attributes:
        members: Its features.
        summary: Each sample's place on their first component.
        inside_case: Each member's |rho| with the summary of the others, in the cases.
        inside_control: The same in the controls.
        statistics: Its entries in the table of pathways.
    """

    members: Ints
    summary: Floats
    inside_case: Floats
    inside_control: Floats
    statistics: dict[str, float]


def describe(
    study: AdjustedStudy, members: Sequence[Ints], quantile: float, threads: int
) -> list[Description]:
    """Describe the pathways that have these members; `quantile` sets the bar for candidates."""
    if not members:
        return []
    pathways = list(spread(partial(_describe_inside, study), members, threads))
    summaries = np.array([pathway.summary for pathway in pathways])
    bonferroni = np.minimum(welch_p(summaries, study.is_case) * len(pathways), 1)
    rhos = correlations(Ranks.of(summaries, study.is_case), study.ranks)
    for pathway, summary_p, (case, control) in zip(pathways, bonferroni, rhos, strict=True):
        others = outsiders(study.is_scored, pathway.members)
        inside, outside = _sizes(pathway.inside_control), _sizes(control[others])
        pathway.statistics.update(
            summary_p_bonferroni=summary_p,
            coherence_case=_mean(_sizes(pathway.inside_case)),
            coherence_control=_mean(inside),
            outside_case=_mean(_sizes(case[others])),
            outside_control=_mean(outside),
            coherence_p_value=_rank_sum_p(inside, outside),
            min_correlation=float(np.quantile(inside, quantile)) if inside.size else np.nan,
        )
    return pathways


def _describe_inside(study: AdjustedStudy, members: Ints) -> Description:
    rows = centre(study.values[members])
    components = decompose(rows)
    loadings = components.loadings[:, 0]
    summary, share = project(rows, loadings), components.squares[0] / components.squares.sum()
    rests = Ranks.of(leave_one_out(rows, components), study.is_case)
    case, control = (
        np.abs(np.einsum("ij,ij->i", own, rest, dtype=float)) / (lengths(own) * lengths(rest))
        for own, rest in zip(study.ranks.take(members), rests, strict=True)
    )
    statistics = {
        "variance_explained": share,
        "consensus": share * abs(loadings.sum()) / np.sqrt(len(members)),
        "at_floor": float(study.largest_share(loadings**2 @ study.is_at_floor[members] > 0.5)),
        "alignment": alignment(rows, study.is_case),
        "global_correlation": abs((components.axes[0] * study.global_factor).sum()),
    }
    return Description(members, summary, case, control, statistics)


def welch_p(rows: Floats, is_case: Flags) -> Floats:
    """Return each row's two-sided p-value in Welch's t-test."""
    if not len(rows):  # SciPy's tests take half a second to load.
        return np.empty(0)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # A row may be constant within a group.
        test = scipy.stats.ttest_ind(rows[:, is_case], rows[:, ~is_case], axis=1, equal_var=False)
    return np.asarray(test.pvalue)


def _rank_sum_p(higher: Floats, lower: Floats) -> float:
    if not (higher.size and lower.size):
        return np.nan
    tied = higher.round(12), np.sort(lower.round(12))  # SciPy ranks sorted values much faster.
    return float(scipy.stats.mannwhitneyu(*tied, alternative="greater", method="asymptotic").pvalue)


def _sizes(rhos: Floats) -> Floats:
    """Return the absolute values of the correlations that exist."""
    return np.abs(rhos[~np.isnan(rhos)])


def _mean(sizes: Floats) -> float:
    return float(sizes.mean()) if sizes.size else np.nan
