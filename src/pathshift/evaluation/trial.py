"""One study of a benchmark, ready to be tested with its own labels or with others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pathshift.analysis import Analysis, Sampled
from pathshift.base.arrays import Flags, Floats
from pathshift.base.networks import Network
from pathshift.base.qc import Ledger
from pathshift.config import Contrast, StudySettings
from pathshift.config.loading import parse
from pathshift.evaluation.benchmark import Entry
from pathshift.model.collection import Collection
from pathshift.model.raw_study import RawStudy
from pathshift.preparation.finished import prepare_table
from pathshift.preparation.study import prepare_study
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.study.finished import read_finished
from pathshift.readers.study.read import read_study

STATISTICS = {"log_ratio": "DEAP, log ratio", "moderated_t": "DEAP, moderated t"}


@dataclass(frozen=True)
class Trial:
    """A study's contrast, with the pathways to test it on. A signature has no `raw` study."""

    entry: Entry
    analysis: Analysis
    collection: Collection
    raw: RawStudy | None = None

    @classmethod
    def load(
        cls,
        entry: Entry,
        files: Mapping[str, Path],
        genes: GeneTable,
        collection: Collection,
        seed: int,
        networks: Mapping[Network, Collection] | None = None,
    ) -> Trial:
        """Prepare a study or a signature from its files, as the workflow does by default."""
        how: dict[str, Any] = {"seed": seed, "is_brief": True, "networks": networks or {}}
        if "signatures" in files:
            contrast = Contrast(table=files["signatures"], statistic=entry.study)
            read = read_finished(contrast, StudySettings(contrasts={"case": contrast}), genes)
            return cls(entry, Analysis(prepare_table(read), **how), collection)
        contrast = Contrast(column=["group"], case="case", control="control", block=entry.block)
        given = {**files, "scale": entry.scale or "auto", "contrasts": {"case": contrast}}
        settings = parse(StudySettings, given, f"benchmark study {entry.study}")
        raw = read_study(settings, genes)
        study = prepare_study(raw, sheet=settings.samples)
        return cls(entry, Analysis.of(study, contrast, **how), collection, raw)

    def restaged(
        self, cases: Sequence[str], controls: Sequence[str], is_paired: bool, raised: Floats
    ) -> Analysis:
        """Prepare afresh a study of only these samples, with each feature `raised` in the cases.

        If it `is_paired`, each case goes with the control in the same place.
        """
        assert self.raw
        names, values = [*cases, *controls], self.raw.values.astype(float)
        values = values.set_axis(self.raw.specimens, axis=1).loc[:, names]
        own, scale = values[list(cases)], self.raw.scale
        own = own.add(raised, axis=0) if scale == "log2" else own.mul(2**raised, axis=0)
        values[list(cases)] = own.round() if scale == "counts" else own
        groups = ["case"] * len(cases) + ["control"] * len(controls)
        pairs = [f"p{number}" for side in (cases, controls) for number in range(len(side))]
        sheet = pd.DataFrame({"sample": names, "group": groups, "block": pairs})
        raw = replace(self.raw, values=values, specimens=names, samples=sheet, qc=Ledger())
        contrast = self.analysis.sampled.contrast.model_copy(
            update={"block": "block" * is_paired or None}
        )
        return replace(self.analysis, source=Sampled(prepare_study(raw), contrast))

    def relabelled(self, is_case: Flags, seed: int) -> Analysis:
        """Return the analysis that has these of the contrast's samples as its cases."""
        design = self.analysis.comparison().design
        groups = np.where(is_case, "case", "control")
        sheet = pd.DataFrame({"sample": design.samples, "group": groups, "block": design.blocks})
        block = None if design.blocks is None else "block"
        study = replace(self.analysis.sampled.study, samples=sheet.astype(str))
        contrast = self.analysis.sampled.contrast.model_copy(update={"block": block})
        return replace(self.analysis, source=Sampled(study, contrast), seed=seed)
