"""The numbers that the figures compute for themselves, and figures of awkward data."""

import re

import numpy as np
import pandas as pd
import pytest
from lxml import etree
from scipy.linalg import svd
from studies import cycles

from pathshift.base.errors import InputError
from pathshift.readers.pathways.edge_table import from_frame
from pathshift.report import qc_figures, svg
from pathshift.report.across import contrasts_figure
from pathshift.report.atlas import Atlas
from pathshift.report.deap.figures import Step, evidence_figure
from pathshift.report.gpc import figures as gpc_figures
from pathshift.report.heat_map import heat_map

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")


def texts(axes):
    return [text.get_text() for text in axes.texts]


def written(drawing):
    return list(etree.fromstring(drawing.svg).itertext())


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


def test_only_a_stray_sample_is_flagged():
    values = np.random.default_rng(1).normal(size=(300, 20))
    values[:100, 7] += 3
    scores, _ = qc_figures.principal_components(values)
    assert np.flatnonzero(qc_figures.strays(values, scores)).tolist() == [7]


@pytest.mark.parametrize("samples", [1, 2, 3])
def test_identical_samples_can_be_drawn(samples):
    components = qc_figures.principal_components(np.ones((5, samples)))
    figure = qc_figures.samples_figure(*components, pd.Series([""] * samples), [], "s")
    assert "PC1 (0%)" in written(figure)
    assert "nan" not in figure.svg


def test_shares_of_a_downward_path_add_up():
    path = [Step(1, "A", -3, 0.9), Step(2, "B", 1, 0.8), Step(3, "C", -2, 0.7)]
    words = written(evidence_figure(path, np.arange(9.0), 4, 0.5))
    assert [w for w in words if w.endswith("%")] == ["75%", "90%", "-25%", "80%", "50%", "70%"]


def test_a_score_of_zero_can_be_drawn():
    figure = evidence_figure([Step(1, "A", 0.0, 1), Step(2, "B", 0.0, 1)], np.zeros(100), 0, 1)
    assert written(figure).count("0%") == 2


def cells(figure):
    """Return the colour of each cell of a heat map, row by row."""
    found = [
        (float(y), float(x), path.get("fill"))
        for path in etree.fromstring(figure.svg)[1:]
        for x, y in re.findall(r"M([\d.]+) ([\d.]+)h[\d.]+v11", path.get("d", ""))
    ]
    return [fill for *_, fill in sorted(found)]


def test_a_heat_map_gathers_groups_and_colours_by_value(tmp_path):
    table = pd.DataFrame([[9, 0, -2], [np.nan, -1, 1]], ["<a>", "b"], ["s1", "s2", "s3"])
    figure = heat_map(table, groups=pd.Series({"s3": "x", "s2": "y", "s1": "x"}), limit=2)
    scale = svg.EFFECTS
    assert cells(figure) == [scale[10], scale[0], scale[5], "#dfe3e8", scale[8], scale[2]]
    assert [w for w in written(figure) if w[0] in "s<"] == ["<a>", "s1", "s3", "s2"]
    figure.save(tmp_path / "map.svg")
    assert (tmp_path / "map.svg").read_text(encoding="utf-8") == figure._repr_svg_()
    assert len(repr(figure)) < 80
    with pytest.raises(InputError, match="SVG only"):
        figure.save(tmp_path / "map.png")


def test_contrasts_are_coloured_by_activity_and_marked_if_they_stand_out():
    def table(activity, finding):
        columns = {"rank": 1, "pathway": "p", "name": "P", "rank_score": 3.0, "direction": 1}
        return pd.DataFrame([columns]).assign(activity=activity, finding=finding, finding_name="")

    tables = {"a": table("down", 1), "b": table("", np.nan), "c": table("up", np.nan)}
    figure = contrasts_figure(tables)
    assert cells(figure) == [svg.EFFECTS[0], svg.EFFECTS[5], svg.EFFECTS[10]]
    assert written(figure).count("●") == 1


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


def test_laid_out_graphs_come_back_from_the_cache_unless_a_label_differs(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    pathways = from_frame(cycles(100, 10))
    first = Atlas.of(pathways, {})
    assert Atlas.of(pathways, {"g0": "A_LONG_SYMBOL"}).maps != first.maps
    monkeypatch.setattr(Atlas, "draw", None)
    assert Atlas.of(pathways, {}).maps == first.maps
