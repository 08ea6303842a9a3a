"""GPC in plain words."""

import pandas as pd
import pytest

from pathshift.io.tables import write_table
from pathshift.report.gpc.section import GpcSection


@pytest.mark.parametrize(
    ("q_values", "headline"),
    [
        ([0.01, 0.01], "At least 2 gene-pathway pairs differ"),
        ([0.01, 0.2], "1 gene-pathway pair differs"),
        ([0.2, 0.2], "No gene-pathway pair differs significantly"),
    ],
)
def test_pairs_beyond_the_top_table_are_not_denied(tmp_path, q_values, headline):
    ids = dict.fromkeys(["feature", "gene", "symbol", "pathway"], "x")
    write_table(pd.DataFrame({**ids, "score": 1, "q_value": q_values}), tmp_path / "gpc.tsv")
    pathways = pd.DataFrame([{"pathway": "x", "name": "X", "tested": True}])
    write_table(pathways, tmp_path / "gpc_pathways.tsv")
    pd.DataFrame({"observed": [98, 2]}).to_parquet(tmp_path / "gpc_null.parquet")
    assert GpcSection(tmp_path).answer.headline == headline
