import numpy as np
import pandas as pd
from studies import TWO_GROUPS, cycles, expression, noise, sheet

from pathshift import prepare_study, run_deap, score_samples

SAMPLES = sheet(10, 10)
NAMES = list(SAMPLES["sample"])
FACTOR = np.linspace(-3, 3, 20)


def test_a_score_is_the_first_component_and_rises_with_the_members():
    values = noise(100, SAMPLES)
    scores = score_samples(values, cycles(21))
    assert list(scores) == ["pathway", "name", *NAMES]
    assert len(scores) == 20
    for number, found in enumerate(scores[NAMES].to_numpy()):
        rows = values.iloc[5 * number : 5 * number + 5].to_numpy()
        _, size, axes = np.linalg.svd(rows - rows.mean(axis=1, keepdims=True))
        rises = np.sign(axes[0] @ rows.mean(axis=0))
        assert np.allclose(found, rises * size[0] * axes[0])


def test_gaps_do_not_pull_a_sample_to_the_middle():
    values = expression(8 + np.tile(FACTOR, (5, 1)), SAMPLES)
    whole = score_samples(values, cycles(1))[NAMES].to_numpy()[0]
    values.iloc[:2, [0, 19]] = values.iloc[:, [9, 10]] = np.nan
    found = score_samples(values, cycles(1))[NAMES].to_numpy()[0]
    assert np.isnan(found[[9, 10]]).all()
    assert np.allclose(np.delete(found, [9, 10]), np.delete(whole, [9, 10]), rtol=0.15)


def test_a_weighted_set_goes_by_its_weights():
    values = noise(3, SAMPLES)
    sets = pd.DataFrame({"pathway": "p", "gene": ["g0", "g1"], "weight": [3, -4]})
    expected = 0.6 * values.iloc[0] - 0.8 * values.iloc[1]
    assert np.allclose(score_samples(values, sets)[NAMES], expected - expected.mean())


def test_the_noise_of_low_counts_does_not_lead():
    random = np.random.default_rng(0)
    counts = random.poisson(300, (500, 20))
    counts[:2], counts[2:5] = random.poisson(300 * 2 ** (FACTOR / 4), (2, 20)), 0
    counts[2:5, [3, 11, 12]] = 40
    study = prepare_study(expression(counts, SAMPLES), scale="counts")
    assert "g2" in study.expression.index
    assert np.corrcoef(score_samples(study, cycles(1))[NAMES], FACTOR)[0, 1] > 0.95


def test_the_values_along_a_path_differ_between_the_groups_by_its_score():
    result = run_deap(noise(50, SAMPLES), SAMPLES, cycles(10), TWO_GROUPS, rotations=9)
    values, table = result.path_values, result.pathways
    difference = values[NAMES[:10]].mean(axis=1) - values[NAMES[10:]].mean(axis=1)
    assert np.allclose(difference, table["score"] * table["direction"])
    assert values["chosen_on"].str.contains("labels").all()
