"""Coordination of pathways and disruption of samples, against brute force."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from pathshift.methods.gpc.permute import relabel
from pathshift.stats.resampling import generator


def summary(rows):
    centred = rows - rows.mean(axis=1, keepdims=True)
    found = np.linalg.svd(centred)[2][0]
    return found * np.sign(found @ centred.sum(axis=0))


@pytest.mark.parametrize("sizes", [(12, 15), (50, 60)])
def test_coordination_equals_brute_force_without_the_shared_genes(simulate, sizes):
    study = simulate(1, *sizes, sizes=(6, 8, 10))
    study.add("overlap", range(3, 12))
    study.add("inside", range(13, 20))  # All but one of its genes are in p2.
    result = study.run_unfiltered(permutations=16)
    table, is_case = result.coordination, study.is_case
    assert len(table) == 9
    assert {"p2", "inside"} not in [{a, b} for a, b in zip(table.pathway, table.other, strict=True)]
    members = {pathway.id: set(study.rows(pathway)) for pathway in study.pathways}
    labels = zip(*relabel(result.test.design, 16, generator(1, "permutations", 0)), strict=True)
    groups, changes = [(is_case, ~is_case), *labels], []
    for row in table.itertuples():
        a, b = members[row.pathway], members[row.other]
        x, y = (summary(study.values[sorted(own)]) for own in (a - b, b - a))
        x, y = (v - np.where(is_case, v[is_case].mean(), v[~is_case].mean()) for v in (x, y))
        rhos = np.array([[stats.spearmanr(x[g], y[g])[0] for g in both] for both in groups])
        assert (row.rho_case, row.rho_control, row.n_shared) == pytest.approx(
            (*rhos[0], len(a & b))
        )
        assert row.score == pytest.approx(np.ptp(rhos[0]))
        changes.append(np.ptp(np.arctanh(rhos), axis=1))
    observed, null = np.array(changes)[:, 0], np.array(changes)[:, 1:]
    assert (np.diff(observed) <= 0).all()
    assert_allclose(table.p_value, (1 + (null >= observed[:, None] - 1e-9).sum(axis=1)) / 17)
    pooled = (1 + (null.ravel() >= observed[:, None] - 1e-9).sum(axis=1)) / (1 + null.size)
    assert_allclose(table.q_value, stats.false_discovery_control(pooled))


def test_pathways_that_part_ways_come_first(simulate):
    study = simulate(2, 30, 30, genes=300, sizes=(8,) * 8)
    together = 3 * np.random.default_rng(2).normal(size=60)
    study.values[:8] += together
    study.values[24:32] += together * np.where(study.is_case, -1, 1)
    best = study.run(permutations=199).coordination.iloc[0]
    assert (best.pathway, best.other, best.specific) == ("p0", "p3", True)
    assert best.q_value < 0.01
    assert len(study.run(coordination=3).coordination) == 3
    assert study.run(coordination=0).coordination.empty


def test_disruption_is_a_prediction_error_with_each_control_left_out(simulate):
    study = simulate(3)
    result = study.run_unfiltered(top=5)
    table = result.disruption
    assert list(table) == ["gene", "pathway", *result.test.design.samples]
    assert table[["gene", "pathway"]].equals(result.top[["gene", "pathway"]])
    pathways = {pathway.id: pathway for pathway in study.pathways}
    for gene, pathway, *found in table.to_numpy():
        x = summary(study.values[study.rows(pathways[pathway])])
        y, expected = study.values[study.genes.index(gene)], []
        for sample in range(27):
            others = ~study.is_case & (np.arange(27) != sample)
            line, covariance = np.polyfit(x[others], y[others], 1, cov="unscaled")
            errors, at = y - np.polyval(line, x), np.array([x[sample], 1])
            variance = (errors[others] ** 2).sum() / (others.sum() - 2) * (1 + at @ covariance @ at)
            expected.append(abs(errors[sample]) / np.sqrt(variance))
        assert_allclose(found, expected)
