"""The steps of `sets`. Its rotation test is exact, so the first step is the whole of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from pathshift.base.errors import examples
from pathshift.base.networks import REGULONS, SET_CORRELATION
from pathshift.base.qc import Ledger
from pathshift.config import SetsSettings
from pathshift.io.tables import write_table
from pathshift.methods.enrichment import tested_sets
from pathshift.methods.findings import in_brief, with_findings
from pathshift.methods.method import Task
from pathshift.methods.sets import COLUMNS
from pathshift.stats.competitive import standardised

HAS_EDGES = "the collection has edges; name sets under methods to test its pathways as sets too"


@dataclass(frozen=True, repr=False)
class SetsResult:
    """The results of one family of tests. `pathways` is `sets.tsv`, and `qc` what was left out."""

    pathways: pd.DataFrame
    qc: pd.DataFrame
    blocks = 0

    def __repr__(self) -> str:
        return f"<SetsResult: {in_brief(self.pathways)}>"

    def write(self, folder: Path) -> None:
        """Write the files that `SETS` names."""
        write_table(self.pathways, folder / "sets.tsv")
        write_table(self.qc, folder / "sets_qc.tsv")


def obstacle(task: Task[SetsSettings]) -> None:
    """Every design and every collection will do."""


def prepare(task: Task[SetsSettings]) -> SetsResult:
    """Score and test the sets."""
    pathways, changes, qc = task.collection.pathways, task.changes, Ledger()
    if not task.is_required and any(pathway.edges for pathway in pathways):
        qc.record("pathways", "skipped", len(pathways), HAS_EDGES)
        return SetsResult(pd.DataFrame(columns=COLUMNS), qc.table())
    weights = task.collection.members.on(changes.genes)
    sizes, least = np.diff(weights.indptr), task.settings.min_genes
    about = pd.DataFrame([(p.id, p.name) for p in pathways], columns=["pathway", "name"])
    small = about["pathway"][sizes < least]
    qc.record("pathways", "kept", len(about) - len(small), "tested")
    qc.record("pathways", "dropped", len(small), f"under {least} measured genes: {examples(small)}")

    about = about.assign(n_genes=sizes)[sizes >= least].reset_index(drop=True)
    weights = weights[np.flatnonzero(sizes >= least)]
    scores, factors = standardised(weights, changes.t), task.activities.get(REGULONS)
    table, _, signals = tested_sets(changes, weights, scores, SET_CORRELATION)
    about["regulators"] = factors.explaining(signals) if factors else ""
    table = with_findings(table.join(about), signals)
    return SetsResult(table[list(COLUMNS)].reset_index(drop=True), qc.table())


def resample(test: SetsResult, blocks: range, threads: int) -> None:
    """There is nothing to draw."""


def gather(test: SetsResult, tallies: Iterable[None]) -> SetsResult:
    """Return the result, which is complete already."""
    return test
