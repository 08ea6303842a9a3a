"""A finished run, read from its results folder: its studies, contrasts and families."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from pathshift.io.files import read_json
from pathshift.io.tables import read_result
from pathshift.methods import METHODS
from pathshift.report import FDR, wording
from pathshift.report.section import Section, open_section


@dataclass(frozen=True)
class Family:
    """One contrast on one collection, with a section for each method that was asked for."""

    collection: str
    folder: Path
    sections: dict[str, Section]


@dataclass(frozen=True)
class ContrastResults:
    """One comparison: `title` and `samples` describe it, and `effects` is by gene symbol."""

    name: str
    title: str
    samples: str
    tested_genes: int
    changed_genes: int
    variance_model: str
    qc: pd.DataFrame
    effects: dict[str, float]
    families: list[Family]


@dataclass(frozen=True)
class StudyResults:
    """One study: its settings, what `study.json` says of it, and its QC."""

    name: str
    folder: Path
    settings: Mapping[str, Any]
    facts: Mapping[str, Any]
    qc: pd.DataFrame
    contrasts: list[ContrastResults]

    def kept(self, item: str) -> int:
        """Return how many "genes" or "samples" the expression matrix has."""
        return int(self.qc.loc[self.qc["item"] == item, "count"].iloc[-1])


@dataclass(frozen=True)
class Run:
    """Everything that the page shows. `collections` holds each collection's QC."""

    folder: Path
    provenance: Mapping[str, Any]
    studies: list[StudyResults]
    collections: dict[str, pd.DataFrame]

    @classmethod
    def read(cls, folder: Path) -> "Run":
        """Read a `results` folder, as far as its `provenance.json` says that it goes."""
        provenance = read_json(folder / "provenance.json")
        settings = provenance["settings"]
        return cls(
            folder,
            provenance,
            [_study(folder / "studies" / name, s) for name, s in settings["studies"].items()],
            {n: read_result(folder / "pathways" / n / "qc.tsv") for n in settings["pathways"]},
        )

    @property
    def families(self) -> list[Family]:
        """Every family of tests."""
        return [f for study in self.studies for c in study.contrasts for f in c.families]

    @property
    def unknown_requests(self) -> list[str]:
        """The ids in `figures.also` that no table of results has."""
        sections = [section for family in self.families for section in family.sections.values()]
        known = {id for section in sections for id in section.rows["pathway"]}
        return [id for id in self.provenance["settings"]["figures"]["also"] if id not in known]


def _study(folder: Path, settings: Mapping[str, Any]) -> StudyResults:
    contrasts = [_contrast(folder / name, settings) for name in settings["contrasts"]]
    facts, qc = read_json(folder / "study.json"), read_result(folder / "qc.tsv")
    return StudyResults(folder.name, folder, settings, facts, qc, contrasts)


def _contrast(folder: Path, study: Mapping[str, Any]) -> ContrastResults:
    design, genes = read_json(folder / "design.json"), read_result(folder / "genes.tsv")
    return ContrastResults(
        folder.name,
        *wording.comparison(study["contrasts"][folder.name], design),
        tested_genes=len(genes),
        variance_model=design["variance_model"],
        qc=read_result(folder / "qc.tsv"),
        changed_genes=int((genes["q_value"] <= FDR).sum()),
        effects=dict(genes[["symbol", "effect"]].to_numpy()),
        families=[_family(folder / n, study["methods"]) for n in dict.fromkeys(study["pathways"])],
    )


def _family(folder: Path, named: list[str]) -> Family:
    methods = [method for method in METHODS if method in (named or METHODS)]
    return Family(folder.name, folder, {name: open_section(name, folder) for name in methods})
