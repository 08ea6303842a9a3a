"""No result outlives the settings, the data or the code that made it."""

import hashlib
import json
import os
import shutil
from pathlib import Path

import pandas as pd
import pytest

import pathshift
from pathshift.io.tables import read_result
from pathshift.workflow import checksums

GENES = "results/studies/own/treated/genes.tsv"


def effect(folder):
    return read_result(folder / GENES).set_index("gene")["effect"]["LIGAND"]


def swap(config):
    contrast = config["studies"]["own"]["contrasts"]["treated"]
    contrast["case"], contrast["control"] = contrast["control"], contrast["case"]


def test_a_copy_without_snakemakes_records_follows_its_config(
    run_workflow, config, finished, tmp_path
):
    before, paths = effect(tmp_path), read_result(tmp_path / "results/summary/deap.tsv")
    shutil.rmtree(tmp_path / ".snakemake")
    assert "Nothing to be done" in run_workflow(config).stderr

    swap(config)
    run_workflow(config, "tables", "--dry-run")
    shutil.rmtree(tmp_path / ".snakemake")
    run_workflow(config, cores=2)

    assert effect(tmp_path) == pytest.approx(-before)
    assert (
        read_result(tmp_path / "results/summary/deap.tsv")["direction"][0] == -paths["direction"][0]
    )
    assert not list(tmp_path.glob("results/**/*.pickle"))


def test_results_put_back_from_another_run_are_made_anew(run_workflow, config, finished, tmp_path):
    before = effect(tmp_path)
    shutil.copytree(tmp_path / "results", tmp_path / "old")
    swap(config)
    run_workflow(config, GENES)
    shutil.copytree(
        tmp_path / "old", tmp_path / "results", copy_function=shutil.copy, dirs_exist_ok=True
    )
    run_workflow(config, GENES)
    assert effect(tmp_path) == pytest.approx(-before)


def test_an_edit_that_keeps_size_and_date_is_seen(run_workflow, config, finished, tmp_path):
    sheet = tmp_path / "samples.tsv"
    run_workflow(config)
    before, stat = effect(tmp_path), sheet.stat()
    run_workflow(config)  # By now the sheet is old enough for its checksum to be remembered.

    text = sheet.read_text().replace("treated", "x").replace("control", "treated")
    sheet.write_text(text.replace("\tx\t", "\tcontrol\t"))
    os.utime(sheet, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert sheet.stat().st_size == stat.st_size
    run_workflow(config, cores=2)

    assert effect(tmp_path) == pytest.approx(-before)
    inputs = json.loads((tmp_path / "results/provenance.json").read_text())["inputs"]
    assert hashlib.sha256(sheet.read_bytes()).hexdigest() in [file["sha256"] for file in inputs]


def test_results_that_left_the_config_are_set_aside(run_workflow, config, finished, tmp_path):
    study, folder = config["studies"]["own"], tmp_path / "results/studies/own"
    study["contrasts"]["gone"] = study["contrasts"]["treated"]
    run_workflow(config, cores=2)
    old = pd.read_table(folder / "gone/mine/deap.tsv")
    (folder / "my_plots").mkdir()

    del study["contrasts"]["gone"]
    study["methods"] = ["deap"]
    run_workflow(config, cores=2)

    assert {path.name for path in folder.iterdir() if path.is_dir()} == {"treated", "my_plots"}
    assert not list(folder.glob("treated/mine/gpc*"))
    [aside] = tmp_path.glob("results/outdated/*/studies/own")
    pd.testing.assert_frame_equal(pd.read_table(aside / "gone/mine/deap.tsv"), old)
    assert (aside / "treated/mine/gpc.tsv").exists()


@pytest.mark.parametrize(
    ("file", "stages"),
    [
        ("report/templates/page.css", {"report", "evaluation"}),
        ("methods/deap/sweep.py", {"analysis", "evaluation"}),
        ("readers/pathways/kgml.py", {"reading", "evaluation"}),
        ("io/files.py", set(checksums.STAGES)),
    ],
)
def test_a_change_of_code_reaches_only_its_stages(file, stages, tmp_path, monkeypatch):
    package = shutil.copytree(Path(pathshift.__file__).parent, tmp_path / "pathshift")
    monkeypatch.setattr(checksums, "_PACKAGE", package)
    checksum = checksums.code_checksum.__wrapped__
    before = {stage: checksum(stage) for stage in checksums.STAGES}
    (package / file).write_text("changed")
    assert {stage for stage in before if checksum(stage) != before[stage]} == stages


def test_a_methods_other_file_is_made_again_and_can_be_asked_for(
    run_workflow, config, finished, tmp_path
):
    pairs = tmp_path / "results/studies/own/treated/mine/gpc.parquet"
    before = pairs.read_bytes()
    for target in ("tables", pairs.relative_to(tmp_path)):
        pairs.unlink()
        run_workflow(config, target)
        assert pairs.read_bytes() == before


def test_only_untouched_figures_are_deleted(run_workflow, config, finished, tmp_path):
    run_workflow(config | {"figures": {"pathways": 3}}, "all")
    folder = tmp_path / "results/studies/own/treated/mine/figures"
    theirs = [folder / "deap_ranking_final.svg", folder / "talk/slide.png"]
    theirs[1].parent.mkdir()
    for file in (*theirs, folder / "deap_ranking.svg"):
        file.write_text("mine")
    graphs = len(list(folder.glob("deap_graph*.svg")))

    run_workflow(config | {"figures": {"pathways": 1}}, "all")

    assert len(list(folder.glob("deap_graph*.svg"))) == 1 < graphs
    [aside] = tmp_path.glob("results/outdated/**/*.svg")
    assert [file.read_text() for file in (*theirs, aside)] == ["mine"] * 3
    assert "<svg" in (folder / "deap_ranking.svg").read_text()
