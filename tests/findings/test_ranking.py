"""Which pathways stand out, which way, and as how many findings."""

import numpy as np
import pandas as pd
import pytest
from studies import cycles

from pathshift.base.networks import REGULONS
from pathshift.config import DeapSettings
from pathshift.evaluation.benchmark import read_targets, study_files
from pathshift.evaluation.trial import Trial
from pathshift.methods import DEAP
from pathshift.model.collection import Collection
from pathshift.model.outputs import outputs_of
from pathshift.model.pathway import Pathway
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.pathways.assembly import read_collection
from pathshift.readers.pathways.edge_table import from_frame
from pathshift.readers.pathways.regulons import read_regulons


def names(genes):
    return [f"g{gene}" for gene in genes]


def cascade(id, genes, targets=(), last=1, members=(), name=""):
    """A chain of activations but for its `last` edge, whose end expresses the targets."""
    chain = names(genes)
    signs = [1] * (len(chain) - 2) + [last]
    edges = [([a], [b], sign) for a, b, sign in zip(chain, chain[1:], signs, strict=False)]
    edges += [(chain[-1:], [target], 1, "expression") for target in names(targets)]
    return Pathway.build(id, name or id, edges, names(members))


def run(analysis, *pathways, **settings):
    collection = Collection(sorted(pathways, key=lambda pathway: pathway.id))
    return analysis.run(DEAP, collection, DeapSettings(**settings)).pathways.set_index("pathway")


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


def test_drawn_targets_count_for_more_than_other_members(changed):
    drawn = cascade("z", range(20), targets=range(100, 110))
    listed = cascade("a", range(20), members=range(100, 110))
    table = run(changed([(range(100, 110), 1)]), drawn, listed)
    assert table["rank_score"]["z"] > table["rank_score"]["a"] + 2
    assert set(table["drivers"]["z"].split(";")) == set(names(range(100, 110)))
    assert table["rests_on"]["z"] != "g0"


def regulons_of(factors):
    """Factor n has the 20 targets from 5n + 500 on."""
    sets = {f"g{n}": names(range(5 * n + 500, 5 * n + 520)) for n in factors}
    return Collection(
        [
            Pathway.build(id, "", [([id], [g], 1) for g in own], weights=dict.fromkeys(own, 1))
            for id, own in sets.items()
        ]
    )


def around(id, factor, inputs, name=""):
    """A map in which every input activates one factor."""
    return Pathway.build(id, name or id, [([g], [f"g{factor}"], 1) for g in names(inputs)])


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
def test_a_clear_best_path_adds_to_the_rank_up_to_a_point(changed, effect):
    chain = cascade("z", range(6), members=range(100, 106))
    other = cascade("a", range(100, 106), members=range(6))
    table = run(changed([(range(6), effect)]), chain, other, statistic="moderated_t")
    gain = table["rank_score"]["z"] - table["rank_score"]["a"]
    assert gain == pytest.approx(min(table["z_score"]["z"], 5) - 1.645)


def test_maps_do_not_stand_out_because_every_mapped_gene_changes_more(changed):
    maps = [cascade(f"m{n:03}", range(10 * n, 10 * n + 10)) for n in range(100)]
    table = run(changed([(range(1000), 1.5), (range(10), 3)], genes=5000), *maps)
    assert (table["q_value"] <= 0.05).all()
    assert table.index[table["finding"].notna()].tolist() == ["m000"]


def test_a_map_whose_inputs_are_checkpoints_goes_by_its_members(changed):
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


def test_members_that_move_in_step_overrule_the_outputs(changed):
    cycle = cascade("cycle", range(40), targets=range(100, 103))
    assert run(changed([(range(40), -1), (range(100, 103), 1)]), cycle)["activity"].tolist() == [
        "down"
    ]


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
