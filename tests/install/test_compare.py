"""`pathshift compare`."""

import sys
from pathlib import Path

import pytest
import yaml
from runs import run

from pathshift import cli
from pathshift.evaluation.simulation.example import simulate_example
from pathshift.io.tables import write_table

FILES = "expression.tsv", "samples.tsv"


@pytest.fixture
def compare(tmp_path, monkeypatch):
    """Return the config that some options make, without running it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "run", lambda arguments: None)
    example = simulate_example()
    example.samples["Dose"] = ["none"] * 20 + ["10 nM", "1e3"] * 10
    for name, table in example._asdict().items():
        write_table(table, tmp_path / f"{name}.tsv")

    def config(*options):
        cli.main(["compare", *FILES, *options])
        return yaml.safe_load(Path("config.yaml").read_text())

    return config


def test_from_two_files_to_the_report(compare, tmp_path):
    command = [Path(sys.executable).with_name("pathshift"), "compare", *FILES]
    command += ["--control", "Control", "--pathways", "edges.tsv", "--offline", "--cores", "1"]
    output = run(command, tmp_path)
    assert "Left out: the gene table" in output and "CollecTRI" in output
    assert "expression, treated:\n  edges, deap: Planted signalling path up" in output
    assert (tmp_path / "results/report.html").exists()
    assert "Nothing to be done" in run(command, tmp_path)


def test_what_is_not_given_is_downloaded_as_in_the_starter(compare):
    config = compare("--control", "control")
    starter = yaml.safe_load((cli.ROOT / "resources/starter.yaml").read_text())
    assert config | {"studies": None} == starter | {"studies": None}


def test_each_other_group_is_a_case(compare):
    config = compare("--control", "none", "--column", "dose", "--organism", "mouse")
    contrasts = config["studies"]["expression"]["contrasts"]
    assert {name: own["case"] for name, own in contrasts.items()} == {
        "10_nM": "10 nM",
        "1e3": "1e3",
    }
    assert "regulons" not in config and config["footprints"] == [{"database": "hallmark"}]


def test_offline_takes_what_has_been_downloaded(compare):
    for name in ("genes/human", "kegg/human/current"):
        Path(f"downloads/manifests/{name}").parent.mkdir(parents=True)
        Path(f"downloads/manifests/{name}.json").touch()
    config = compare("--control", "control", "--offline")
    assert list(config) == ["organism", "downloads", "pathways", "studies"]


@pytest.mark.parametrize(
    "options", [[], ["--control", "none"], ["--control", "control", "--case", "drug"]]
)
def test_a_wrong_or_missing_group_is_met_with_the_sheets(compare, options):
    with pytest.raises(SystemExit, match="control, treated"):
        compare(*options)
    assert not Path("config.yaml").exists()


def test_another_config_is_never_overwritten(compare):
    Path("config.yaml").write_text("seed: 2\n")
    with pytest.raises(SystemExit, match="is there already"):
        compare("--control", "control")
    assert Path("config.yaml").read_text() == "seed: 2\n"
