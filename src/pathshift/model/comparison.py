"""One contrast of one study: the values and the model that every method tests."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.config import Contrast
from pathshift.model.collection import Collection
from pathshift.model.study import Study
from pathshift.stats.design.build import build_design
from pathshift.stats.design.gaps import fill
from pathshift.stats.design.model import Design

_CHANCE_OVERLAP = 0.01


@dataclass(frozen=True)
class Comparison:
    """Complete log2 values and their model.

    Attributes:
        name: What to call the study in errors.
        values: Genes or features by the design's samples.
        genes: Each row's genes, joined by `;`.
        design: The contrast's model.
        symbols: Each gene's symbol, where one is known.
        organism: The study's species, if known.
    """

    name: str
    values: pd.DataFrame
    genes: list[str]
    design: Design
    symbols: Mapping[str, str]
    organism: str | None

    @classmethod
    def of(cls, study: Study, contrast: Contrast, *, by_feature: bool = False) -> "Comparison":
        """Choose a contrast's samples, model them, and deal with their gaps."""
        design = build_design(study.samples, contrast, study.sheet_name)
        table = study.features if by_feature else study.expression
        assert table is not None
        if absent := [sample for sample in design.samples if sample not in table]:
            cause = f"it has no column for {examples(absent)}"
            raise InputError(study.name, cause, "Give genes as rows and samples as columns")
        table = table[list(design.samples)]
        table = table[table.isna().mean(axis=1) <= 0.5]
        values = pd.DataFrame(
            fill(table.to_numpy(), design), table.index.get_level_values(0), table.columns
        )
        genes = table.index.get_level_values(-1).tolist()
        return cls(study.name, values, genes, design, study.symbols, study.summary.get("organism"))

    def describe(self) -> dict[str, Any]:
        """Return the model as it was understood, in plain values."""
        return self.design.describe()

    def check_against(self, collection: Collection) -> None:
        """Refuse pathways of another species, or with other ids."""
        if self.organism and collection.organism and self.organism != collection.organism:
            raise InputError(
                self.name,
                f"its samples are {self.organism}, and the pathways are {collection.organism}",
                "Use pathways of the study's species",
            )
        measured = {gene for row in self.genes for gene in row.split(";") if gene}
        members = {gene for pathway in collection.pathways for gene in pathway.genes}
        shared = len(measured & members)
        if shared <= _CHANCE_OVERLAP * min(len(measured), len(members)):
            raise InputError(
                self.name,
                f"its ids ({_spread(measured or self.values.index)}) do not overlap the pathways'"
                f" ({_spread(members)}): {shared} are shared",
                "Translate both with a gene table (genes or organism); probes need an annotation",
            )


def _spread(ids: Iterable[str]) -> str:
    """Show ids from all over the alphabet, since the first few are often controls."""
    ordered = sorted(ids)
    return examples(ordered[len(ordered) // 8 :: max(1, len(ordered) // 4)][:4])
