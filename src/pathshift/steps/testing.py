"""The jobs that test a prepared study: from their files and settings to the analysis, and back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from pathshift.analysis import Analysis
from pathshift.base.networks import NETWORKS, Network
from pathshift.base.processes import forked
from pathshift.base.progress import progress
from pathshift.base.qc import Ledger
from pathshift.config import Config, Contrast, StudySettings
from pathshift.config.fields import MethodSettings
from pathshift.io.files import write_json
from pathshift.io.tables import write_table
from pathshift.methods import METHODS
from pathshift.methods.method import Method, Test
from pathshift.methods.scores import sample_scores
from pathshift.model.changes import FinishedTable, summary_of
from pathshift.model.collection import Collection
from pathshift.model.study import Study
from pathshift.steps.shards import clear_extras


@dataclass(frozen=True)
class StudyJob:
    """A job on one study, with the `inputs` of its rule and the `settings` from `Jobs`."""

    inputs: Any
    settings: Mapping[str, Any]
    threads: int = 1

    @cached_property
    def methods(self) -> dict[str, MethodSettings]:
        """The settings of each method that the job runs."""
        config = Config(**self.settings.get("methods", {}))
        return {name: getattr(config, name) for name in self.settings.get("methods", ())}

    @cached_property
    def study(self) -> Study:
        """The study."""
        features = any(settings.by_feature for settings in self.methods.values())
        return Study.load(Path(self.inputs.study[0]).parent, features=features)

    @cached_property
    def collection(self) -> Collection:
        """The pathways."""
        return _load(Path(self.inputs.collection[0]))

    @cached_property
    def networks(self) -> dict[Network, Collection]:
        """The run's regulons and footprints."""
        return load_networks(self.inputs.networks)

    def analysis(self, contrast: str = "", threads: int = 0) -> Analysis:
        """Return the analysis of a contrast; by default of the job's first."""
        contrasts = self.settings["contrasts"]
        chosen = Contrast(**contrasts[contrast or next(iter(contrasts))])
        seed, threads = self.settings.get("seed", 1), threads or self.threads
        if chosen.table:
            return Analysis(self._finished(chosen), threads=threads, networks=self.networks)
        return Analysis.of(self.study, chosen, seed, threads=threads, networks=self.networks)

    def run_batch(self, folder: Path) -> None:
        """Write a batch's tables in the study's `folder`. Processes take a contrast each."""
        contrasts, collection = list(self.settings["contrasts"]), self.settings["collection"]
        side_by_side = min(self.threads, len(contrasts)) or 1
        # Loaded once, before the processes start.
        _ = self.inputs.study and self.study, collection and self.collection, self.networks
        if self.settings["scores"]:
            scores = sample_scores(self.study, self.collection)
            write_table(scores, folder / f"{collection}.scores.tsv")

        def run(contrast: str) -> FinishedTable | None:
            analysis = self.analysis(contrast, self.threads // side_by_side)
            if contrast in self.settings["genes"]:
                _write_genes(analysis, folder / contrast)
            for name in [method for own, method in self.settings["tests"] if own == contrast]:
                clear_extras(METHODS[name], family := folder / contrast / collection)
                analysis.run(*self._arguments(name)).write(family)
            return analysis.source if isinstance(analysis.source, FinishedTable) else None

        tables = list(progress(forked(run, contrasts, side_by_side), len(contrasts), "Contrasts"))
        if self.settings["describes_study"]:
            finished = {name: own for name, own in zip(contrasts, tables, strict=True) if own}
            write_json(summary_of(finished), folder / "study.json")
            write_table(Ledger().table(), folder / "qc.tsv")

    def prepare(self, method: str) -> Test:
        """Make the job's one test ready for its shards."""
        return self.analysis().prepare(*self._arguments(method))

    def _finished(self, contrast: Contrast) -> FinishedTable:
        # Imported here, since most jobs read no file of the user's.
        from pathshift.preparation.finished import prepare_table
        from pathshift.readers.study.finished import read_finished
        from pathshift.steps.references import load_gene_index

        study = StudySettings(**self.settings["reading"], contrasts={"table": contrast})
        genes, organism = load_gene_index(self.inputs.genes), self.settings["organism"]
        return prepare_table(read_finished(contrast, study, genes, organism=organism))

    def _arguments(self, name: str) -> tuple[Method, Collection, MethodSettings, bool]:
        return METHODS[name], self.collection, self.methods[name], name in self.settings["required"]


_load = cache(Collection.load)
"""The studies of one job share their pathways."""


def load_networks(files: Iterable[str | Path]) -> dict[Network, Collection]:
    """Load parsed networks, each from the folder that is named after its kind."""
    return {NETWORKS[path.parent.name]: _load(path) for path in map(Path, files)}


def _write_genes(analysis: Analysis, folder: Path) -> None:
    """Write a contrast's genes, regulators, footprints, QC and design."""
    write_table(analysis.genes(), folder / "genes.tsv")
    entries = [*analysis.changes().qc.entries]
    for kind, regulators in analysis.activities.items():
        entries += regulators.qc.entries
        write_table(regulators.table, folder / kind.file)
    write_table(Ledger(entries).table(), folder / "qc.tsv")
    changes = analysis.changes()
    write_json(changes.describe() | {"least_shift": changes.least_shift}, folder / "design.json")
