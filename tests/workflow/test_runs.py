"""Whole runs of the workflow."""

import hashlib
import json
import re

import pandas as pd

import pathshift
from pathshift.io.tables import read_result

FAMILY = "results/studies/own/treated/mine"


def planned_rules(done):
    return set(re.findall(r"^(?:local)?rule (\w+)[\w.]*:", done.stdout + done.stderr, re.MULTILINE))


def test_the_example_finds_what_was_planted(example_run):
    lines = (example_run / "terminal.txt").read_text().splitlines()
    assert len(lines) <= 40
    assert lines[-3:] == [
        "  simulated, deap: Planted signalling path up",
        "  simulated, gpc: PARTNER with Planted module",
        "Report: results/report.html",
    ]
    [log] = example_run.glob(".snakemake/log/*.log")
    assert re.findall(r"rule ([\w.]+):", log.read_text()) == [
        "simulate_example",
        "small_run.all",
        "all",
    ]

    path = read_result(example_run / "results/summary/deap.tsv").iloc[0]
    assert path["path"] == "LIGAND -> RECEPTOR -> KINASE1;KINASE2 -| REPRESSOR -| TARGET"
    assert path["q_value"] < 0.01
    pair = read_result(example_run / "results/summary/gpc.tsv").iloc[0]
    assert (pair["gene"], pair["pathway"], pair["candidate"]) == ("PARTNER", "planted_module", True)
    assert pair["q_value"] < 0.01


def test_tables_are_the_same_for_any_shards_and_cores_and_through_the_api(
    run_workflow, config, finished, tmp_path
):
    (tmp_path / "results").rename(tmp_path / "one")
    config["deap"]["shards"], config["gpc"]["shards"] = 5, 3
    run_workflow(config, cores=2)

    one, many = tmp_path / FAMILY.replace("results", "one"), tmp_path / FAMILY
    assert {file.name: file.read_bytes() for file in one.iterdir()} == {
        file.name: file.read_bytes() for file in many.iterdir()
    }
    arguments = (
        pd.read_parquet(one / "../../expression.parquet"),
        pd.read_table(tmp_path / "samples.tsv"),
        pd.read_table(tmp_path / "edges.tsv"),
        config["studies"]["own"]["contrasts"]["treated"],
    )
    tables = {
        "deap.tsv": pathshift.run_deap(*arguments, rotations=999).pathways,
        "gpc.tsv": pathshift.run_gpc(*arguments, permutations=199).top,
    }
    for name, table in tables.items():
        pd.testing.assert_frame_equal(read_result(one / name), table, check_dtype=False)


def test_a_changed_setting_reruns_just_what_depends_on_it(run_workflow, config, finished):
    config["deap"]["shards"] = 2
    run_workflow(config, cores=2)
    always = {"tables", "summarise", "record_provenance"}

    def reruns(**changes):
        return planned_rules(run_workflow({**config, **changes}, "tables", "--dry-run")) - always

    assert reruns() == set()
    assert reruns(deap={"rotations": 99, "shards": 2}) == {
        "prepare_test",
        "resample",
        "gather_deap",
    }
    assert reruns(gpc={"permutations": 99}) == {"test_study"}
    assert reruns(figures={"pairs": 1}) == set()
    study = config["studies"]["own"]
    adjusted = reruns(studies={"own": {**study, "covariates": ["batch"]}})
    assert {"test_study", "gather_deap"} <= adjusted
    assert not {"prepare_study", "parse_pathways"} & adjusted
    normalised = reruns(studies={"own": {**study, "normalize": "quantile"}})
    assert "prepare_study" in normalised
    assert "parse_pathways" not in normalised
    assert reruns() == set()


def test_several_studies_and_collections_with_skips_are_gathered(run_workflow, config, tmp_path):
    (tmp_path / "sets.gmt").write_text("module\t\t" + "\t".join(f"MOD{i}" for i in range(1, 9)))
    config["pathways"]["sets"] = {"path": "sets.gmt"}
    own = config["studies"]["own"]
    few = [f"s{number:02}" for number in range(1, 41) if number % 20 > 3]
    config["studies"]["small"] = {
        **own,
        "exclude": few,
        "pathways": "mine",
        "deap": {"rotations": 9},
    }
    run_workflow(config, cores=2)

    deap, gpc = (read_result(tmp_path / f"results/summary/{m}.tsv") for m in ("deap", "gpc"))
    families = ["study", "contrast", "collection"]
    assert deap.groupby(families)["p_value"].min().to_dict() == {
        ("own", "treated", "mine"): 0.001,
        ("small", "treated", "mine"): 0.1,
    }
    assert set(gpc.groupby(families).groups) == {("own", "treated", c) for c in ("mine", "sets")}
    assert "skipped" in (tmp_path / "results/studies/own/treated/sets/deap_qc.tsv").read_text()
    assert "skipped" in (tmp_path / "results/studies/small/treated/mine/gpc_qc.tsv").read_text()
    left = [
        *tmp_path.glob("results/studies/small/*/*/gpc*"),
        *tmp_path.glob("results/*/own/*/sets/deap*"),
    ]
    assert sorted(file.name for file in left) == [
        "deap.tsv",
        "deap_qc.tsv",
        "gpc.tsv",
        "gpc_qc.tsv",
    ]
    provenance = json.loads((tmp_path / "results/provenance.json").read_text())
    checksums = {entry["path"]: entry["sha256"] for entry in provenance["inputs"]}
    assert checksums["sets.gmt"] == hashlib.sha256((tmp_path / "sets.gmt").read_bytes()).hexdigest()
    assert provenance["settings"]["studies"]["small"]["deap"]["rotations"] == 9


def test_a_real_study_on_all_of_kegg(run_workflow, data, tmp_path):
    study = {
        "expression": str(data / "benchmark/GSE19420/expression.tsv.gz"),
        "samples": str(data / "benchmark/GSE19420/samples.tsv"),
        "contrasts": {"treated": {"column": "group", "case": "case", "control": "control"}},
    }
    kegg = {"path": str(data / "pathways/kegg-hsa")}
    run_workflow({"pathways": {"mine": kegg}, "studies": {"own": study}}, cores=2)

    deap = read_result(tmp_path / FAMILY / "deap.tsv")
    assert len(deap) >= 290
    assert (~deap["exact"]).sum() <= 6
    assert read_result(tmp_path / FAMILY / "gpc_pathways.tsv")["tested"].any()
