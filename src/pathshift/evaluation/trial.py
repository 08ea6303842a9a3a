"""One study of a benchmark, ready to be tested with its own labels or with others."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pathshift.base.arrays import Flags
from pathshift.config import Contrast, DeapSettings, StudySettings
from pathshift.evaluation.benchmark import Entry
from pathshift.methods.deap.circuit import Unfolded
from pathshift.methods.deap.results import gather
from pathshift.methods.deap.rotate import resample
from pathshift.model.collection import Collection
from pathshift.model.comparison import Comparison
from pathshift.preparation.study import prepare_study
from pathshift.readers.study.read import read_study
from pathshift.stats.design.build import build_design
from pathshift.workflow.inputs import gene_table
from pathshift.workflow.job import load

STATISTICS = {"log_ratio": "DEAP, log ratio", "moderated_t": "DEAP, moderated t"}


@dataclass(frozen=True)
class Trial:
    """A study's values and labels, with the pathways to test it on."""

    entry: Entry
    comparison: Comparison
    collection: Collection
    unfolded: Unfolded

    def deap(self, settings: DeapSettings, seed: int) -> pd.DataFrame:
        """Return the `deap.tsv` that the workflow would write."""
        test = self.comparison.prepare_deap(
            self.collection, self.unfolded, settings, seed=seed, required=True, describe_nodes=False
        )
        return gather(test, [resample(test, range(test.blocks))]).pathways

    def relabelled(self, is_case: Flags) -> "Trial":
        """Return the study with these samples as its cases."""
        design = self.comparison.design
        groups = np.where(is_case, "case", "control")
        sheet = pd.DataFrame({"sample": design.samples, "group": groups, "block": design.blocks})
        design = build_design(
            sheet.astype(str), _contrast("" if design.blocks is None else "block")
        )
        return replace(self, comparison=replace(self.comparison, design=design))


def load_trial(files: Mapping[str, Any], entry: Entry) -> Trial:
    """Prepare a study as the workflow does by default, from the files that its job is given."""
    contrast = _contrast(entry.block)
    settings = StudySettings(
        expression=files["expression"], samples=files["samples"], contrasts={"disease": contrast}
    )
    study = prepare_study(read_study(settings, gene_table(files["genes"])))
    design = build_design(study.samples, contrast, files["samples"])
    values = study.expression[list(design.samples)]
    comparison = Comparison(f"study {entry.study}", values, values.index.tolist(), design)
    collection = Collection.load(Path(files["collection"]))
    return Trial(entry, comparison, collection, load(files["unfolded"]))


def _contrast(block: str) -> Contrast:
    return Contrast(column=["group"], case="case", control="control", block=block)
