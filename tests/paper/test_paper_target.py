"""The `paper` target and its configs."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

from pathshift.config import Config
from pathshift.config.loading import load_config, named_files
from pathshift.evaluation.deap_paper import marks
from pathshift.evaluation.simulation import RECONSTRUCTIONS
from pathshift.evaluation.simulation.example import simulate_example
from pathshift.evaluation.simulation.folders import write_reconstructions
from pathshift.evaluation.simulation.planted import reconstruction
from pathshift.evaluation.simulation.trials import run_trials
from pathshift.io.tables import read_result, read_table, write_table
from pathshift.stats.design.build import build_design
from pathshift.workflow.evaluation_plan import paper_folders
from pathshift.workflow.plan import Plan

CONFIGS = Path(__file__).parents[2] / "config/papers"


def read_config(name):
    return yaml.safe_load((CONFIGS / name).read_text())


def test_without_a_config_only_the_simulations_are_planned(run_workflow):
    planned = run_workflow(None, "paper", "--dry-run").stdout
    assert "results/paper/simulated" in planned
    assert "results/studies" not in planned


def test_the_same_seed_gives_the_same_files(run_workflow, tmp_path):
    run_workflow({"seed": 7, "paper": {"simulations": 3, "resamples": 19}}, "paper", cores=2)
    trials = [run_trials(reconstruction(name), 3, 19, seed=7) for name in RECONSTRUCTIONS]
    write_reconstructions(pd.concat(trials, ignore_index=True), 7, tmp_path / "again")
    first, second = (
        {path.name: path.read_bytes() for path in (tmp_path / folder).glob("[!.]*")}
        for folder in ("results/paper/simulated", "again")
    )
    assert first == second
    assert len(first) == 14


def test_a_study_gets_both_papers_tables_and_figures(run_workflow, tmp_path):
    example = simulate_example()
    example.samples.loc[example.samples.groupby("group").head(3).index, "group"] = "other"
    for name, table in example._asdict().items():
        write_table(table, tmp_path / f"{name}.tsv")
    contrast = {"column": "group", "case": "treated", "control": "control"}
    study = {"expression": "expression.tsv", "samples": "samples.tsv", "covariates": "batch"}
    named = {
        "pathways": ["planted_path", "absent"],
        "pairs": dict.fromkeys(["partner", "LIGAND", "NOWHERE"], "planted_module") | {"MOD1": "x"},
        "third_group": "Other",
    }
    config = {
        "pathways": {"p": {"path": "edges.tsv"}},
        "studies": {"s": {**study, "contrasts": {"c": contrast}}},
        "deap": {"rotations": 199},
        "gpc": {"permutations": 19, "min_alignment": 0},
        "paper": {"simulations": 0, "resamples": 99, "studies": {"s": named}},
    }
    run_workflow(config, "paper", cores=2)

    folder = tmp_path / "results/paper/studies/s/c/p"
    significant = read_result(folder / "deap/significant.tsv").set_index("pathway")
    assert significant["deap"][:2].to_dict() == {"planted_path": "S", "absent": "not tested"}
    assert len(list(folder.glob("deap/figure10-*-planted_path.svg"))) == 1

    pairs = read_result(folder / "gpc/named_pairs.tsv").set_index("asked").loc[list(named["pairs"])]
    scored = pd.read_parquet(tmp_path / "results/studies/s/c/p/gpc.parquet")
    expected = scored.query("feature == 'PARTNER' and pathway == 'planted_module'")
    columns = ["score", "rho_case", "rho_control", "p_value"]
    assert pairs[columns].iloc[0].tolist() == pytest.approx(expected[columns].iloc[0].tolist())
    assert pairs["reason"].tolist() == [
        "",
        "",
        "no feature outside the pathway measures it",
        "no such pathway",
    ]
    assert {path.name[:7] for path in folder.glob("gpc/*.svg")} == {f"figure{n}" for n in "234568"}
    assert ">other<" in (folder / "gpc/figure8_third_group.svg").read_text()


def test_marks_follow_the_papers_thresholds():
    p = pd.DataFrame({"pathway": list("abc"), "name": "", "gsea": [0.05, 0.5, 0.11]})
    p = p.assign(spia=[0.1, 0.5, 1], deap=[0.2, 0.5, 1])
    table = marks(p, ["b"]).drop(columns="name")
    assert table.to_numpy().tolist() == [["b", "", "", ""], ["a", "S", "M", ""]]


@pytest.mark.parametrize("name", sorted(path.name for path in CONFIGS.glob("*.yaml")))
def test_each_config_is_valid_and_adds_to_the_simulations(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = read_config(name)
    for _, path in named_files(Config(**settings)):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("sample\tgroup\ns1\ta\n")
    config = load_config(settings)
    added = len(config.studies) + len(config.paper.planted)
    assert len(paper_folders(Plan(config))) == 1 + added > 1


def test_a_misspelt_study_is_refused():
    config = Config(paper={"studies": {"lnug": {}}})
    with pytest.raises(SystemExit, match=r"paper\.studies: the run has no 'lnug'"):
        paper_folders(Plan(config))


def test_the_interferon_contrast_takes_the_radioresistant_line(data):
    sheet = read_table(data / "expression/GDS3126_design_only/samples.tsv")
    study = Config(**read_config("deap-interferon.yaml")).studies["interferon"]
    design = build_design(sheet, study.contrasts["treated"])
    assert set(sheet.set_index("sample").loc[list(design.samples), "cell_line"]) == {"nu61"}
    assert np.array(design.groups)[design.is_case].tolist() == ["interferon"] * 2
