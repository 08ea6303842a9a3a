import numpy as np
import pandas as pd
import pytest
from scipy import stats
from studies import TWO_GROUPS, cycles, noise, sheet

from pathshift import InputError, combine, prepare_study, run_sets
from pathshift.config.loading import load_config
from pathshift.stats.combining import partial_conjunction

SAMPLES = sheet(8, 8)
EDGES = cycles(40).assign(sign=1, kind="metabolic")


def study(seed, *shifts):
    """The pathways p0000, p0001... move by these shifts. Genes have their own levels."""
    values = noise(200, SAMPLES, seed) + np.linspace(-4, 4, 200)[:, None]
    for number, shift in enumerate(shifts):
        values.iloc[5 * number : 5 * number + 5, :8] += shift
    return values, SAMPLES, TWO_GROUPS


def test_the_partial_conjunction_is_fishers_method_without_the_best_study():
    p = np.array([[0.2, 1e-9, 0.03], [0.4, np.nan, 1e-9], [np.nan, 1e-9, np.nan]])
    expected = [stats.combine_pvalues([0.2, 0.03]).pvalue, 0.4, np.nan]
    assert np.allclose(partial_conjunction(p, 2), expected, equal_nan=True)
    null = np.random.default_rng(0).random((20_000, 4)) * [0, 1, 1, 1]
    assert (partial_conjunction(null, 2) <= 0.05).mean() == pytest.approx(0.05, abs=0.005)


@pytest.mark.parametrize("method", ["deap", "sets"])
def test_two_studies_must_agree(method):
    studies = {"a": study(1, 4, 6, 4, -4), "b": study(2, 4, 0, -4, -4), "c": study(3)}
    table = combine(studies, EDGES, method=method).pathways.set_index("pathway")
    assert table.query("replicated")["activity"].to_dict() == {"p0000": "up", "p0003": "down"}
    assert table["replicated"].iloc[:2].all()
    assert table.loc["p0001", "p_value"] < 0.01
    assert table.loc["p0002", ["activity", "n_up", "n_down"]].tolist() == ["", 1, 1]


def test_studies_whose_members_went_opposite_ways_do_not_replicate_though_neither_is_called():
    studies = {"a": study(1, 4, 4), "b": study(2, 4, -4)}
    table = combine(studies, EDGES.drop(columns="kind")).pathways
    assert table.query("replicated")["pathway"].tolist() == ["p0000"]


def test_the_combined_p_value_counts_the_studies_that_measure_a_pathway():
    studies = {"a": study(1), "b": study(2), "c": (study(3)[0].iloc[5:], SAMPLES, TWO_GROUPS)}
    table = combine(studies, EDGES, method="sets").pathways.set_index("pathway")
    each = [run_sets(*own[:2], EDGES, own[2]).pathways for own in studies.values()]
    for id, p in pd.concat(each).groupby("pathway")["p_value"]:
        assert table.loc[id, "p_value"] == pytest.approx(stats.combine_pvalues(p).pvalue)
        assert table.loc[id, "n_studies"] == 3 - (id == "p0000")


def test_a_best_path_gets_a_plain_one_sided_test_in_the_other_study():
    studies = {"a": study(1, -4), "b": study(2, -4)}
    result = combine(studies, cycles(40), rotations=99)
    paths = result.paths.query("chosen_in == 'a'").set_index("pathway")
    first, second = (own[0] for own in studies.values())
    for row in paths.itertuples():
        words = row.path.split()
        signs = pd.Series(
            np.cumprod([1, *(-1 if w == "-|" else 1 for w in words[1::2])]), words[::2]
        )
        chosen, fixed = (signs @ values.loc[signs.index] for values in (first, second))
        fixed *= np.sign(chosen.iloc[:8].mean() - chosen.iloc[8:].mean())
        expected = stats.ttest_ind(fixed.iloc[:8], fixed.iloc[8:], alternative="greater")
        assert row.p_value == pytest.approx(expected.pvalue, rel=1e-6)
    assert result.pathways.query("path_q_value < 0.05")["pathway"].tolist() == ["p0000"]


def test_shared_samples_are_refused_under_any_name_and_normalisation():
    first, second = study(1), study(2)
    second[0]["s003"] = first[0]["s012"].abs() ** 0.5 * np.sign(first[0]["s012"])
    with pytest.raises(InputError, match=r"a and b share samples \(s012 = s003\)"):
        combine({"a": first, "b": (second[0].iloc[20:], *second[1:])}, EDGES)
    with pytest.raises(InputError, match="share samples"):
        combine(dict.fromkeys("ab", (first[0].iloc[:20], *first[1:])), EDGES)
    named = {"s000": "GSM12345"}
    both = {
        name: (study(seed)[0].rename(columns=named), SAMPLES.replace(named), TWO_GROUPS)
        for seed, name in enumerate("ab")
    }
    with pytest.raises(InputError, match=r"share samples \(GSM12345\)"):
        combine(both, EDGES)


def test_contrasts_of_one_study_combine_only_if_they_are_apart():
    whole = prepare_study(study(1)[0], SAMPLES.assign(site=["x", "y"] * 8), scale="log2")
    x, y = ((whole, TWO_GROUPS | {"where": {"site": site}}) for site in "xy")
    assert len(combine({"x": x, "y": y}, EDGES, method="sets").pathways) == 40
    with pytest.raises(InputError, match=r"share samples \(s000, s002"):
        combine({"x": x, "all": (whole, TWO_GROUPS)}, EDGES)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        (["s/a"], "at least two"),
        (["s/a", "s/a"], "listed twice"),
        (["s/a", "s"], "no contrast 's'. Write study/contrast"),
        (["s/a", "s/t"], "no p-values"),
    ],
)
def test_a_config_that_cannot_be_combined_is_refused(members, message):
    own = {"expression": __file__, "contrasts": {"a": TWO_GROUPS, "t": {"table": __file__}}}
    with pytest.raises(InputError, match=message):
        load_config({"studies": {"s": own}, "combine": {"c": members}})


def test_prostate_cohorts_replicate_until_all_but_one_are_shuffled(data, genes, kegg):
    random, real, shuffled = np.random.default_rng(0), {}, {}
    for name in "TCGA_PRAD", "prostate_GDS2545", "prostate_metaomics8":
        samples = pd.read_table(data / "cohorts" / name / "samples.tsv")
        own = prepare_study(data / "cohorts" / name / "expression.tsv.gz", samples, genes=genes)
        real[name] = own, TWO_GROUPS | {"block": "block" if "block" in samples else None}
        mixed = own.samples.assign(group=random.permutation(own.samples["group"]))
        shuffled[name] = (own.expression, mixed, TWO_GROUPS) if shuffled else real[name]
    assert combine(real, kegg, rotations=1999).pathways["replicated"].sum() > 50
    assert not combine(shuffled, kegg, rotations=1999).pathways["replicated"].any()
