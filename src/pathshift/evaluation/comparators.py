"""The DEAP paper's comparators on a real study."""

from collections.abc import Sequence

import pandas as pd

from pathshift.evaluation.simulation.comparators import CHANGED, gsea, spia
from pathshift.model.comparison import Comparison
from pathshift.model.pathway import Pathway
from pathshift.stats.resampling import generator


def compare(
    comparison: Comparison, pathways: Sequence[Pathway], draws: int, seed: int
) -> pd.DataFrame:
    """Return each pathway's `gsea` and `spia` p-values, from the genes' moderated t-tests."""
    genes = comparison.gene_tests().sort_values("gene")
    rows = {gene: row for row, gene in enumerate(genes["gene"])}
    effects, t, p = (genes[[name]].to_numpy() for name in ("effect", "moderated_t", "p_value"))

    def test(pathway: Pathway) -> tuple[str, float, float]:
        random = generator(seed, f"comparators {pathway.id}")
        return (
            pathway.id,
            gsea(pathway, rows, t, draws, random).item(),
            spia(pathway, rows, effects, p <= CHANGED, draws, random).item(),
        )

    return pd.DataFrame(map(test, pathways), columns=["pathway", "gsea", "spia"])
