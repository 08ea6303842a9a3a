"""The jobs that test a prepared study: from their files and settings to the analysis, and back."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pathshift.analysis import Analysis
from pathshift.base.progress import progress
from pathshift.config import Config, Contrast
from pathshift.config.fields import MethodSettings
from pathshift.io.files import write_json
from pathshift.io.tables import write_table
from pathshift.methods import METHODS
from pathshift.methods.method import Method, Test
from pathshift.model.collection import Collection
from pathshift.model.study import Study
from pathshift.stats.resampling import spread


@dataclass(frozen=True)
class StudyJob:
    """A job on one study, with the `inputs` of its rule and the `settings` from `Jobs`."""

    inputs: Any
    settings: Mapping[str, Any]
    threads: int = 1

    @cached_property
    def folder(self) -> Path:
        """The study's results."""
        return Path(self.inputs.study[0]).parent

    @cached_property
    def methods(self) -> dict[str, MethodSettings]:
        """The settings of each method that the job runs."""
        config = Config(**self.settings.get("methods", {}))
        return {name: getattr(config, name) for name in self.settings.get("methods", ())}

    @cached_property
    def study(self) -> Study:
        """The study."""
        return Study.load(self.folder, features=any(s.by_feature for s in self.methods.values()))

    @cached_property
    def collection(self) -> Collection:
        """The pathways."""
        return Collection.load(Path(self.inputs.collection))

    @cached_property
    def regulons(self) -> Collection | None:
        """The run's regulons, if it has any."""
        return next((Collection.load(Path(path)) for path in self.inputs.regulons), None)

    def analysis(self, contrast: str = "", threads: int = 0) -> Analysis:
        """Return the analysis of a contrast; by default of the job's first."""
        contrasts = self.settings["contrasts"]
        chosen = Contrast(**contrasts[contrast or next(iter(contrasts))])
        seed, threads = self.settings.get("seed", 1), threads or self.threads
        return Analysis(self.study, chosen, seed, threads, regulons=self.regulons)

    def test_genes(self) -> None:
        """Write each contrast's genes, regulators, QC and design."""
        for contrast in self.settings["contrasts"]:
            analysis = self.analysis(contrast)
            write_table(analysis.genes(), self.folder / contrast / "genes.tsv")
            write_table(analysis.comparison().qc.table(), self.folder / contrast / "qc.tsv")
            if analysis.regulators:
                write_table(analysis.regulators.table, self.folder / contrast / "regulators.tsv")
            write_json(analysis.comparison().describe(), self.folder / contrast / "design.json")

    def test_pathways(self) -> None:
        """Run the job's tests, and write their tables. Threads take a contrast each if they can."""
        contrasts = list(self.settings["contrasts"])
        side_by_side = min(self.threads, len(contrasts))
        _ = self.study, self.collection, self.regulons  # loaded once, before the threads start

        def run(contrast: str) -> None:
            analysis = self.analysis(contrast, self.threads // side_by_side)
            for name in [method for own, method in self.settings["tests"] if own == contrast]:
                result = analysis.run(*self._arguments(name))
                result.write(self.folder / contrast / self.settings["collection"])

        list(progress(spread(run, contrasts, side_by_side), len(contrasts), "Contrasts"))

    def prepare(self, method: str) -> Test:
        """Make the job's one test ready for its shards."""
        return self.analysis().prepare(*self._arguments(method))

    def _arguments(self, name: str) -> tuple[Method, Collection, MethodSettings, bool]:
        return METHODS[name], self.collection, self.methods[name], name in self.settings["required"]
