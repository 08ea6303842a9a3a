"""The numbers that the figures compute for themselves, and figures of awkward data."""

import numpy as np
import pandas as pd
import pytest
from scipy.linalg import svd

from pathshift.report import qc_figures, style
from pathshift.report.deap import figures as deap_figures
from pathshift.report.gpc import figures as gpc_figures

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")


def texts(axes):
    return [text.get_text() for text in axes.texts]


def test_loess_agrees_with_r(rscript, tmp_path):
    random = np.random.default_rng(1)
    x = random.normal(size=50)
    y = np.sin(2 * x) + random.normal(0, 0.3, 50)
    np.savetxt(tmp_path / "xy.txt", np.c_[x, y])
    fitted = rscript(
        "cat(fitted(loess(V2 ~ V1, read.table('xy.txt'), degree=1, surface='direct')))"
    )
    assert gpc_figures.loess(x, y, x) == pytest.approx(np.array(fitted.split(), float), abs=1e-5)


def test_principal_components_agree_with_svd():
    values = np.random.default_rng(1).normal(size=(200, 12)) + np.arange(200)[:, None]
    _, sizes, axes = svd(values - values.mean(axis=1, keepdims=True), full_matrices=False)
    scores, shares = qc_figures.principal_components(values)
    assert np.abs(scores) == pytest.approx(np.abs(axes[:2].T * sizes[:2]))
    assert shares == pytest.approx((sizes**2 / np.sum(sizes**2))[:8])


def test_only_a_stray_sample_is_named():
    values = np.random.default_rng(1).normal(size=(300, 20))
    values[:100, 7] += 3
    figure = qc_figures.samples_figure(pd.DataFrame(values).add_prefix("s"), ["a", "b"] * 10)
    assert texts(figure.axes[0]) == ["s7"]


@pytest.mark.parametrize("samples", [1, 2, 3])
def test_identical_samples_can_be_drawn(samples, tmp_path):
    figure = qc_figures.samples_figure(pd.DataFrame(np.ones((5, samples))), [""] * samples)
    style.save(figure, tmp_path / "samples.svg")
    assert figure.axes[0].get_xlabel() == "PC1 (0%)"


def test_shares_of_a_downward_path_add_up():
    path = pd.DataFrame({"place": [1, 2, 3], "label": [*"ABC"], "contribution": [-3, 1, -2]})
    figure = deap_figures.evidence_figure(path.assign(stability=1), np.arange(9.0), 4, 0.5)
    assert texts(figure.axes[0])[:3] == ["75%", "-25%", "50%"]


def test_a_score_of_zero_can_be_drawn(tmp_path):
    path = pd.DataFrame({"place": [1, 2], "label": [*"AB"], "contribution": 0.0, "stability": 1})
    figure = deap_figures.evidence_figure(path, np.zeros(100), 0, 1)
    style.save(figure, tmp_path / "evidence.svg")
    assert texts(figure.axes[0])[:2] == ["0%", "0%"]


def test_each_filters_count():
    pathways = pd.DataFrame(
        {
            "variance_explained": [np.nan, 0.2, 0.6, 0.8, 0.9],
            "min_variance": [np.nan, 0.6, 0.6, 0.6, 0.6],
            "alignment": [np.nan, 1, 1, 0.1, 1],
            "global_correlation": [np.nan, 0.5, 0.5, 0.5, 1],
            "tested": [False, False, False, False, True],
        }
    )
    assert texts(gpc_figures.filters_figure(pathways).axes[0]) == ["5", "4", "2", "1"]


def test_permuted_scores_are_scaled_to_one_permutation():
    edges = np.linspace(0, 2, 1025)
    observed = np.histogram(np.random.default_rng(1).uniform(0, 1, 500), edges)[0]
    null = pd.DataFrame({"low": edges[:-1], "high": edges[1:], "observed": observed})
    for axes in gpc_figures.scores_figure(null.assign(permuted=99 * observed)).axes:
        permuted, seen = (patch.get_data().values for patch in axes.patches)
        assert permuted == pytest.approx(seen)
    assert seen[0] == 500


def test_tied_summaries_still_have_a_fit():
    x, y = np.array([0, 0, 0, 0, 1.0]), np.array([1, 2, 3, 4, 9.0])
    assert gpc_figures.loess(x, y, np.array([0, 1.0])) == pytest.approx([2.5, 9], abs=1e-3)
