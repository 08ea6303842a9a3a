"""Every number against SciPy, a plain SVD or brute force."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from pathshift.methods.gpc import filters
from pathshift.methods.gpc.components import alignments
from pathshift.methods.gpc.model import BLOCK
from pathshift.methods.gpc.permute import relabel, resample
from pathshift.methods.gpc.ranks import BINS, Order
from pathshift.methods.gpc.results import gather
from pathshift.methods.gpc.summary import centre, leave_one_out
from pathshift.stats.components import decompose
from pathshift.stats.resampling import block_sizes, generator


def first_component(rows):
    centred = rows - rows.mean(axis=1, keepdims=True)
    loadings, singular, _ = np.linalg.svd(centred, full_matrices=False)
    summary = (loadings[:, :1] * centred).sum(axis=0)
    sign = np.sign(summary @ centred.mean(axis=0))
    return sign * summary, loadings[:, 0], singular[0] ** 2 / (singular**2).sum()


def cosine(rows, cases, controls):
    return abs(first_component(rows[:, cases])[1] @ first_component(rows[:, controls])[1])


def spearman(summary, rows):
    return stats.pearsonr(stats.rankdata(summary), stats.rankdata(rows, axis=1), axis=1).statistic


def without_group_means(rows, is_case):
    rows = rows.copy()
    for side in (is_case, ~is_case):
        rows[..., side] -= rows[..., side].mean(axis=-1, keepdims=True)
    return rows


@given(arrays(float, st.tuples(st.integers(1, 4), st.integers(2, 12)), elements=st.integers(0, 4)))
def test_order_counts_smaller_and_tied_values(values):
    order = Order.of(values)
    assert_array_equal(order.below, stats.rankdata(values, "min", axis=1) - 1)
    assert_array_equal(order.through, stats.rankdata(values, "max", axis=1))


@settings(max_examples=300)
@given(arrays(float, st.tuples(st.integers(2, 6), st.integers(3, 7)), elements=st.integers(-2, 2)))
def test_leave_one_out_equals_svd_on_orthogonal_and_repeated_rows(values):
    rows = centre(values[np.ptp(values, axis=1) > 0])
    assume(len(rows) > 1)
    for left_out, found in enumerate(leave_one_out(rows, decompose(rows))):
        rest = np.delete(rows, left_out, axis=0)
        assert np.linalg.norm(rest @ found) / np.linalg.norm(found) == pytest.approx(
            np.linalg.norm(rest, 2)
        )


@pytest.mark.parametrize("sizes", [(7, 9), (46, 20), (47, 60), (400, 30)])
@pytest.mark.parametrize("decimals", [0, 9])
def test_scores_equal_scipy(simulate, sizes, decimals):
    study = simulate(1, *sizes)
    study.values = study.values.round(decimals)
    pairs = study.run_unfiltered(permutations=1).pairs
    for pathway in study.pathways:
        rows = study.rows(pathway)
        outside = np.delete(study.values, rows, axis=0)
        summary = first_component(study.values[rows])[0]
        case, control = (
            spearman(summary[s], outside[:, s]) for s in (study.is_case, ~study.is_case)
        )
        found = pairs[pairs.pathway == pathway.id]
        assert found.gene.tolist() == np.delete(study.genes, rows).tolist()
        assert_allclose(found.rho_case, case, atol=1e-12)
        assert_allclose(found.rho_control, control, atol=1e-12)
        assert_allclose(found.score, abs(case - control), atol=1e-12)


@pytest.mark.parametrize(
    ("sizes", "genes"), [((6, 7), 600), ((46, 46), 70), ((47, 60), 600), ((400, 30), 70)]
)
def test_permutation_test_equals_brute_force(simulate, sizes, genes):
    study = simulate(2, *sizes, genes=genes)
    study.values[-10:] = (2 * study.values[-10:]).round()
    test = study.prepare(permutations=20, min_variance=0, min_alignment="auto")
    result = gather(test, [resample(test, range(test.blocks))])
    labels = [
        labelling
        for block, count in enumerate(block_sizes(20, BLOCK))
        for labelling in zip(
            *relabel(test.design, count, generator(1, "permutations", block)), strict=True
        )
    ]
    residuals = without_group_means(study.values, study.is_case)
    p_values, null = [], []
    for pathway, row in zip(study.pathways, result.pathways.itertuples(), strict=True):
        if not row.tested:
            continue
        rows = study.rows(pathway)
        outside = np.delete(residuals, rows, axis=0)
        summary = without_group_means(first_component(study.values[rows])[0], study.is_case)
        observed, *permuted = (
            abs(spearman(summary[a], outside[:, a]) - spearman(summary[b], outside[:, b]))
            for a, b in [(study.is_case, ~study.is_case), *labels]
        )
        aligned = np.array([cosine(residuals[rows], *ab) >= row.min_alignment for ab in labels])
        assert row.aligned_permutations == aligned.sum()
        extreme = (np.array(permuted)[aligned] >= observed - 2e-6).sum(axis=0)
        p_values.append((1 + extreme) / (1 + aligned.sum()))
        null.append(permuted)
    null, score = np.hstack(null), result.pairs.score.to_numpy()
    assert_allclose(result.pairs.p_value, np.concatenate(p_values))
    reached = (null.max(axis=1)[:, None] >= score - 2e-6).sum(axis=0)
    assert_allclose(result.pairs.p_fwer, (1 + reached) / 21)

    def pooled_q(slack):
        reached = null.size - np.searchsorted(np.sort(null, axis=None), score - slack)
        return stats.false_discovery_control((1 + reached) / (1 + null.size))

    assert result.null.permuted.sum() == null.size
    assert result.null.observed.sum() == len(score)
    bin_width = 2 / BINS
    assert (result.pairs.q_value <= pooled_q(bin_width + 4e-6) + 1e-12).all()
    assert_allclose(result.pairs.q_value, pooled_q(2e-6), atol=0.01)


@pytest.mark.parametrize("decimals", [0, 9])
def test_pathway_statistics_equal_svd_and_scipy(simulate, decimals):
    study = simulate(3)
    study.values = study.values.round(decimals)
    study.add("noise", range(50, 70))
    result = study.run_unfiltered(coherence_quantile=0.3)
    case, control = study.is_case, ~study.is_case
    array_wide = first_component(study.values)[0]
    for pathway, row in zip(study.pathways, result.pathways.itertuples(), strict=True):
        inside = study.values[study.rows(pathway)]
        outside = np.delete(study.values, study.rows(pathway), axis=0)
        summary, loadings, share = first_component(inside)
        rests = [first_component(np.delete(inside, j, axis=0))[0] for j in range(len(inside))]
        own_case, own_control = (
            np.abs(
                [stats.spearmanr(x[s], rest[s])[0] for x, rest in zip(inside, rests, strict=True)]
            )
            for s in (case, control)
        )
        others = np.abs(spearman(summary[control], outside[:, control]))
        welch = stats.ttest_ind(summary[case], summary[control], equal_var=False).pvalue
        expected = {
            "n_genes": len(inside),
            "variance_explained": share,
            "consensus": share * abs(loadings.sum()) / len(inside) ** 0.5,
            "alignment": cosine(inside, case, control),
            "global_correlation": abs(np.corrcoef(summary, array_wide)[0, 1]),
            "coherence_case": own_case.mean(),
            "coherence_control": own_control.mean(),
            "min_correlation": np.quantile(own_control, 0.3),
            "outside_control": others.mean(),
            "summary_p_bonferroni": min(1, 5 * welch),
        }
        assert {key: getattr(row, key) for key in expected} == pytest.approx(expected)
        rank_sum = stats.mannwhitneyu(
            own_control.round(9), others.round(9), alternative="greater", method="asymptotic"
        )
        assert row.coherence_p_value == pytest.approx(rank_sum.pvalue)
        assert_allclose(result.summaries.query("pathway == @pathway.id").summary, summary)
        assert_allclose(result.coherence.query("pathway == @pathway.id").coherence_case, own_case)


def test_candidates_are_coherent_and_not_differentially_expressed(simulate):
    study = simulate(4)
    study.values[60:70, study.is_case] += 4
    result = study.run_unfiltered()
    welch = stats.ttest_ind(
        study.values[:, study.is_case], study.values[:, ~study.is_case], axis=1, equal_var=False
    )
    q = dict(zip(study.genes, stats.false_discovery_control(welch.pvalue), strict=True))
    pairs = result.pairs.merge(result.pathways, on="pathway")
    is_strong = pairs[["rho_case", "rho_control"]].abs().max(axis=1) >= pairs.min_correlation - 1e-9
    assert_allclose(pairs.gene_q_value, pairs.gene.map(q))
    assert_array_equal(pairs.candidate, is_strong & (pairs.gene_q_value > 0.05))
    assert 0 < pairs.candidate.sum() < is_strong.sum()


@pytest.mark.parametrize("samples", [10, 40, 80])
def test_iterated_components_equal_svd_even_on_noise(simulate, samples):
    study = simulate(5, samples // 2, samples // 2)
    rows = without_group_means(np.random.default_rng(5).normal(size=(150, samples)), study.is_case)
    sizes = np.array([2, 3, 9, 40, 150])
    cases, controls = relabel(study.prepare().design, 30, np.random.default_rng(5))
    found = alignments(
        filters.span(rows, study.is_case, list(map(np.arange, sizes))), cases, controls
    )
    expected = [[cosine(rows[:s], *ab) for ab in zip(cases, controls, strict=True)] for s in sizes]
    assert_allclose(found, expected, atol=0.01)
    assert np.median(abs(found - expected)) < 1e-4


def test_covariates_are_fitted_with_the_group(simulate):
    study = simulate(6)
    random = np.random.default_rng(6)
    study.covariates = random.normal(size=(27, 2)) + study.is_case[:, None]
    terms = np.column_stack([np.ones(27), study.is_case, study.covariates])
    slopes = np.linalg.lstsq(terms, study.values.T)[0][2:]
    expected = study.values - ((study.covariates - study.covariates.mean(axis=0)) @ slopes).T
    assert_allclose(study.prepare().values, expected)


def test_removing_components_subtracts_the_largest(simulate):
    study = simulate(7)
    left, singular, right = np.linalg.svd(study.values - study.values.mean(axis=1, keepdims=True))
    expected = study.values - left[:, :2] * singular[:2] @ right[:2]
    assert_allclose(study.prepare(remove_components=2).values, expected)


def test_variances_of_scores_equal_pandas(simulate):
    result = simulate(8).run_unfiltered()
    for kind, found in result.variances.groupby("kind"):
        assert_allclose(found.variance, result.pairs.groupby(kind).score.var()[found.id])
