"""The tables that every other way of running must reproduce."""

import pytest
from runs import tables


@pytest.fixture(scope="session")
def local_tables(example_run):
    """The example's tables, from an undisturbed run without shards."""
    found = tables(example_run)
    assert b"planted_path" in found["summary/deap.tsv"]
    assert b"PARTNER" in found["summary/gpc.tsv"]
    return found
