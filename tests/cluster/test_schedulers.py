"""Runs through the cluster profiles. Those on Slurm need the one that .ci/start-slurm starts."""

import os
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest
from runs import run, running, sharded_example, tables, workflow

from pathshift.base.location import ROOT
from pathshift.workflow import schedulers

SLURM = ["--profile", ROOT / "profiles/slurm", "--slurm-init-seconds-before-status-checks", "1"]
QUICK_CHECKS = ["--seconds-between-status-checks", "1"]


def ask(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.fixture(scope="session")
def slurm():
    """Skip, except where the test cluster runs: nobody's real cluster should get these jobs."""
    if not os.environ.get("PATHSHIFT_SLURM"):
        pytest.skip("PATHSHIFT_SLURM is not set")


@pytest.fixture
def held_shard(tmp_path):
    """An environment whose `sbatch` holds the first shard, so that it cannot end unseen."""
    sbatch = tmp_path / "bin/sbatch"
    sbatch.parent.mkdir()
    sbatch.write_text(f"""#!/bin/sh
case "$*" in *rule_resample*) mkdir {tmp_path}/held 2>/dev/null && set -- --hold "$@";; esac
exec {shutil.which("sbatch")} "$@"
""")
    sbatch.chmod(0o755)
    return {**os.environ, "PATH": f"{sbatch.parent}{os.pathsep}{os.environ['PATH']}"}


def jobs_in(folder):
    """Slurm's record of each job that was submitted from a folder."""
    names = ("id", "state", "reason", "memory", "comment", "folder")
    lines = ask("squeue", "--states=all", "--noheader", "--format=%i|%T|%r|%m|%k|%Z").splitlines()
    jobs = [dict(zip(names, line.split("|"), strict=True)) for line in lines]
    return [job for job in jobs if Path(job["folder"]) == folder]


def test_slurm_gives_the_local_tables_though_a_shard_is_cancelled(
    slurm, tmp_path, held_shard, local_tables
):
    with running(workflow(tmp_path, *SLURM, *QUICK_CHECKS), tmp_path, held_shard) as started:
        started.wait_for((tmp_path / "held").exists)
        [held] = started.wait_for(lambda: [j for j in jobs_in(tmp_path) if "Held" in j["reason"]])
        ask("scancel", held["id"])
        started.finish()

    assert tables(tmp_path) == local_tables
    jobs = jobs_in(tmp_path)
    attempts = {job["state"]: job for job in jobs if job["comment"] == held["comment"]}
    assert attempts.keys() == {"CANCELLED", "COMPLETED"}
    assert attempts["COMPLETED"]["memory"] != attempts["CANCELLED"]["memory"]
    assert not [job for job in jobs if "summarise" in job["comment"]]


def test_bad_input_on_slurm_is_explained(slurm, tmp_path):
    config = sharded_example()
    config["studies"]["example"]["exclude"] = ["no_such_sample"]
    command = workflow(tmp_path, *SLURM, *QUICK_CHECKS, "--retries", "0", config=config)

    output = run(command, tmp_path, status=1)

    assert "no_such_sample" in output.split("pathshift error:")[-1]


def test_the_generic_profile_submits_with_each_jobs_resources(tmp_path, local_tables):
    if not find_spec("snakemake_executor_plugin_cluster_generic"):
        pytest.skip("the `cluster` extra is not installed")
    qsub = tmp_path / "qsub"
    qsub.write_text('#!/bin/bash\necho "$*" >>submitted\necho $$\nsh "${@: -1}" >&2\n')
    qsub.chmod(0o755)
    env = {**os.environ, "PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    profile = ["--profile", ROOT / "profiles/generic", "--until", "test_study.example.simulated.1"]

    run(workflow(tmp_path, *profile, *QUICK_CHECKS), tmp_path, env)

    genes = "studies/example/treated/genes.tsv"
    assert tables(tmp_path)[genes] == local_tables[genes]
    submitted = (tmp_path / "submitted").read_text()
    assert submitted.count("-l select=1:ncpus=1:mem=") == submitted.count("walltime=") == 3


def test_a_missing_plugin_is_met_with_the_command_that_installs_it():
    with pytest.raises(SystemExit, match="uv sync --extra absent"):
        schedulers.executor("no-such-scheduler", extra="absent")


@pytest.mark.parametrize("seed", range(6))
def test_jobs_are_planned_in_whatever_order_snakemake_meets_their_files(tmp_path, seed):
    command = workflow(tmp_path, "--dry-run", "--until", "test_study.example.simulated.1")
    output = run(command, tmp_path, {**os.environ, "PYTHONHASHSEED": str(seed)})
    assert "test_study.example.simulated.1" in output
