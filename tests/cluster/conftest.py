"""The tables that every other way of running must reproduce."""

import fcntl

import pytest
from runs import run, tables, workflow


@pytest.fixture(scope="session")
def local_tables(tmp_path_factory, worker_id):
    """The sharded example's tables, from an undisturbed run on one core."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "local"  # one for all workers
    folder.mkdir(exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "results/provenance.json").exists():
            run(workflow(folder, "--cores", "1"), folder)
    found = tables(folder)
    assert b"planted_path" in found["summary/deap.tsv"]
    assert b"PARTNER" in found["summary/gpc.tsv"]
    return found
