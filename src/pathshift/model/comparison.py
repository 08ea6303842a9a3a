"""One contrast of one study: the values and the model that every method tests."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from pathshift.base.arrays import Floats
from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger
from pathshift.config import Contrast
from pathshift.model.collection import Collection
from pathshift.model.libraries import Libraries, needed
from pathshift.model.study import Study
from pathshift.stats import voom
from pathshift.stats.design.build import build_design
from pathshift.stats.design.model import Design
from pathshift.stats.genewise import GeneFit, fill, fit_genes, project
from pathshift.stats.resampling import benjamini_hochberg
from pathshift.stats.rotation_space import rotation_space
from pathshift.stats.sample_checks import Depth, check_samples

_CHANCE_OVERLAP = 0.01


@dataclass(frozen=True)
class Comparison:
    """The genes that a contrast can test, with its model.

    Attributes:
        name: What to call the study in errors.
        measured: Genes or features by the design's samples, on a log2 scale, NaN where missing.
        genes: Each row's genes, joined by `;`.
        design: The contrast's model.
        libraries: Those of its samples, if the values are of counts.
        symbols: Each gene's symbol, where one is known.
        organism: The study's species, if known.
        left_out: How many of the study's rows are too seldom seen in these samples.
    """

    name: str
    measured: pd.DataFrame
    genes: list[str]
    design: Design
    libraries: Libraries | None
    symbols: Mapping[str, str]
    organism: str | None
    left_out: int

    @classmethod
    def of(cls, study: Study, contrast: Contrast, *, by_feature: bool = False) -> "Comparison":
        """Choose a contrast's samples, model them, and keep the rows that enough of them show."""
        design = build_design(study.samples, contrast, study.sheet_name)
        table = study.features if by_feature else study.expression
        assert table is not None
        if absent := [sample for sample in design.samples if sample not in table]:
            cause = f"it has no column for {examples(absent)}"
            raise InputError(study.name, cause, "Give genes as rows and samples as columns")
        values = np.ascontiguousarray(table[list(design.samples)].to_numpy())
        kept = (~np.isnan(values)).sum(axis=1) >= needed(design.replicates)
        if libraries := Libraries.of(table, design.samples):
            kept &= libraries.are_enough(libraries.counts(values), design.replicates)
        if not kept.any():
            cause = f"no gene is seen in enough of the samples {examples(design.samples)}"
            raise InputError(
                study.name, cause, "Exclude the emptiest samples, or correct its scale"
            )
        rows = table.index[kept]
        return cls(
            study.name,
            pd.DataFrame(values[kept], rows.get_level_values(0), design.samples, copy=False),
            rows.get_level_values(-1).tolist(),
            design,
            libraries,
            study.symbols,
            study.summary.get("organism"),
            int((~kept).sum()),
        )

    @cached_property
    def values(self) -> pd.DataFrame:
        """The measured values, with each gap at what the null hypothesis expects."""
        filled = fill(self.measured.to_numpy(), self.design)
        return pd.DataFrame(filled, self.measured.index, self.measured.columns, copy=False)

    @cached_property
    def fit(self) -> GeneFit:
        """Each row's linear model."""
        values, design, libraries = self.measured.to_numpy(), self.design, self.libraries
        if not libraries:
            return fit_genes(values, design)
        values = voom.log_counts(libraries.counts(values), libraries.size, design)
        if (libraries.size != libraries.total).any():
            values = voom.recentre(values, libraries.size, design)
        return fit_genes(
            values, design, voom.precisions(fill(values, design), libraries.size, design)
        )

    @cached_property
    def coordinates(self) -> Floats:
        """Rows by the axes of the rotation space, on the scale of their common prior."""
        axes = rotation_space(self.fit.values, self.design, "auto").axes
        return np.asarray(project(self.fit.values, axes) / self.fit.scale[:, None])

    @cached_property
    def labels(self) -> list[str]:
        """Each row's symbol, or its id if it has none."""
        return [self.symbols.get(gene, gene) for gene in self.measured.index.tolist()]

    def gene_tests(self) -> pd.DataFrame:
        """Return each row's effect and moderated t, in order of significance."""
        ids, p = self.measured.index, self.fit.p_values
        table = pd.DataFrame(
            {
                "gene": ids,
                "symbol": self.labels,
                "effect": self.fit.effect,
                "moderated_t": self.fit.t,
                "p_value": p,
                "q_value": benjamini_hochberg(p),
                "mean": np.nanmean(self.measured.to_numpy(), axis=1),
            }
        )
        return table.sort_values(["p_value", "gene"], ignore_index=True)

    @cached_property
    def qc(self) -> Ledger:
        """What the contrast left out, how it weighed the rest, and any doubts of its samples."""
        qc, is_gap, libraries = Ledger(), self.measured.isna().to_numpy(), self.libraries
        why = (
            "low counts" if libraries else f"seen in under {needed(self.design.replicates)} samples"
        )
        qc.record("genes", "dropped", self.left_out, f"{why}, in this contrast")
        qc.record("genes", "kept", len(is_gap), f"tested, with {self._variance_model}")
        qc.record("values", "kept", is_gap.sum(), "missing, and weighed by the detection limit")
        if libraries:
            unit = "spectra" if libraries.are_spectra else "reads"
            depth = Depth(libraries.total, unit, failed=10, confounded=2)
        else:
            depth = Depth((~is_gap).sum(axis=0), "detected genes", failed=2, confounded=1.2)
        for doubt in check_samples(self.values.to_numpy(), self.design, depth):
            qc.record("samples", "warning", *doubt)
        return qc

    @property
    def _variance_model(self) -> str:
        trend = "a variance trend" if self.fit.has_trend else "one variance prior"
        return "precision weights" if self.libraries else trend

    def describe(self) -> dict[str, Any]:
        """Return the model as it was understood, in plain values."""
        return self.design.describe() | {"variance_model": self._variance_model}

    def check_against(self, collection: Collection, what: str = "pathways") -> None:
        """Refuse pathways of another species, or with other ids."""
        if self.organism and collection.organism and self.organism != collection.organism:
            raise InputError(
                self.name,
                f"its samples are {self.organism}, and the {what} are {collection.organism}",
                f"Use {what} of the study's species",
            )
        measured = {gene for row in self.genes for gene in row.split(";") if gene}
        members = collection.members.genes
        shared = len(measured.intersection(members.tolist()))
        if shared <= _CHANCE_OVERLAP * min(len(measured), len(members)):
            raise InputError(
                self.name,
                f"its ids ({_spread(measured or self.values.index)}) do not overlap the {what}'"
                f" ({_spread(members)}): {shared} are shared",
                "Translate both with a gene table (genes or organism); probes need an annotation",
            )


def _spread(ids: Iterable[str]) -> str:
    """Show ids from all over the alphabet, since the first few are often controls."""
    ordered = sorted(ids)
    return examples(ordered[len(ordered) // 8 :: max(1, len(ordered) // 4)][:4])
