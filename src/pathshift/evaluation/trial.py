"""One study of a benchmark, ready to be tested with its own labels or with others."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from pathshift.analysis import Analysis
from pathshift.base.arrays import Flags
from pathshift.config import Contrast, StudySettings
from pathshift.config.loading import parse
from pathshift.evaluation.benchmark import Entry
from pathshift.model.collection import Collection
from pathshift.preparation.study import prepare_study
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.study.read import read_study

STATISTICS = {"log_ratio": "DEAP, log ratio", "moderated_t": "DEAP, moderated t"}


@dataclass(frozen=True)
class Trial:
    """A study's contrast, with the pathways to test it on."""

    entry: Entry
    analysis: Analysis
    collection: Collection

    @classmethod
    def load(
        cls,
        entry: Entry,
        files: Mapping[str, Path],
        genes: GeneTable,
        collection: Collection,
        seed: int,
        regulons: Collection | None = None,
    ) -> "Trial":
        """Prepare a study from its `expression` and `samples`, as the workflow does by default."""
        contrast = Contrast(column=["group"], case="case", control="control", block=entry.block)
        given = {**files, "scale": entry.scale or "auto", "contrasts": {"case": contrast}}
        settings = parse(StudySettings, given, f"benchmark study {entry.study}")
        study = prepare_study(read_study(settings, genes), sheet=settings.samples)
        return cls(
            entry, Analysis(study, contrast, seed, is_brief=True, regulons=regulons), collection
        )

    def relabelled(self, is_case: Flags, seed: int) -> Analysis:
        """Return the analysis that has these of the contrast's samples as its cases."""
        design = self.analysis.comparison().design
        groups = np.where(is_case, "case", "control")
        sheet = pd.DataFrame({"sample": design.samples, "group": groups, "block": design.blocks})
        block = None if design.blocks is None else "block"
        return replace(
            self.analysis,
            study=replace(self.analysis.study, samples=sheet.astype(str)),
            contrast=self.analysis.contrast.model_copy(update={"block": block}),
            seed=seed,
        )
