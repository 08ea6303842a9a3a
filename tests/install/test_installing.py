"""Installing the package, and running it far from the clone."""

import os
import re
import shutil
import sys
import tomllib

import pytest
import yaml
from runs import SNAKEMAKE, run, tables

from pathshift.base.location import ROOT
from pathshift.workflow.location import SNAKEFILE

GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]


@pytest.fixture
def online():
    if not os.environ.get("PATHSHIFT_ONLINE"):
        pytest.skip("PATHSHIFT_ONLINE is not set, so nothing is fetched from package registries")


def from_wheel(folder):
    run(["uv", "build", "--out-dir", folder, ROOT], folder)  # by way of the source archive
    return next(folder.glob("*.whl"))


def from_git(folder):
    repository = folder / "repository"
    shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(".*", "results", "downloads"))
    for step in (["init"], ["add", "."], ["commit", "--message", "Copy the working tree"]):
        run([*GIT, "-C", repository, *step], folder)
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize(("source", "target"), [(from_wheel, "all"), (from_git, "tables")])
def test_an_installed_copy_runs_from_another_folder(online, tmp_path, source, target):
    """Only the locked dependencies are installed, so an import that is not declared fails."""
    environment, project = tmp_path / "environment", tmp_path / "a project"
    project.mkdir()
    sync = ["uv", "sync", "--frozen", "--no-default-groups", "--no-install-project"]
    env = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(environment), "UV_COMPILE_BYTECODE": "0"}
    run([*sync, "--project", ROOT, "--python", sys.executable], tmp_path, env)
    run(["uv", "pip", "install", "--python", environment, source(tmp_path)], tmp_path)
    pathshift = environment / "bin/pathshift"

    run([pathshift, "init"], project)
    output = run([pathshift, "run", target], project)

    assert "my_study" in (project / "config.yaml").read_text()
    assert b"planted_path" in tables(project)["summary/deap.tsv"].splitlines()[1]
    assert str(ROOT) not in output
    assert "--extra slurm" in run([pathshift, "run", "--profile", "slurm"], project, status=1)


def test_the_conda_environment_lists_every_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    *listed, pip = yaml.safe_load((ROOT / "envs/pathshift.yaml").read_text())["dependencies"]
    in_conda = {re.sub(r"-base\b", "", entry) for entry in [*listed, *pip["pip"]]}
    assert {entry for entry in project["dependencies"] if "snakemake" not in entry} <= in_conda


def test_jobs_run_offline_in_a_conda_environment_that_was_built_beforehand(online, tmp_path):
    if not shutil.which("conda"):
        pytest.skip("conda is not installed")
    command = [*SNAKEMAKE, "--snakefile", SNAKEFILE, "--cores", "2", "--sdm", "conda"]
    run([*command, "--conda-create-envs-only"], tmp_path)

    output = run(command, tmp_path, {**os.environ, "CONDA_OFFLINE": "1", "PIP_NO_INDEX": "1"})

    assert "Activating conda environment" in output
    assert "Creating conda environment" not in output
    assert b"planted_path" in tables(tmp_path)["summary/deap.tsv"].splitlines()[1]
