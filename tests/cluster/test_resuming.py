"""A local run that is stopped midway."""

import os
import signal

import pytest
from runs import run, running, tables, workflow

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


def test_a_killed_run_resumes_once_it_is_unlocked(tmp_path, stalled_shard, local_tables):
    command = workflow(tmp_path, "--cores", "1")  # so that nothing else runs beside the shard
    with running(command, tmp_path, stalled_shard) as first:
        first.wait_for((tmp_path / "stalled").exists)
        assert "cannot be locked" in run(command, tmp_path, status=1)
        first.send(signal.SIGKILL)
        first.finish(status=-signal.SIGKILL)

    run([*command, "--unlock"], tmp_path)
    resumed = run([*command, "--verbose"], tmp_path)

    assert tables(tmp_path) == local_tables
    assert "rule resample:" in resumed
    assert "rule prepare_study:" not in resumed
    assert "Nothing to be done" in run(command, tmp_path)
