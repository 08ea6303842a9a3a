"""Which pathways stand out, which way, and as how many findings."""

import numpy as np
import pandas as pd
import pytest
from findings.maps import around, cascade, names, regulons_of, run
from scipy import stats
from studies import cycles

from pathshift.base.networks import REGULONS
from pathshift.config import DeapSettings
from pathshift.evaluation.benchmark import read_targets, study_files
from pathshift.evaluation.trial import Trial
from pathshift.methods import DEAP
from pathshift.methods.ranking.activity import DRIVERS_DISAGREE, MEMBERS_DISAGREE
from pathshift.methods.ranking.homes import own_factors
from pathshift.model.collection import Collection
from pathshift.model.outputs import outputs_of
from pathshift.model.pathway import Pathway
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.pathways.assembly import read_collection
from pathshift.readers.pathways.edge_table import from_frame
from pathshift.readers.pathways.regulons import read_regulons


def test_many_changed_members_outrank_one_long_stride(changed):
    analysis = changed([(range(10, 30), 1), ([50], 4)])
    table = run(
        analysis,
        cascade("broad", range(10, 12), members=range(12, 30)),
        cascade("one", range(40, 60)),
    )
    assert table["score"]["one"] > table["score"]["broad"]
    assert table["rests_on"].to_dict()["one"] == "g50"
    assert list(table.index) == ["broad", "one"]


def test_a_factors_regulon_ranks_its_map_and_says_which_way(changed):
    maps = [cascade(f"m{n:02}", range(5 * n, 5 * n + 5)) for n in range(40)]
    table = run(changed([(range(545, 565), -1)], regulons=regulons_of(range(4, 200, 5))), *maps)
    gains = table["rank_score"] - run(changed([(range(545, 565), -1)]), *maps)["rank_score"]
    assert gains.index[gains > 0.2].tolist() == ["m01"]
    assert table["activity"]["m01"] == "down"


def test_a_factors_home_outranks_the_maps_that_borrow_it_and_takes_in_its_targets(changed):
    analysis = changed([(range(545, 565), 2), ([20], 2)], regulons=regulons_of(range(4, 200, 5)))
    table = run(
        analysis,
        around("home", 9, range(20, 32)),
        around("margin", 9, [20, 40]),
        around("ill", 9, [20, *range(50, 90)], "Some disease"),
        cascade("targets", range(545, 555)),
    )
    assert table["rank_score"]["home"] > table["rank_score"][["margin", "ill"]].max() + 3
    assert table.loc[["home", "targets"], "finding_name"].tolist() == ["home", "home"]
    assert table["regulators"]["home"] == "g9"


def test_a_disease_map_is_home_to_a_factor_that_no_other_has(changed):
    analysis = changed([(range(545, 565), 2), ([20], 2)], regulons=regulons_of(range(4, 200, 5)))
    ill = around("ill", 9, range(20, 32), "Some disease")
    table = run(analysis, ill, cascade("a", [545, 40]))
    assert table["finding_name"]["ill"] == "Some disease"


@pytest.mark.parametrize(("factor", "unmapped"), [(14, None), (19, "g9")])
def test_a_homeless_regulator_is_named_unless_another_has_a_map(changed, factor, unmapped):
    effects = [(range(545, 565), 3), (range(570, 590), 2), ([20], 2)]
    analysis = changed(effects, regulons=regulons_of(range(4, 200, 5)))
    result = analysis.run(DEAP, Collection([around("a", factor, range(20, 32))]), DeapSettings())
    assert result.described.method["unmapped_regulator"] == unmapped


@pytest.mark.parametrize("effect", [0.35, 3])
def test_a_clear_best_path_adds_to_the_rank(changed, effect):
    chain = cascade("z", range(6), members=range(100, 106))
    other = cascade("a", range(100, 106), members=range(6))
    table = run(changed([(range(6), effect)]), chain, other, statistic="moderated_t")
    gain = table["rank_score"]["z"] - table["rank_score"]["a"]
    assert gain == pytest.approx(table["z_score"]["z"] - 1.645)


def test_the_terms_add_up_and_a_map_without_edges_is_ranked_too(changed):
    analysis = changed([(range(545, 565), 2), (range(100, 130), -1)], regulons=regulons_of([9]))
    ribosome = Pathway.build("ribosome", "", [], names(range(100, 130)))
    table = run(analysis, around("home", 9, range(20, 32)), ribosome)
    terms = table[["rank_members", "rank_path", "rank_factors", "rank_own"]]
    assert terms.sum(axis=1).tolist() == pytest.approx(table["rank_score"].tolist())
    assert table.loc["home", "own_factor"] == "g9" and table.loc["home", "rank_own"] > 3
    said = table.loc["ribosome", ["activity", "activity_from", "path", "finding_name"]]
    assert said.tolist() == ["down", "members", "", "ribosome"]
    assert np.isnan(table.loc["ribosome", "p_value"])


@pytest.mark.parametrize("sign", [1, -1])
def test_an_own_factor_that_the_map_switches_off_turns_the_call_over(changed, sign):
    edges = [([gene], ["g9"], sign) for gene in names(range(20, 32))]
    edges += [(["g40"], [gene], 1) for gene in names(range(20, 32))] + [(["g40"], ["g41"], 1)]
    analysis = changed([(range(545, 565), 2)], regulons=regulons_of([9]))
    table = run(analysis, Pathway.build("p", "", edges))
    assert table["activity"]["p"] == ("up" if sign > 0 else "down")


def test_an_own_factor_allows_for_the_number_to_choose_from(changed):
    analysis = changed([(range(545, 565), 0.4)], regulons=regulons_of([9, 14, 19]))
    factors = analysis.activities[REGULONS]
    edges = [([gene], names([9, 14, 19]), 1) for gene in names(range(20, 32))]
    own = own_factors(Collection([Pathway.build("p", "", edges)]), factors)
    first = factors.table.iloc[0]
    assert own.p[0] == pytest.approx(3 * first["p_stands_out"])
    assert own.term[0] == pytest.approx(stats.norm.isf(6 * stats.norm.sf(first["score"])) - 1.645)


def test_a_map_whose_inputs_are_checkpoints_is_read_from_its_hub(changed):
    """Damage sets off a factor that expresses the inhibitors of the kinase at the map's centre."""
    edges = [(["g0"], ["g1"], 1), *((["g1"], [g], 1, "expression") for g in names(range(2, 6)))]
    edges += [([g], ["g10"], -1) for g in names(range(2, 6))]
    edges += [(["g10"], [g], 1) for g in names(range(11, 13))]
    cycle = Pathway.build("cycle", "", edges, names(range(10, 70)))
    arrest = changed([(range(2, 6), 1.2), (range(10, 70), -0.3)])
    assert run(arrest, cycle)["activity"].tolist() == ["down"]


@pytest.mark.parametrize(("last", "activity"), [(1, "up"), (-1, "down")])
def test_activity_follows_the_targets_whatever_the_first_node_does(changed, last, activity):
    analysis = changed([([0], -3), (range(100, 110), 1)])
    table = run(
        analysis, cascade("p", range(30), range(100, 110), last), cascade("still", range(300, 305))
    )
    assert table["activity"].to_dict() == {"p": activity, "still": ""}


def test_members_alone_call_a_metabolic_map_and_no_signalling_one(changed):
    chain = [(["g0"], [gene], 1, "metabolic") for gene in names(range(1, 40))]
    table = run(
        changed([(range(40), 1)]), cascade("signal", range(40)), Pathway.build("m", "", chain)
    )
    assert table["activity"].to_dict() == {"m": "up", "signal": ""}
    assert table["members_direction"].tolist() == ["up", "up"]


def test_a_call_that_the_members_or_the_drivers_go_against_says_so(changed):
    maps = [cascade("members", range(40), range(100, 103))]
    maps.append(cascade("drivers", range(300, 340), range(100, 103)))
    effects = [(range(40), -1), (range(100, 103), 1), (range(300, 307), -2), (range(307, 340), 0.3)]
    table = run(changed(effects), *maps).loc[["members", "drivers"]]
    assert table["activity"].tolist() == ["up", "up"]
    assert table["caveat"].tolist() == [MEMBERS_DISAGREE, DRIVERS_DISAGREE]
    assert table["driver_directions"]["drivers"].split(";") == ["down"] * 7 + ["up"] * 3


def test_feedback_and_brakes_do_not_turn_a_pathway_over():
    edges = [("L", "K", 1), ("K", "T", 1), ("S", "K", -1), ("K", "F", -1)]
    edges += [
        ("T", "S", 1, "expression"),
        ("F", "X", 1, "expression"),
        ("F", "Y", -1, "expression"),
    ]
    outputs = outputs_of(Pathway.build("p", "", edges))
    assert outputs.targets == {"S": 1, "X": -1, "Y": 1}
    assert outputs.effectors == {"T": 1, "F": -1}


@pytest.mark.parametrize("sign", [1, -1])
def test_an_antagonist_or_a_double_negative_does_not_switch_the_output_off(sign):
    edges = [("A", "L", -1), ("L", "R", sign), ("R", "S", sign), ("S", "T", 1)]
    edges += [("W", "L", 1)] * (sign < 0) + [("X", "Y", 1), ("Y", "T", -1)]
    assert outputs_of(Pathway.build("p", "", edges)).effectors == {"T": 1}


def test_pathways_with_the_same_changed_genes_are_one_finding_named_by_no_disease(changed):
    table = run(
        changed([(range(30), 1.5), (range(100, 110), 1)]),
        cascade("xyz05999", range(30), name="Borrower"),
        cascade("xyz04999", range(5, 25), name="Signal"),
        cascade("part", range(10, 25)),
        cascade("other", range(100, 110)),
        cascade("still", range(200, 210)),
    )
    assert list(table.index[:3]) == ["xyz05999", "xyz04999", "part"]
    assert table["finding"].fillna(0).tolist() == [1, 1, 1, 2, 0]
    assert table["finding_name"].tolist() == ["Signal"] * 3 + ["other", ""]


def test_one_strong_pathway_among_many_reaches_a_small_q(changed):
    analysis = changed([(range(2), 20)], genes=5000)
    result = analysis.run(DEAP, Collection(from_frame(cycles(2500, 2))), DeapSettings())
    assert result.pathways["p_value"].count() == 2500
    assert result.pathways["q_value"][0] <= 0.01
    assert 250_000 < result.described.method["most_rotations"] < 750_000


@pytest.mark.parametrize("statistic", ["log_ratio", "moderated_t", "log_of_means"])
def test_sequential_p_values_are_those_of_many_rotations(changed, statistic):
    analysis, pathways = changed([(range(100), 0.25)]), from_frame(cycles(30))
    auto = run(analysis, *pathways, statistic=statistic)["p_value"]
    fixed = run(analysis, *pathways, statistic=statistic, rotations=19_999)["p_value"]
    ratios = np.log(auto / fixed)[fixed.between(0.002, 0.025)]
    assert len(ratios) >= 3
    assert ratios.abs().max() < 0.7
    assert abs(ratios.mean()) < 0.25


@pytest.fixture(scope="module")
def perturbed(data):
    """Each perturbation study's entry, with its KEGG table and its regulators."""
    genes = GeneTable.read([data / "pathways/idmaps/hgnc_complete_set.txt.gz"])
    kegg = read_collection([data / "pathways/kegg-hsa"], genes)
    regulons = read_regulons([data / "regulons/collectri_human.tsv.gz"], genes)
    networks = {REGULONS: regulons}
    targets, studies = data / "perturbation/targets.tsv", {}
    for entry in read_targets(targets).values():
        files = study_files(targets, entry.study)
        analysis = Trial.load(entry, files, GeneTable.empty(), kegg, 1, networks).analysis
        table = analysis.run(DEAP, kegg, DeapSettings()).pathways.set_index("pathway")
        studies[entry.study] = entry, table, analysis.activities[REGULONS].table
    return studies


def test_the_perturbed_pathway_its_direction_and_its_regulator(perturbed):
    rows, found = [], []
    for entry, table, regulators in perturbed.values():
        if entry.target:
            rank, activity = table.loc[entry.target, ["rank", "activity"]]
            rows.append((rank, rank / len(table), activity != "", activity == entry.direction))
        if entry.regulators:
            top = regulators.head(10).query("activity == @entry.direction")
            found.append(top["regulator"].isin(entry.regulators.split()).any())
    rank, share, is_called, is_right = (pd.Series(column) for column in zip(*rows, strict=True))
    assert share.median() <= 0.02
    assert (rank <= 10).mean() >= 0.7
    assert is_called.mean() >= 0.7
    assert is_right[is_called].mean() >= 0.85
    assert np.mean(found) >= 0.7


@pytest.mark.parametrize(
    ("study", "regulator", "findings"),
    [
        ("ifng_macrophage", "IRF1", ["Antigen processing up", "JAK-STAT signaling up"]),
        ("hypoxia_fibroblast", "HIF1A", ["HIF-1 signaling up"]),
        ("hypoxia_organoid", "E2F1", ["Cell cycle down", "HIF-1 signaling up"]),
        ("tgfb_fibroblast", "SMAD3", ["TGF-beta signaling up"]),
        ("tgfb_hills", "SMAD3", ["TGF-beta signaling up"]),
        ("dex_airway", "NR3C1", []),
    ],
)
def test_the_first_lines_are_the_textbooks(perturbed, study, regulator, findings):
    _, table, regulators = perturbed[study]
    leads = table[table["name"] == table["finding_name"]].sort_values("finding")
    said = [" ".join([*row.name.split()[:2], row.activity]) for row in leads.itertuples()]
    assert regulators["regulator"].iloc[0] == regulator
    assert said[: len(findings)] == findings
