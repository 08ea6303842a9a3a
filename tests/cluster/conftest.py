"""The tables that every other way of running must reproduce."""

import pytest
from runs import run, tables, workflow


@pytest.fixture(scope="session")
def local_tables(once):
    """The sharded example's tables, from an undisturbed run on one core."""
    found = tables(once("local", lambda folder: run(workflow(folder, "--cores", "1"), folder)))
    assert b"planted_path" in found["summary/deap.tsv"]
    assert b"PARTNER" in found["summary/gpc.tsv"]
    return found
