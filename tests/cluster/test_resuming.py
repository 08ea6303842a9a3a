"""A local run that is stopped midway."""

import os
import signal
from pathlib import Path

import pytest
from runs import run, running, tables, workflow

from pathshift.workflow.locks import hold_run_lock, note_start, release_dead_locks

SHARD = "example/treated/simulated/deap.2-of-2.pickle"


@pytest.fixture
def stalled_shard(tmp_path):
    """An environment in which one shard writes half of its output, and then hangs."""
    (tmp_path / "hook").mkdir()
    (tmp_path / "hook/sitecustomize.py").write_text(f"""
import pathlib, sys, time
output = pathlib.Path(".snakemake/pathshift/{SHARD}")
if sys.argv[0].endswith("resample.py") and "{SHARD}" in open(sys.argv[0]).read():
    output.write_bytes(b"half")
    pathlib.Path("stalled").touch()
    time.sleep(1000)
""")
    folders = filter(None, [str(tmp_path / "hook"), os.environ.get("PYTHONPATH")])
    return {**os.environ, "PYTHONPATH": os.pathsep.join(folders)}


def test_the_same_command_resumes_a_killed_run(tmp_path, stalled_shard, local_tables):
    command = workflow(tmp_path, "--cores", "1")  # so that nothing else runs beside the shard
    with running(command, tmp_path, stalled_shard) as first:
        first.wait_for((tmp_path / "stalled").exists)
        assert "cannot be locked" in run(command, tmp_path, status=1)
        first.send(signal.SIGKILL)
        first.finish(status=-signal.SIGKILL)

    resumed = run([*command, "--verbose"], tmp_path)

    assert tables(tmp_path) == local_tables
    assert "rule resample:" in resumed
    assert "rule prepare_study:" not in resumed
    assert "Nothing to be done" in run(command, tmp_path)


@pytest.fixture
def lock(tmp_path):
    """One of Snakemake's locks, in a folder that stands for `.snakemake`."""
    lock = Path(tmp_path, "locks/0.output.lock")
    lock.parent.mkdir()
    lock.write_text("results/summary/deap.tsv")
    (tmp_path / "pathshift").mkdir()
    return lock


@pytest.mark.parametrize("is_local", [True, False])
def test_the_locks_of_a_run_whose_cluster_jobs_may_still_write_are_kept(tmp_path, lock, is_local):
    note_start(tmp_path / "pathshift", is_local=is_local)
    release_dead_locks(tmp_path / "pathshift")
    assert lock.exists() != is_local


def test_the_locks_of_a_run_on_another_host_are_kept(tmp_path, lock):
    (tmp_path / "pathshift/hosts").write_text("another-login-node\n")
    release_dead_locks(tmp_path / "pathshift")
    assert lock.exists()


def test_the_locks_are_kept_while_a_job_outlives_its_run(tmp_path, lock):
    note_start(tmp_path / "pathshift", is_local=True)
    hold_run_lock(tmp_path / "pathshift")
    release_dead_locks(tmp_path / "pathshift")
    assert lock.exists()


def test_one_bad_study_does_not_cost_another_its_retries(tmp_path):
    (tmp_path / "x.tsv").write_text("gene\ta\tb\nA\t5.5\t6.5\nB\t7.5\t8.5\n")
    (tmp_path / "sitecustomize.py").write_text("""
import pathlib, sys, time
script = open(sys.argv[0]).read() if sys.argv[0].endswith("prepare_study.py") else ""
name, tried = "bad" if "studies/bad/" in script else "unlucky", pathlib.Path("tried")
if script:
    with tried.open("a") as file:
        print(name, file=file)
    if tried.read_text().split().count(name) == 1 and name == "unlucky":
        while not any(log.stat().st_size for log in pathlib.Path("logs").rglob("bad.log")):
            time.sleep(0.1)
        time.sleep(1)
        sys.exit("the node failed")
""")
    study = {"expression": "x.tsv", "scale": "log2"}
    config = {"studies": {"bad": study | {"exclude": "z"}, "unlucky": study}}
    command = workflow(tmp_path, "--cores", "2", "--retries", "2", "--keep-going", config=config)
    folders = filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")])

    run(command, tmp_path, {**os.environ, "PYTHONPATH": os.pathsep.join(folders)}, status=1)

    assert sorted((tmp_path / "tried").read_text().split()) == ["bad", "unlucky", "unlucky"]
    assert (tmp_path / "results/studies/unlucky/expression.parquet").exists()
