"""One contrast of one study: the values and the model that every method tests."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from pathshift.base.arrays import Floats
from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger
from pathshift.config import Contrast
from pathshift.model.changes import Changes, FinishedTable
from pathshift.model.libraries import DEEP, Libraries, needed
from pathshift.model.study import PLEX, Study
from pathshift.stats import voom
from pathshift.stats.design.build import build_design
from pathshift.stats.design.model import Design
from pathshift.stats.genewise import GeneFit, fill, fit_genes, project
from pathshift.stats.rotation_space import Space, mean_square, rotation_space
from pathshift.stats.sample_checks import Depth, check_samples
from pathshift.stats.set_correlation import GeneStatistics


@dataclass(frozen=True, repr=False)
class Comparison(Changes):
    """The genes that a contrast can test, with its model.

    `measured` is genes or features by the design's samples, on a log2 scale, NaN where missing.

    Attributes:
        study: The study that they are from.
        design: The contrast's model.
        libraries: Those of its samples, if the values are of counts.
        left_out: How many of the study's rows are too seldom seen in these samples.
    """

    study: Study
    design: Design
    libraries: Libraries | None
    left_out: int

    @classmethod
    def of(cls, study: Study, contrast: Contrast, *, by_feature: bool = False) -> Comparison:
        """Choose a contrast's samples, model them, and keep the rows that enough of them show."""
        design = build_design(study.samples, contrast, study.sheet_name)
        if PLEX in study.samples and not (contrast.design or contrast.ratios):
            plexes = study.samples.set_index("sample")[PLEX][list(design.samples)]
            if plexes.nunique() > 1:
                covariates = [*(contrast.covariates or ()), f"factor({PLEX})"]
                contrast = contrast.model_copy(update={"covariates": covariates})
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
            study.symbols,
            study.summary.get("organism"),
            study,
            design,
            libraries,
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
    def space(self) -> Space:
        """The space in which sets are tested."""
        return rotation_space(self.fit.values, self.design, "auto")

    @cached_property
    def coordinates(self) -> Floats:
        """Rows by the axes of that space, on the scale of their common prior."""
        return np.asarray(project(self.fit.values, self.space.axes) / self.fit.scale[:, None])

    @cached_property
    def statistics(self) -> GeneStatistics:
        """The moderated t, with the residuals that show the genes' correlation."""
        fit, groups = self.fit, self.space.groups
        residuals = self.coordinates[:, 1:] * (fit.scale / fit.error)[:, None]
        df = float(np.median(fit.df))
        noise = float(mean_square(residuals, groups)[0].mean()) * df / max(df - 2, 1)
        return GeneStatistics(fit.t, noise, fit.error, residuals, groups)

    def silent(self, genome: Iterable[str]) -> frozenset[str]:
        """Return the genes that have hardly any reads in deep libraries."""
        libraries = self.libraries
        if not libraries or libraries.are_spectra or np.median(libraries.total) < DEEP:
            return frozenset()
        listed = [*libraries.uncounted, *self.study.expression.index.tolist()]
        return frozenset(listed).difference(self.genes)

    @property
    def effect(self) -> Floats:
        """The contrast's estimate for each row."""
        return self.fit.effect

    @property
    def t(self) -> Floats:
        """Each row's moderated t."""
        return self.fit.t

    def as_table(self) -> FinishedTable:
        """Return what a finished table of these effects and t would hold."""
        columns = {"effect": self.effect, "t": self.t, "mean": np.nan}
        measured = pd.DataFrame(columns, self.measured.index)
        about = self.genes, self.symbols, self.organism
        return FinishedTable(self.name, measured, *about, "", Ledger(), True, None)

    def gene_tests(self) -> pd.DataFrame:
        """Return each row's effect and moderated t, in order of significance."""
        table = self._gene_table(self.fit.p_values, np.nanmean(self.measured.to_numpy(), axis=1))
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
