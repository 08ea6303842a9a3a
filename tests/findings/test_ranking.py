"""Which pathways stand out, which way, and as how many findings."""

import numpy as np
import pandas as pd
import pytest
from studies import cycles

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


def test_a_factors_regulon_ranks_its_map_and_says_which_way(changed):
    regulons = Collection(
        [
            Pathway.build(
                f"g{n}",
                "",
                [([f"g{n}"], [g], 1) for g in targets],
                weights=dict.fromkeys(targets, 1),
            )
            for n in range(4, 200, 5)
            for targets in [names(range(5 * n + 500, 5 * n + 520))]
        ]
    )
    maps = [cascade(f"m{n:02}", range(5 * n, 5 * n + 5)) for n in range(40)]
    table = run(changed([(range(545, 565), -1)], regulons=regulons), *maps)
    gains = table["rank_score"] - run(changed([(range(545, 565), -1)]), *maps)["rank_score"]
    assert gains.index[gains > 0.2].tolist() == ["m01"]
    assert table["activity"]["m01"] == "down"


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


def test_the_perturbed_pathway_its_direction_and_its_regulator(data):
    genes = GeneTable.read([data / "pathways/idmaps/hgnc_complete_set.txt.gz"])
    kegg = read_collection([data / "pathways/kegg-hsa"], genes)
    regulons = read_regulons([data / "regulons/collectri_human.tsv.gz"], genes)
    targets, rows, found = data / "perturbation/targets.tsv", [], []
    for entry in read_targets(targets).values():
        files = study_files(targets, entry.study)
        analysis = Trial.load(entry, files, GeneTable.empty(), kegg, 1, regulons).analysis
        if entry.target:
            table = analysis.run(DEAP, kegg, DeapSettings(rotations=9)).pathways.set_index(
                "pathway"
            )
            rank, activity = table.loc[entry.target, ["rank", "activity"]]
            rows.append((rank, rank / len(table), activity != "", activity == entry.direction))
        if entry.regulators:
            top = analysis.regulators.table.head(10).query("activity == @entry.direction")
            found.append(top["regulator"].isin(entry.regulators.split()).any())
    rank, share, is_called, is_right = (pd.Series(column) for column in zip(*rows, strict=True))
    assert share.median() <= 0.04
    assert (rank <= 10).mean() >= 0.5
    assert is_called.mean() >= 0.7
    assert is_right[is_called].mean() >= 0.85
    assert np.mean(found) >= 0.7
