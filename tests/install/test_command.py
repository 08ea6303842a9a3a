"""`pathshift init` and `pathshift run`."""

import re
import sys
from importlib.metadata import version

import pytest
import yaml
from runs import run, sharded_example

from pathshift.base.location import ROOT
from pathshift.cli import _with_bundled_profiles, main
from pathshift.config import Config

PATHSHIFT = [sys.executable, "-c", "from pathshift.cli import main; main()"]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"pathshift {version('pathshift')}\n"


def test_the_starter_is_valid_also_with_its_comments_switched_on(tmp_path):
    main(["init"])
    text = (tmp_path / "config.yaml").read_text()
    assert Config(**yaml.safe_load(text)).studies["my_study"].contrasts["treated"].case == "treated"

    everything = yaml.safe_load(re.sub(r"(?m)^( *)# ( *[a-z_]+:)", r"\1\2", text))
    del everything["studies"]["my_study"]["accession"]
    full, default = Config(**everything), Config()
    assert full.studies["my_study"].block == "patient"
    for key in ("deap", "gpc", "downloads", "seed"):
        assert full.model_dump()[key] == default.model_dump()[key]


def test_init_never_overwrites(tmp_path):
    (tmp_path / "mine.yaml").write_text("seed: 2")
    with pytest.raises(SystemExit, match=r"mine\.yaml: File exists"):
        main(["init", "mine.yaml"])
    assert (tmp_path / "mine.yaml").read_text() == "seed: 2"


@pytest.mark.parametrize(
    "words", ["--profile slurm", "--profile profiles/slurm", "--profile=slurm"]
)
def test_a_bundled_profile_is_found_from_any_folder(words):
    assert _with_bundled_profiles(words.split()) == ["--profile", str(ROOT / "profiles/slurm")]


def test_the_users_own_profile_comes_first(tmp_path):
    (tmp_path / "slurm").mkdir()
    (tmp_path / "slurm/config.yaml").write_text("jobs: 5")
    assert _with_bundled_profiles(["--profile", "slurm"]) == ["--profile", "slurm"]


def test_run_needs_no_cores_and_takes_a_target_after_the_config(tmp_path):
    (tmp_path / "my.yaml").write_text(yaml.safe_dump(sharded_example()))
    target = "results/pathways/simulated/edges.tsv"

    run([*PATHSHIFT, "run", "--directory", "out", "--configfile", "my.yaml", target], tmp_path)

    assert (tmp_path / "out" / target).exists()
    assert not (tmp_path / "out/results/studies").exists()


@pytest.mark.parametrize("name", ["broken.yaml", "absent.yaml"])
def test_a_config_that_cannot_be_read_is_one_line(tmp_path, name):
    (tmp_path / "broken.yaml").write_text("seed: 1\nstudies: {a: [\n")
    output = run([*PATHSHIFT, "run", "--configfile", name], tmp_path, status=1)
    assert output.splitlines()[-1].startswith(f"pathshift error: {name}")
    assert "Traceback" not in output
