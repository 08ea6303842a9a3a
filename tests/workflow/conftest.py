import shutil

import pytest

from pathshift.evaluation.simulation.example import simulate_example
from pathshift.io.tables import write_table


@pytest.fixture
def config(tmp_path):
    """A user's config for the example's tables, which lie in the test's folder."""
    for name, table in simulate_example()._asdict().items():
        write_table(table, tmp_path / f"{name}.tsv")
    contrast = {"column": "group", "case": "treated", "control": "control"}
    study = {
        "expression": "expression.tsv",
        "samples": "samples.tsv",
        "contrasts": {"treated": contrast},
    }
    return {
        "pathways": {"mine": {"path": "edges.tsv"}},
        "studies": {"own": study},
        "deap": {"rotations": 999},
        "gpc": {"permutations": 199},
    }


@pytest.fixture
def finished(config, run_workflow, once, tmp_path):
    """Put in the test's folder what a run of the config on one core has made."""

    def make(folder):
        shutil.copytree(tmp_path, folder, dirs_exist_ok=True)
        run_workflow(config, folder=folder)

    shutil.copytree(once("finished", make), tmp_path, dirs_exist_ok=True)
