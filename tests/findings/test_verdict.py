"""The verdict's error rate and power, and what it may not depend on."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from findings.maps import names
from scipy import stats
from scipy.sparse import csr_array
from studies import TWO_GROUPS, cycles, expression, noise, sheet

from pathshift import prepare_study, read_finished_table, run_deap, run_regulators, run_sets
from pathshift.analysis import Analysis
from pathshift.api.arguments import as_analysis, as_networks
from pathshift.base.networks import SET_CORRELATION
from pathshift.config import SetsSettings
from pathshift.methods import SETS
from pathshift.methods.findings import standing_out
from pathshift.methods.ranking.terms import rank_pathways
from pathshift.model.collection import Collection
from pathshift.stats.set_correlation import GeneStatistics, deflated

PAIRED = TWO_GROUPS | {"block": "block"}


def test_tests_of_one_map_share_the_error_rate():
    members, own = np.array([0.004, 0.02, 0.9]), np.array([np.nan, 0.04, 0.01])
    # Their q-values are (0.012, 0.03, 0.9) and (none, 0.04, 0.02).
    assert standing_out(members, own)["q_stands_out"] == pytest.approx([0.024, 0.04, 0.04])
    assert standing_out(members, own * np.nan)["q_stands_out"] == pytest.approx([0.012, 0.03, 0.9])


def test_pure_correlated_noise_has_students_tail():
    z, df = np.array([25.0, 60, 200]), np.array([3.0, 7, 30])
    found = deflated(z, np.ones(3), np.full(3, 100.0), df, np.full(3, np.inf))
    assert stats.norm.logsf(found) == pytest.approx(stats.t.logsf(z / 10, df), rel=0.01)


def test_p_values_are_uniform_where_sets_vary_in_correlation_as_the_prior_says():
    random, sets, size = np.random.default_rng(0), 4000, 40
    inflation = 8 * 5 / random.chisquare(5, (sets, 1))
    rho = ((inflation - 1) / (size - 1)).clip(0, 1).repeat(size, axis=0)
    shared = random.normal(size=(sets, 21)).repeat(size, axis=0)
    axes = np.sqrt(rho) * shared + np.sqrt(1 - rho) * random.normal(size=shared.shape)
    weights = csr_array((np.ones(len(axes)), np.arange(len(axes)), size * np.arange(sets + 1)))
    p = GeneStatistics(axes[:, 0], 1, None, axes[:, 1:], (20,)).test(weights, SET_CORRELATION).p
    assert (p <= 0.05).mean() == pytest.approx(0.05, abs=0.012)
    assert (p <= 0.5).mean() == pytest.approx(0.5, abs=0.04)


def test_the_least_shift_is_found_about_half_the_time():
    samples, found = sheet(4, 4), []
    sets = pd.DataFrame({"pathway": np.arange(5000) // 100, "gene": names(range(5000))})
    for seed in range(30):
        random = np.random.default_rng(seed)
        shared = 0.05**0.5 * random.normal(size=(50, 8)).repeat(100, axis=0)
        values = expression(8 + shared + 0.95**0.5 * random.normal(size=(5000, 8)), samples)
        values.iloc[:100, :4] += as_analysis(values, samples, TWO_GROUPS).changes().least_shift
        table = run_sets(values, samples, sets, TWO_GROUPS).pathways.set_index("pathway")
        found.append(table["q_stands_out"]["0"] <= 0.05)
    assert 0.3 <= np.mean(found) <= 0.7


@pytest.mark.parametrize(
    ("sizes", "sd", "gaps"), [((6, 7), 1, 0), ((4, 9), 2, 0), ((4, 4), 1, 0.2)]
)
def test_names_order_and_the_choice_of_case_change_nothing(sizes, sd, gaps):
    random, samples = np.random.default_rng(0), sheet(*sizes)
    values = noise(1000, samples) + random.normal(size=(200, len(samples))).repeat(5, axis=0) / 2
    values.iloc[:, : sizes[0]] = 8 + sd * (values.iloc[:, : sizes[0]] - 8)
    values = values.mask(random.random(values.shape) < gaps)
    regulons = pd.DataFrame({"tf": np.arange(1000) // 20, "target": values.index, "sign": 1})

    def p_values(values, samples, contrast):
        arguments = values, samples, cycles(50, 20), contrast
        tables = run_sets(*arguments).pathways, run_deap(*arguments, rotations=9999).pathways
        tables = [table.set_index("pathway") for table in tables]
        tables.append(run_regulators(values, samples, regulons, contrast).set_index("regulator"))
        return [table.sort_index()[["p_value", "q_stands_out"]] for table in tables]

    new = dict(
        zip(samples["sample"], map("x{}".format, random.permutation(len(samples))), strict=True)
    )
    shuffled = values.rename(columns=new).sample(frac=1, random_state=1).iloc[:, ::-1]
    swapped = TWO_GROUPS | {"case": "control", "control": "case"}
    sets, deap, regulators = p_values(values, samples, TWO_GROUPS)
    others = p_values(shuffled, samples.replace(new).sample(frac=1, random_state=2), swapped)
    pd.testing.assert_frame_equal(others[0], sets, rtol=1e-6)
    pd.testing.assert_frame_equal(others[2], regulators, rtol=1e-6)
    assert others[1]["q_stands_out"].tolist() == pytest.approx(deap["q_stands_out"].tolist())
    error = np.sqrt(2 * deap["p_value"] * (1 - deap["p_value"]) / 9999)
    assert ((others[1]["p_value"] - deap["p_value"]).abs() <= 4 * error + 2e-4).all()


def test_fold_changes_alone_rank_but_seldom_make_a_finding():
    t = pd.Series(np.random.default_rng(0).normal(0, 4, 5000), names(range(5000)))
    t.iloc[:100] += 2.5
    sets = pd.DataFrame({"pathway": np.arange(5000) // 100, "gene": t.index})
    for column, is_found in (("stat", True), ("logFC", False)):
        first = run_sets(read_finished_table(t.rename(column)), pathways=sets).pathways.iloc[0]
        assert (first["pathway"], first["activity"]) == ("0", "up")
        assert (first["q_stands_out"] <= 0.05) == is_found


def test_real_splits_seldom_have_a_finding_whether_or_not_random_genes_change(real, known):
    random, found = np.random.default_rng(0), []
    networks = as_networks(None, **known.networks)
    cohorts = ("LUAD", "control"), ("PRAD", "control"), ("THCA", "case")
    for (cohort, group), size, fold in product(cohorts, (2, 3, 10, 10, 25), (1, 2, 2, 0.5)):
        values, samples = real(f"cohorts/TCGA_{cohort}")
        chosen = random.choice(samples["sample"][samples["group"] == group], 2 * size, False)
        counts = values[chosen].to_numpy(float, copy=True)
        counts[random.random(len(counts)) < 0.2, :size] *= fold
        samples = sheet(size, size, block=[*range(size)] * 2)
        study = prepare_study(
            pd.DataFrame(counts.round(), values.index, samples["sample"]), samples
        )
        analysis = as_analysis(study, None, random.choice([TWO_GROUPS, PAIRED]), networks)
        finished = Analysis(analysis.comparison().as_table(), networks=networks)
        found.append([])
        for own in (analysis, finished):
            found[-1] += [
                own.run(SETS, known.hallmark, SetsSettings()).pathways["finding"].notna().any(),
                rank_pathways(own.changes(), known.kegg, own.activities, {})
                .columns["stands_out"]
                .any(),
                *(tested.table["stands_out"].any() for tested in own.activities.values()),
            ]
    assert np.sum(found, axis=0).max() <= 7  # Of 60; more has a chance of 1% at a rate of 5%.
    assert np.mean(found) <= 0.05


def first_pairs(real, name, pairs):
    values, samples = real(f"perturbation/{name}")
    samples = samples[samples["block"].isin(samples["block"].unique()[:pairs])]
    return prepare_study(values[samples["sample"]], samples)


def test_two_pairs_show_the_expected_hallmark_set(real, known):
    expected = {
        "hypoxia_fibroblast": "HYPOXIA",
        "molidustat_fibroblast": "HYPOXIA",
        "ifnb_blood": "INTERFERON_ALPHA_RESPONSE",
        "ifng_blood": "INTERFERON_GAMMA_RESPONSE",
        "ifng_macrophage": "INTERFERON_GAMMA_RESPONSE",
        "salmonella_macrophage": "TNFA_SIGNALING_VIA_NFKB",
        "tcr_tcell": "MYC_TARGETS_V1",
    }
    found = []
    for name, set in expected.items():
        table = run_sets(first_pairs(real, name, 2), None, known.hallmark, PAIRED).pathways
        found.append(f"HALLMARK_{set}" in table.dropna(subset="finding")["pathway"].tolist())
    assert np.mean(found) >= 0.85


def test_three_pairs_name_the_glucocorticoid_receptor(real, known):
    study = first_pairs(real, "dex_airway", 3)
    first = run_regulators(study, None, known.networks["regulons"], PAIRED).iloc[0]
    assert first[["regulator", "activity", "stands_out"]].tolist() == ["NR3C1", "up", True]


def test_two_more_maps_change_no_other_maps_verdict(real, known):
    changes = as_analysis(first_pairs(real, "dex_airway", 4), None, PAIRED).changes()
    fewer, more = (
        pd.DataFrame(rank_pathways(changes, Collection(known.kegg.pathways[-n:]), {}, {}).columns)
        for n in (99, 101)
    )
    assert more["rank_score"][2:].tolist() == pytest.approx(fewer["rank_score"].tolist())
    assert more["q_stands_out"][2:].tolist() == pytest.approx(fewer["q_stands_out"].tolist(), 0.05)


def test_a_small_offset_between_log_samples_is_no_finding(real, known):
    values, samples = real("benchmark/GSE19420")
    controls = samples["sample"][samples["group"] == "control"]
    samples = sheet(len(controls) // 2, len(controls) - len(controls) // 2)
    values = values[controls].set_axis(samples["sample"], axis=1)
    tables = [
        run_sets(prepare_study(own, samples), None, known.hallmark, TWO_GROUPS).pathways
        for own in (values, values + 0.1 * (samples["group"] == "case").to_numpy())
    ]
    pd.testing.assert_frame_equal(*tables)
    assert tables[1]["finding"].isna().all()
