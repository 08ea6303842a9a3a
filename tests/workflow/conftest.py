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
        "expression": str(tmp_path / "expression.tsv"),
        "samples": str(tmp_path / "samples.tsv"),
        "contrasts": {"treated": contrast},
    }
    return {
        "pathways": {"mine": {"path": str(tmp_path / "edges.tsv")}},
        "studies": {"own": study},
        "deap": {"rotations": 999},
        "gpc": {"permutations": 199},
    }
