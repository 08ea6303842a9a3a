"""Shuffles, ranks and peers, and the `validate` target on a small simulated benchmark."""

import numpy as np
import pandas as pd
import pytest
from studies import TWO_GROUPS, expression, sheet

from pathshift.base.errors import InputError
from pathshift.config import Config, Contrast
from pathshift.evaluation import calibration, peers, relevance
from pathshift.evaluation.benchmark import Entry, read_targets, study_files
from pathshift.evaluation.peers import Ordering
from pathshift.evaluation.simulation.example import simulate_example
from pathshift.evaluation.trial import Trial
from pathshift.io.tables import read_result, write_table
from pathshift.model.collection import Collection
from pathshift.model.comparison import Comparison
from pathshift.model.pathway import Pathway
from pathshift.model.study import Study
from pathshift.readers.identifiers import GeneTable
from pathshift.stats.design.build import build_design


def design_of(cases, controls, paired=False):
    groups = ["case"] * cases + ["control"] * controls
    sheet = pd.DataFrame({"group": groups, "pair": [*range(cases), *range(controls)]}).astype(str)
    sheet["sample"] = [f"s{number:02}" for number in sheet.index]
    block = "pair" if paired else None
    return build_design(
        sheet, Contrast(column="group", case="case", control="control", block=block)
    )


@pytest.mark.parametrize(
    ("cases", "controls", "paired", "others"),
    [(4, 4, False, 34), (2, 4, False, 14), (5, 5, True, 15), (2, 2, True, 1), (9, 9, False, 50)],
)
def test_shuffles_are_distinct_and_never_the_true_split(cases, controls, paired, others):
    design = design_of(cases, controls, paired)
    drawn = calibration.shuffles(design, 50, np.random.default_rng(1))
    splits = {frozenset(map(tuple, (side, ~side))) for side in [design.is_case, *drawn]}
    assert len(drawn) == len(splits) - 1 == others
    assert {side.sum() for side in drawn} == {cases}
    assert not paired or all((side[:cases] != side[cases:]).all() for side in drawn)


def test_rates_count_tests_for_p_and_shuffles_for_q_and_weigh_studies_alike():
    rows = [("a", 10, 1), ("a", 100, 0), ("a", 0, 0), ("b", 10, 3)]
    counts = pd.DataFrame(rows, columns=["study", "tests", "positives"]).assign(method="m")
    rates = calibration.summarise(
        pd.concat(counts.assign(column=c) for c in ("p_value", "q_value"))
    )
    rates = rates.set_index(["column", "study"])["rate"]
    assert rates["p_value"].to_dict() == pytest.approx({"a": 0.05, "b": 0.3, "All studies": 0.175})
    assert rates["q_value"].to_dict() == pytest.approx({"a": 1 / 3, "b": 1, "All studies": 2 / 3})


def test_ties_share_their_mean_rank_and_missing_values_come_last():
    orders = {"clear": [2, 1, 3, 4], "tied": [1, 1, 1, 2], "missing": [np.nan, 1, np.nan, 2]}
    places = relevance.places({name: Ordering(keys) for name, keys in orders.items()}, [*"abcd"])
    assert places.query("id == 'a'")[["rank", "tied"]].to_numpy().tolist() == [
        [2, 0],
        [2, 2],
        [3.5, 1],
    ]


def test_ranks_calls_and_the_control_are_summed_up():
    studies = {  # the order of p, q, r and s, and the direction that each is given
        Entry("a", "p", "", "up", "X Y"): ([1, 2, 3, 4], [1, 0, 0, 0]),
        Entry("b", "q", "", "down", "y"): ([4, 2, 3, 1], [0, 1, 0, 0]),
        Entry("c", "q", "", "down"): ([2, 1, 3, 4], [0, 0, 0, 0]),
    }
    orders = pd.concat(
        relevance.places({method: Ordering(*order)}, ids).assign(study=entry.study, kind=kind)
        for entry, order in studies.items()
        for kind, method, ids in [
            ("pathway", "m", [*"pqrs"]),
            ("regulator", "pathshift", [*"XYZW"]),
        ]
    )
    ranks = relevance.target_ranks(orders, list(studies))
    regulators = relevance.regulator_ranks(orders, list(studies))
    assert ranks[["percent", "control", "activity"]].to_numpy().tolist() == [
        [25, 75, "right"],
        [50, 50, "wrong"],
        [25, 50, "open"],
    ]
    assert regulators[["regulator", "activity"]].to_numpy().tolist() == [
        ["X", "right"],
        ["Y", "wrong"],
    ]
    assert ranks[["control_rank", "auc"]].to_numpy().tolist() == [[3, 1], [2, 0.5], [2, 1]]
    summary = relevance.summarise(ranks, regulators).iloc[0]
    assert summary[["activity_called", "activity_right", "regulator_top_ten"]].tolist() == [
        2 / 3,
        0.5,
        0.5,
    ]


def test_a_series_counts_once_and_an_acceptable_answer_is_no_control():
    studies = {
        Entry("a", "p", "", accession="S", label="x", in_progeny_index="true"): [1, 2, 3, 4],
        Entry("b", "p", "", accession="S", label="x", in_progeny_index="true"): [4, 1, 2, 3],
        Entry("c", "q p", "", accession="T", label="y"): [1, 2, 3, 4],
        Entry("d", "r", "", accession="T", label="z"): [3, 2, 1, 4],
    }
    orders = pd.concat(
        relevance.places({"m": Ordering(order)}, [*"pqrs"]).assign(study=e.study, kind="pathway")
        for e, order in studies.items()
    )
    ranks = relevance.target_ranks(orders, list(studies))
    regulators = relevance.regulator_ranks(orders, list(studies))
    assert ranks[["control_rank", "auc"]][:2].to_numpy().tolist() == [[3, 1], [3, 0]]
    assert relevance.summarise(ranks, regulators)["top_three"][0] == pytest.approx(2.5 / 3)
    assert relevance.by_training(ranks, regulators)["top_three"].tolist() == [0.5, 1]


@pytest.fixture
def shifted():
    """Five pairs, and three sets of which the second rises."""
    samples = sheet(5, 5, pair=list("abcde") * 2)
    values = expression(np.random.default_rng(1).normal(8, 1, (200, 10)), samples)
    values.iloc[20:40, :5] += 2
    comparison = Comparison.of(Study("s", values, samples), Contrast(**TWO_GROUPS, block="pair"))
    return comparison, [range(20), range(20, 40), range(40, 45)]


def test_limma_gives_what_it_does_when_called_from_r(shifted, live_rscript, tmp_path):
    np.savetxt(tmp_path / "x.txt", shifted[0].values)
    code = """
        x <- as.matrix(read.table("x.txt")); sets <- list(a = 1:20, b = 21:40, c = 41:45)
        design <- model.matrix(~ factor(rep(1:5, 2)) + rep(1:0, each = 5))
        f <- fry(x, sets, design)[names(sets), ]
        cat(f$PValue, f$PValue.Mixed, camera(x, sets, design)[names(sets), "PValue"])"""
    expected, found = list(map(float, live_rscript(code, "limma").split())), peers.limma(*shifted)
    assert np.concatenate([own.keys for own in found.values()]) == pytest.approx(expected, rel=1e-4)
    assert found["camera"].signs[1] == 1


def test_gseapy_puts_the_shifted_set_first(shifted):
    pytest.importorskip("gseapy")
    found = peers.gseapy(*shifted, seed=1).values()
    assert [(own.keys.argmin(), own.signs[1]) for own in found] == [(1, 1)] * 2


def test_decoupler_puts_the_shifted_set_first(shifted):
    pytest.importorskip("decoupler")
    sets = [Pathway.build(str(rows), "", [], map("g{}".format, rows)) for rows in shifted[1]]
    [found] = peers.decoupler(shifted[0], sets).values()
    assert (found.keys.argmin(), found.signs[1]) == (1, 1)


def test_a_peer_that_is_not_installed_gives_nothing(shifted, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(peers, "find_spec", lambda name: None)
    assert (
        peers.limma(*shifted) == peers.gseapy(*shifted, seed=1) == peers.decoupler(*shifted) == {}
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("study,target\na,p\na,q\n", "lists a twice"),
        ("study,target\n,p\n", "name is missing"),
        ("study,target,direction\na,p,high\n", "high is no direction"),
        ("study,target\n../a,p\n", "cannot name a study"),
        ("study,disease\na,p\n", "target"),
    ],
)
def test_a_faulty_table_of_targets_is_refused(text, message, tmp_path):
    (tmp_path / "targets.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_targets(tmp_path / "targets.csv")


def test_targets_are_read_as_people_save_them(tmp_path):
    (tmp_path / "targets.csv").write_text("My studies\n\nBlock;Target;STUDY\npatient;p;a\n;q;b\n")
    entries = read_targets(tmp_path / "targets.csv")
    assert list(entries.values()) == [Entry("a", "p", "patient"), Entry("b", "q", "")]
    with pytest.raises(InputError, match="0 files named expression"):
        study_files(tmp_path / "targets.csv", "a")


def test_validate_without_a_benchmark_says_what_it_needs(run_workflow):
    done = run_workflow(None, "validate", check=False)
    assert done.returncode
    assert "validation.targets" in done.stderr
    assert "Traceback" not in done.stderr


def test_validate_finds_the_planted_pathway_and_loses_it_in_shuffles(run_workflow, tmp_path):
    example, folder = simulate_example(), tmp_path / "study"
    folder.mkdir()
    write_table(example.expression, folder / "expression.tsv.gz")
    write_table(example.samples.replace("treated", "case"), folder / "samples.tsv")
    write_table(example.edges, tmp_path / "edges.tsv")
    (tmp_path / "targets.tsv").write_text("study\ttarget\nstudy\tplanted_path\n")
    counts = {"deap_shuffles": 26, "gpc_shuffles": 3, "rotations": 99, "permutations": 39}
    config = {
        "pathways": {"kegg": {"path": "edges.tsv"}},
        "validation": {"targets": "targets.tsv", "peers": False, **counts},
    }
    run_workflow(config, "validate", cores=2)

    results = tmp_path / "results/validate"
    ranks = read_result(results / "ranks.tsv").set_index("method")["rank"]
    assert ranks.filter(like="DEAP").tolist() == [1, 1, 1, 1]
    status = read_result(results / "relevance.tsv").set_index("method")["status"]
    assert set(status[status == "skipped"].index) == set(peers.NAMES)
    rates = read_result(results / "calibration.tsv").query("study == 'study'")
    assert rates.groupby("method")["column"].count().tolist() == [5, 5, 3, 2, 3]
    assert rates.query("column == 'p_value'")["rate"].between(0.005, 0.12).all()

    verdicts = read_result(results / "verdicts.tsv").query("trial == 'any split'")
    assert verdicts.query("size == 'all'")["runs"].tolist() == [48] * 4
    assert verdicts.query("size == 'all'")["rate"].max() < 0.15

    # Two jobs shared DEAP's shuffles; one gives the same counts.
    files = study_files(tmp_path / "targets.tsv", "study")
    collection = Collection.load(tmp_path / "results/pathways/kegg/collection.parquet")
    trial = Trial.load(Entry("study", "planted_path", ""), files, GeneTable.empty(), collection, 1)
    alone = calibration.join([calibration.count_positives(trial, Config(**config), "deap")])
    shared = read_result(results / "shuffles.tsv").query("method != 'GPC'")
    assert shared.to_numpy().tolist() == alone.to_numpy().tolist()


def test_validate_takes_signatures(run_workflow, tmp_path):
    example = simulate_example()
    values = example.expression.set_index("gene")
    change = values.iloc[:, 20:].mean(axis=1) - values.iloc[:, :20].mean(axis=1)
    pd.DataFrame({"on": change, "off": -change}).to_csv(tmp_path / "signatures.csv")
    write_table(example.edges, tmp_path / "edges.tsv")
    rows = "experiment,kegg,direction\non,planted_path null_01,up\noff,planted_path,up\n"
    (tmp_path / "targets.csv").write_text(rows)
    config = {"pathways": {"kegg": {"path": "edges.tsv"}}, "validation": {"targets": "targets.csv"}}
    run_workflow(config, "validate", cores=2)
    ranks = read_result(tmp_path / "results/validate/ranks.tsv").query("method != 'sets'")
    assert ranks[["rank", "activity"]].to_numpy().tolist() == [[1, "right"], [1, "wrong"]]
