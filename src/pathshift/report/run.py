"""A finished run, read from its results folder: its studies, contrasts and methods."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from pathshift.base.networks import NETWORKS, REGULONS, Network
from pathshift.io.files import read_json
from pathshift.io.tables import read_result
from pathshift.methods import METHODS
from pathshift.model.collection import Collection
from pathshift.report import wording
from pathshift.report.atlas import Atlas
from pathshift.report.section import Section, open_section


@dataclass(frozen=True)
class ContrastResults:
    """One comparison, which `title` and `samples` describe. A finished table has no `samples`."""

    study: str
    name: str
    folder: Path
    title: str
    samples: str
    settings: Mapping[str, Any]
    design: Mapping[str, Any]
    sections: list[Section]

    @property
    def id(self) -> str:
        """Its name within the run."""
        return f"{self.study}/{self.name}"

    @property
    def tested(self) -> list[Section]:
        """The sections of the methods that tested anything."""
        return [section for section in self.sections if section.answer.is_tested]

    @cached_property
    def qc(self) -> pd.DataFrame:
        """The genes that it left out, and any doubt of its samples."""
        return read_result(self.folder / "qc.tsv")

    @cached_property
    def warnings(self) -> list[str]:
        """Its own warnings and its methods'."""
        ledgers = [self.qc, *(section.qc for section in self.sections)]
        return list(dict.fromkeys(warning for qc in ledgers for warning in wording.warnings(qc)))

    @cached_property
    def activities(self) -> dict[Network, pd.DataFrame]:
        """Its footprints and its regulators by rank, as far as the run has any."""
        files = {kind: self.folder / kind.file for kind in NETWORKS.values()}
        return {kind: read_result(file) for kind, file in files.items() if file.exists()}

    @property
    def regulators(self) -> pd.DataFrame:
        """Its transcription factors; none if the run has no regulons."""
        return self.activities.get(REGULONS, pd.DataFrame(columns=["regulator", "activity"]))

    @property
    def has_findings(self) -> bool:
        """Whether any pathway, footprint or regulator stands out."""
        found = [table["stands_out"].any() for table in self.activities.values()]
        return any(
            found + [s.answer.leads for s in self.tested if METHODS[s.method].ranks_pathways]
        )


@dataclass(frozen=True)
class StudyResults:
    """One study: its settings, what `study.json` says of it, and its QC."""

    name: str
    folder: Path
    settings: Mapping[str, Any]
    facts: Mapping[str, Any]
    qc: pd.DataFrame
    contrasts: list[ContrastResults]

    @property
    def has_samples(self) -> bool:
        """Whether it is more than finished tables."""
        return self.facts["scale"] is not None

    @cached_property
    def doubts(self) -> dict[str, list[str]]:
        """The warnings about it, each with the contrasts that raised it, if it is theirs."""
        doubts: dict[str, list[str]] = {warning: [] for warning in wording.warnings(self.qc)}
        for contrast in self.contrasts:
            for warning in contrast.warnings:
                doubts.setdefault(warning, []).append(contrast.name)
        return doubts

    def kept(self, item: str) -> int:
        """Return how many "genes" or "samples" the expression matrix has."""
        return int(self.qc.loc[self.qc["item"] == item, "count"].iloc[-1])


@dataclass(frozen=True)
class Run:
    """Everything that the page shows. `atlases` holds each collection, laid out."""

    folder: Path
    provenance: Mapping[str, Any]
    studies: list[StudyResults]
    atlases: dict[str, Atlas]

    @classmethod
    def read(cls, folder: Path) -> Run:
        """Read a `results` folder, as far as its `provenance.json` says that it goes."""
        provenance = read_json(folder / "provenance.json")
        settings, atlases = provenance["settings"], {}
        studies = [_study(folder / "studies" / name, s) for name, s in settings["studies"].items()]
        files = (study.folder / "symbols.parquet" for study in studies if study.has_samples)
        symbols = dict(pair for file in files for pair in pd.read_parquet(file).to_numpy().tolist())
        for name in settings["pathways"]:
            collection = Collection.load(folder / "pathways" / name / "collection.parquet")
            atlases[name] = Atlas.of(collection.pathways, symbols | collection.symbols)
        return cls(folder, provenance, studies, atlases)

    @property
    def settings(self) -> Any:
        """The config, with every default filled in."""
        return self.provenance["settings"]

    @property
    def contrasts(self) -> list[ContrastResults]:
        """The contrasts of all studies."""
        return [contrast for study in self.studies for contrast in study.contrasts]

    @cached_property
    def combined(self) -> dict[str, dict[Path, pd.DataFrame]]:
        """Each combination's tables, by file."""
        return {
            name: {
                file: read_result(file)
                for collection in self.atlases
                for method in METHODS
                if (file := self.folder / "combined" / name / collection / f"{method}.tsv").exists()
            }
            for name in self.settings["combine"]
        }

    @property
    def unknown_requests(self) -> list[str]:
        """The ids in `figures.also` that no table of results has."""
        tables = [section.rows for contrast in self.contrasts for section in contrast.sections]
        known = {id for table in tables for id in table["pathway"]}
        return [id for id in self.settings["figures"]["also"] if id not in known]

    def table_name(self, collection: str, method: str) -> str:
        """Name a method's results on a collection, which may be tested as graphs and as sets."""
        has_graphs = bool(self.atlases[collection].slots)
        return f"{collection}, as gene sets" if method == "sets" and has_graphs else collection

    def ids(self, collection: str) -> list[str]:
        """Return the ids of a collection's pathways."""
        return list(self.atlases[collection].pathways)


def _study(folder: Path, settings: Mapping[str, Any]) -> StudyResults:
    contrasts = [_contrast(folder / name, settings) for name in settings["contrasts"]]
    facts, qc = read_json(folder / "study.json"), read_result(folder / "qc.tsv")
    return StudyResults(folder.name, folder, settings, facts, qc, contrasts)


def _contrast(folder: Path, study: Mapping[str, Any]) -> ContrastResults:
    settings, design = study["contrasts"][folder.name], read_json(folder / "design.json")
    sections = [
        open_section(name, folder / collection)
        for collection in dict.fromkeys(study["pathways"])
        for name, method in METHODS.items()
        if name in (study["methods"] or METHODS)
        and (not settings["table"] or method.ranks_pathways)
    ]
    words = wording.comparison(settings, design)
    return ContrastResults(
        folder.parent.name, folder.name, folder, *words, settings, design, sections
    )
