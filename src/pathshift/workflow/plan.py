"""Which files a config asks for, and what each job reads. No data decides the job graph."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from pathshift.base.errors import InputError
from pathshift.base.networks import FOOTPRINTS, NETWORKS
from pathshift.base.organisms import find_organism
from pathshift.config import Config
from pathshift.config.loading import named_files
from pathshift.config.sources import Source
from pathshift.methods import METHODS
from pathshift.workflow.batches import Batch, batches_of
from pathshift.workflow.checksums import digest
from pathshift.workflow.location import WORK
from pathshift.workflow.resources import megabytes
from pathshift.workflow.sharding import JOB_SECONDS, UNSAMPLED, Sharding, methods_of, share_out
from pathshift.workflow.sheet_sources import sheet_sources

EXAMPLE = {name: f"results/example/{name}.tsv" for name in ("expression", "samples", "edges")}
COLLECTION_FILES = ("edges.tsv", "qc.tsv", "collection.parquet")
STUDY_FILES = (
    *("expression.parquet", "features.parquet", "symbols.parquet"),
    *("samples.tsv", "qc.tsv", "distributions.tsv", "study.json"),
)


class Family(NamedTuple):
    """One family of tests."""

    study: str
    contrast: str
    collection: str

    @property
    def folder(self) -> str:
        """Where its results go."""
        return f"results/studies/{self.study}/{self.contrast}/{self.collection}"


def combined_tables(config: Config, name: str) -> list[tuple[str, str]]:
    """Return each collection and method that all the contrasts of a combination are ranked by."""
    studies = [config.studies[member.split("/")[0]] for member in config.combine[name]]
    return [
        (collection, method)
        for collection in config.pathways
        for method in METHODS
        if METHODS[method].ranks_pathways
        and all(collection in study.pathways and method in methods_of(study) for study in studies)
    ]


def combined_files(config: Config, name: str) -> list[str]:
    """Return what a combination writes, as paths in its folder."""
    tables = combined_tables(config, name)
    return [f"{c}/{file}" for c, method in tables for file in METHODS[method].combined_files]


class Plan:
    """Answers the rules' questions about one validated config."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self._sheets = {name: sheet_sources(study) for name, study in config.studies.items()}
        self.downloads = config.downloads.directory.as_posix()
        for name, study in config.studies.items():
            if unfit := [method for method in study.methods if method not in methods_of(study)]:
                cause = f"{unfit[0]} needs samples, and the study has only finished tables"
                raise InputError(f"config key studies.{name}.methods", cause, "Leave it out")
        for name in config.combine:
            if not combined_tables(config, name):
                cause = "its studies share no collection and method that ranks pathways"
                raise InputError(f"config key combine.{name}", cause, "Test them alike")

    def families(self, method: str | None = None) -> list[Family]:
        """Return the families that a method is to test, or that any is."""
        return [
            Family(name, contrast, collection)
            for name, study in self.config.studies.items()
            for contrast in study.contrasts
            if method is None or method in methods_of(study, contrast)
            for collection in dict.fromkeys(study.pathways)
        ]

    @cached_property
    def batches(self) -> list[Batch]:
        """The jobs that run every test that needs no shards."""
        return [batch for name in self.config.studies for batch in batches_of(self.config, name)]

    def written_by(self, batch: Batch) -> list[str]:
        """Return the files of a batch."""
        return [f"results/studies/{batch.study}/{file}" for file in batch.files(self.config)]

    @property
    def is_small(self) -> bool:
        """Whether all tests, and reading their studies, are no more than one job's work."""
        files = [file for name in self.config.studies for file in self.study_files(name)]
        seconds = sum(batch.work.seconds for batch in self.batches) + megabytes(files) / 5
        is_raw = any(study.raw for study in self.config.studies.values())
        return seconds <= JOB_SECONDS and not is_raw and not any(map(self.sharded, METHODS))

    def made(self) -> list[str]:
        """Return every file from the index of genes to the run's record, each after its inputs."""
        config = self.config
        return [
            *self.gene_index(),
            *(f"results/pathways/{n}/{file}" for n in config.pathways for file in COLLECTION_FILES),
            *self.networks(),
            *(file for study in config.studies for file in self.prepared(study)),
            *(file for batch in self.batches for file in self.written_by(batch)),
            *(file for name in config.combine for file in self.combined(name)),
            *(f"results/summary/{method}.tsv" for method in METHODS),
            "results/provenance.json",
        ]

    def tested_files(self, study: str, name: str, contrasts: Iterable[str]) -> dict[str, list[str]]:
        """Return the results that some contrasts' tests of a collection are computed from."""
        return {
            "study": self.prepared(study),
            "genes": self.table_index(study, contrasts),
            "networks": self.networks(),
            "collection": [f"results/pathways/{name}/collection.parquet"] if name else [],
        }

    def sharded(self, method: str) -> list[str]:
        """Return the families whose test by a method is shared among several jobs."""
        return [
            "/".join(family)
            for family in self.families(method)
            if self.sharding("/".join(family), method).shards > 1
        ]

    def sharding(self, family: str, method: str) -> Sharding:
        """Return how the resamples of `study/contrast/collection` are shared out."""
        study, contrast, collection = family.split("/")
        if self.config.studies[study].contrasts[contrast].table:
            return UNSAMPLED
        return share_out(self.config.studies[study], self.config.pathways[collection], method)

    def tables(self) -> list[str]:
        """Return every table of the run."""
        studies = self.config.studies
        contrasts = [f"results/studies/{s}/{c}" for s in studies for c in studies[s].contrasts]
        return [
            *(f"results/pathways/{name}/edges.tsv" for name in self.config.pathways),
            *(f"results/studies/{name}/samples.tsv" for name in self.sampled),
            *(self.written_by(batch)[0] for batch in self.batches if batch.has_scores),
            *(f"{folder}/genes.tsv" for folder in contrasts),
            *(f"{folder}/{kind.file}" for folder in contrasts for kind in self.config.networks),
            *(f"results/summary/{method}.tsv" for method in METHODS),
            *(file for name in self.config.combine for file in self.combined(name)),
        ]

    @property
    def sampled(self) -> list[str]:
        """The studies that have samples."""
        return [name for name, study in self.config.studies.items() if study.has_samples]

    def prepared(self, study: str) -> list[str]:
        """Return the files of a prepared study, if it has samples."""
        has_samples = self.config.studies[study].has_samples
        return [f"results/studies/{study}/{name}" for name in STUDY_FILES if has_samples]

    def combined(self, name: str) -> list[str]:
        """Return the files of a combination."""
        return [f"results/combined/{name}/{file}" for file in combined_files(self.config, name)]

    def combined_from(self, name: str) -> list[str]:
        """Return the results that a combination reads."""
        members = self.config.combine[name]
        return [file for member in members for file in self.prepared(member.split("/")[0])] + [
            f"results/studies/{member}/{collection}/{method}.tsv"
            for member in members
            for collection, method in combined_tables(self.config, name)
        ]

    def manifests(self) -> list[str]:
        """Return the manifest of every download."""
        manifests = self.gene_manifest()
        for kind in self.config.networks:
            manifests += self.network_manifests(kind.key)
        for name in self.config.pathways:
            manifests += self.database_manifest(name)
        for name in self.config.studies:
            manifests += self.geo_manifest(name)
            manifests += map(self._atlas_manifest, self._sheets[name].accessions)
        return list(dict.fromkeys(manifests))

    def networks(self) -> list[str]:
        """Return the parsed regulons and footprints, as far as the run has any."""
        return [f"{WORK}/{kind.key}/collection.parquet" for kind in self.config.networks]

    def network_files(self, key: str) -> list[Path]:
        """Return the user's own files of a network."""
        return [source.path for source in self.config.networks[NETWORKS[key]] if source.path]

    def network_links(self, key: str) -> list[Path]:
        """Return the user's tables of the pathways that a network speaks for."""
        sources = self.config.footprints if key == FOOTPRINTS.key else []
        return [source.speaks_for for source in sources if source.speaks_for]

    def network_manifests(self, key: str) -> list[str]:
        """Return the manifests of a network's downloads."""
        sources = self.config.networks[NETWORKS[key]]
        return [manifest for source in sources for manifest in self._database_manifest(source)]

    def gene_manifest(self) -> list[str]:
        """Return the manifest of the organism's gene tables, unless there are local ones."""
        if self.config.genes or not self.config.organism:
            return []
        return [f"{self.downloads}/manifests/genes/{self._organism}.json"]

    def gene_index(self) -> list[str]:
        """Return the index of gene ids, if the run has one."""
        return [f"{WORK}/genes.parquet"] if self.config.genes or self.config.organism else []

    def database_manifest(self, name: str) -> list[str]:
        """Return the manifest of a collection, if it is downloaded."""
        return self._database_manifest(self.config.pathways[name])

    def _database_manifest(self, collection: Source) -> list[str]:
        if not collection.database:
            return []
        release = collection.release or "current"
        return [f"{self.downloads}/manifests/{collection.database}/{self._organism}/{release}.json"]

    def geo_manifest(self, name: str) -> list[str]:
        """Return the manifest of a study, if it comes from GEO."""
        study = self.config.studies[name]
        if not study.accession:
            return []
        content = ("raw" if study.raw else "values") + ("" if study.annotation else "+annotation")
        folder = f"{self.downloads}/manifests/geo/{study.accession}"
        return [f"{folder}/{study.platform or 'any'}.{content}.json"]

    def study_files(self, name: str) -> list[Path]:
        """Return the user's own files that make up a study."""
        study = self.config.studies[name]
        named = [study.expression, study.samples, study.annotation, study.layout]
        return [*filter(None, named), *self._sheets[name].files.values()]

    def collection_files(self, name: str) -> list[Path]:
        """Return the user's own file or folder that makes up a collection, if there is one."""
        return list(filter(None, [self.config.pathways[name].path]))

    def contrast_files(self, study: str, contrasts: Iterable[str]) -> list[Path]:
        """Return some contrasts' design matrices, and their finished tables with any annotation."""
        own = self.config.studies[study]
        files = [
            file
            for contrast in map(own.contrasts.__getitem__, contrasts)
            for file in (contrast.design, contrast.table, contrast.table and own.annotation)
        ]
        return list(dict.fromkeys(filter(None, files)))

    def table_index(self, study: str, contrasts: Iterable[str]) -> list[str]:
        """Return the index of gene ids, if one of these contrasts has a table to translate."""
        own = self.config.studies[study].contrasts
        return self.gene_index() if any(own[name].table for name in contrasts) else []

    def inputs(self) -> list[Path]:
        """Return every file and folder of the user's that the run reads."""
        named = [path for _, path in named_files(self.config)]
        listed = [path for name in self.config.studies for path in self.study_files(name)]
        return list(dict.fromkeys([*named, *listed]))

    def matches(self, study: str) -> dict[str, str]:
        """Map each file or accession that holds spectra to the file of its accepted matches."""
        entries = self._sheets[study].spectra
        return {entry: f"{WORK}/{study}/{_slug(entry)}.matches.parquet" for entry in entries}

    def spectra_file(self, study: str, slug: str) -> list[Path]:
        """Return the user's file behind a file of matches, unless that comes from a download."""
        return [file for entry, file in self._sheets[study].files.items() if _slug(entry) == slug]

    def spectra_manifest(self, study: str, slug: str) -> list[str]:
        """Return the manifest behind a file of matches, if that comes from a download."""
        accessions = dict.fromkeys(self._sheets[study].accessions)
        return [self._atlas_manifest(entry) for entry in accessions if _slug(entry) == slug]

    @staticmethod
    def pattern(names: Iterable[str]) -> str:
        """Return the wildcard constraint that admits these names alone."""
        return "|".join(names) or "(?!)"

    def _atlas_manifest(self, accession: str) -> str:
        return f"{self.downloads}/manifests/peptideatlas/PAe{accession[3:]}.json"

    @property
    def _organism(self) -> str:
        organism = find_organism(self.config.organism or "")
        assert organism is not None
        return organism.name


def _slug(entry: str) -> str:
    return f"{re.sub(r'[^A-Za-z0-9]+', '_', Path(entry).name)[:60]}-{digest(entry)[:8]}"
