"""The choice of pathways, specific changes, and each gene's verdict."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from pathshift.methods.gpc import prepare
from pathshift.methods.gpc.scores import Scores, batches
from pathshift.methods.gpc.study import at_floor

N, PATHWAYS, SIZE = 100, 20, 15
GENE, LEAVERS = "g0500", [f"g{row:04}" for row in range(600, 620)]


@pytest.fixture
def cohort(make_study):
    """All genes follow one factor, and each pathway's follow one of their own as well."""

    def make(seed=0):
        random = np.random.default_rng(seed)
        factor, own = random.normal(size=N), random.normal(size=(PATHWAYS, N))
        values = 8 + 0.6 * random.normal(size=(800, N))
        values[:500] += np.outer(random.uniform(0.7, 1.3, 500), factor)
        values[: PATHWAYS * SIZE] += 0.8 * own.repeat(SIZE, axis=0)
        study = make_study(values, [f"g{row:04}" for row in range(800)], np.arange(N) % 2 == 0, [])
        for p in range(PATHWAYS):
            study.add(f"p{p:02}", range(p * SIZE, (p + 1) * SIZE))
        study.factor, study.own = factor, own
        return study

    return make


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("keeps_factor", [True, False])
def test_leaving_a_pathway_is_specific_and_leaving_the_factor_is_not(cohort, seed, keeps_factor):
    study = cohort(seed)
    controls = ~study.is_case
    tie = np.where(controls, 2, -2 * keeps_factor)
    study.values[500] += tie * study.own[3] + study.factor * (controls | keeps_factor)
    study.values[501] += study.own[4] * controls + study.factor
    study.values[600:620] += 2 * study.factor * controls
    result = study.run(permutations=99)
    pairs, genes = result.pairs, result.genes.set_index("gene")
    assert pairs.query("gene == @GENE and pathway == 'p03'").specific.item()
    assert pairs.query("gene == 'g0501' and specific").pathway.tolist() == ["p04"]
    assert pairs[pairs.gene.isin(LEAVERS)].specific.mean() <= 0.05
    assert (genes.index[0], genes.pathway.iloc[0]) == (GENE, "p03")
    assert genes.index[genes.verdict == "specific"].tolist() == [GENE]
    assert genes.index.is_unique
    left = genes[genes.index.isin(LEAVERS)]
    assert len(left) > 12
    assert set(left.verdict) == {"array-wide"}
    assert (left.array_rho_control > 0.85).all()
    assert (left.array_rho_case.abs() < 0.5).all()
    significant = pairs[pairs.q_value <= 0.05].groupby("gene").specific
    assert genes.n_pathways.to_dict() == significant.size().to_dict()
    assert genes.n_specific.to_dict() == significant.sum().to_dict()
    assert "warning" not in result.qc.action.tolist()


def test_specificity_equals_the_correlation_of_residuals(cohort):
    study = cohort()
    study.values[300:] += np.outer(np.resize([1, -1], 500), np.random.default_rng(1).normal(size=N))
    test = study.prepare()
    factors, some = test.pairs.factors, Scores.join(batches(test)).take(slice(0, None, 997))
    assert len(factors.case) == 2
    expected = []
    for pathway, feature, rho_case, rho_control in zip(*some, strict=True):
        z = []
        for held, side in zip(factors, (study.is_case, ~study.is_case), strict=True):
            ranks = stats.rankdata([test.summaries[pathway], test.values[feature]], axis=1)[:, side]
            ranks = stats.rankdata(ranks, axis=1).T
            terms = np.column_stack([np.ones(N // 2), held.T])
            residuals = ranks - terms @ np.linalg.lstsq(terms, ranks)[0]
            z.append(np.arctanh(np.corrcoef(residuals.T)[0, 1]))
        expected.append((z[0] - z[1]) * np.sign(rho_case - rho_control) / np.sqrt(2 * 1.06 / 45))
    assert_allclose(some.specificity(test), expected)


def test_a_pathways_own_factor_is_not_taken_for_the_arrays(cohort):
    study = cohort()
    assert len(study.prepare().pairs.factors.case) == 1
    factor = stats.zscore(study.factor)
    study.values -= np.outer(study.values @ factor, factor) / N
    assert len(study.prepare().pairs.factors.case) == 0


@pytest.mark.parametrize("flaw", ["none", "gene", "pathway", "alignment"])
def test_a_change_at_the_floor_or_in_an_unsteady_summary_is_fragile(cohort, flaw):
    study = cohort()
    study.values[500] += 2 * study.own[3] * np.where(study.is_case, -1, 1)
    members = study.values[45:60]
    if flaw == "gene":
        study.values[500] = np.maximum(study.values[500], 7)
    if flaw == "pathway":
        members[:] = np.maximum(members, 7.5)
    if flaw == "alignment":
        members[:, study.is_case] += np.outer(np.resize([1.5, -1.5], SIZE), study.own[19, ::2])
        members[:, ~study.is_case] += 1.5 * study.own[3, 1::2]
    result = study.run_unfiltered(permutations=99)
    verdicts = result.genes.set_index("gene").verdict
    assert verdicts[GENE] == ("specific" if flaw == "none" else "fragile")


def test_a_change_in_three_samples_is_fragile(simulate):
    study = simulate(1, 8, 8, sizes=(10,))
    summary = study.prepare().summaries[0]
    for side, ranks in (~study.is_case, range(8)), (study.is_case, [7, 6, 1, 2, 3, 4, 5, 0]):
        study.values[50, np.flatnonzero(side)[np.argsort(summary[side])]] = ranks
    [row] = study.run(permutations=999, genes="g0050").genes.itertuples()
    assert (row.score, row.trimmed_score) == pytest.approx((1 + 8 / 21, 0), abs=0.15)
    assert row.verdict == "fragile"


def test_the_floor_is_a_tie_for_the_lowest_value():
    values = np.array([[1, 1, 5, 6], [3, 4, 0.5, 7], [9, 9, 0.5, 8]])
    assert np.argwhere(at_floor(values)).tolist() == [[0, 0], [0, 1], [1, 2], [2, 2]]


def test_the_default_takes_the_best_summarised_pathways(make_study):
    random = np.random.default_rng(2)
    values = random.normal(size=(1000, 20))
    study = make_study(values, [f"g{row:04}" for row in range(1000)], np.arange(20) < 10, [])
    kinds = ["together"] * 50 + ["opposed"] * 10 + ["three"] * 10 + ["unrelated"] * 30
    for p, kind in enumerate(kinds):
        rows = 10 * p + np.arange(3 if kind == "three" else 10)
        signs = np.resize([1, -1] if kind == "opposed" else [1], len(rows)) * (kind != "unrelated")
        values[rows] += np.outer(signs, random.normal(0, 9 if kind == "three" else 3, 20))
        study.add(f"{kind}{p}", rows)
    expected = [""] * 50 + [prepare.LOW_CONSENSUS] * 20 + [prepare.LOW_VARIANCE] * 30
    assert study.prepare().pathways["reason"].tolist() == expected
    assert study.prepare(min_variance=0).pathways["tested"].all()
