"""What decides each job: its settings, the user's files that it reads, and the jobs before it.

Each method here takes the wildcards of its rule.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from pathshift.methods import METHODS
from pathshift.readers.study.contrasts import contrast_needs
from pathshift.workflow.batches import Batch
from pathshift.workflow.checksums import checksums
from pathshift.workflow.fingerprints import Job
from pathshift.workflow.location import WORK
from pathshift.workflow.plan import COLLECTION_FILES, EXAMPLE, Family, Plan, combined_tables
from pathshift.workflow.sharding import required_methods

_ANALYSIS_KEYS = {"covariates", "block", "pathways", "methods", "contrasts", *METHODS}
_TABLE_KEYS = {"expression", "accession", "samples", "gene_column", "annotation", "platform"}


class Jobs:
    """The jobs of one plan."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._config = plan, plan.config
        # Many jobs stand on these, whose fingerprints take a look at every file.
        self.example, self.gene_index = cache(self._example), cache(self._gene_index)
        self.collection, self.study = cache(self._collection), cache(self._study)
        self.network, self.provenance = cache(self._network), cache(self._provenance)

    def matches(self, study: str, entry: str) -> Job:
        """Extracting the accepted spectrum matches of one file or accession."""
        proteomics = self._config.studies[study].proteomics
        files = [*self._plan.spectra_file(study, entry), *filter(None, [proteomics.fasta])]
        settings = proteomics.model_dump(mode="json")
        return self.job([f"matches/{study}/{entry}"], "reading", settings, files)

    def batch(self, batch: Batch) -> Job:
        """Running quick tests from start to end, and scoring the samples."""
        job = self._tests(batch.study, batch.collection, batch.tests, batch.contrasts)
        products = [*job.products, *(f"genes/{batch.study}/{name}" for name in batch.genes)]
        if batch.has_scores:
            products.append(f"scores/{batch.study}/{batch.collection}")
        if batch.describes_study:
            products.append(f"studies/{batch.study}")
        settings = {
            "step": "test_study",
            "folder": f"results/studies/{batch.study}",
            "inputs": self._plan.tested_files(batch.study, batch.collection, batch.contrasts),
            "genes": batch.genes,
            "scores": batch.has_scores,
            "describes_study": batch.describes_study,
        }
        return replace(job, products=products, settings={**job.settings, **settings})

    def combination(self, name: str) -> Job:
        """Combining some contrasts' tables."""
        members, tables = self._config.combine[name], combined_tables(self._config, name)
        tests = [self.test(f"{m}/{own}", method) for m in members for own, method in tables]
        contrasts = {
            f"{study}/{own}": self._config.studies[study].contrasts[own].model_dump(mode="json")
            for study, own in (member.split("/") for member in members)
        }
        settings: dict[str, Any] = {"step": "combine", "folder": f"results/combined/{name}"}
        settings |= {"contrasts": contrasts, "tables": tables}
        return Job([f"combined/{name}"], "analysis", settings, (), tests)

    def test(self, family: str, method: str) -> Job:
        """Gathering one sharded test."""
        study, contrast, collection = family.split("/")
        return self._tests(study, collection, [(contrast, method)], [contrast])

    def step(self, family: str, method: str, shard: str = "", shards: str = "") -> Job:
        """Preparing a sharded test, or drawing one shard of it."""
        test = self.test(family, method)
        return Job(
            [f"steps/{family}/{method}.{shard}-of-{shards}"], "analysis", test.settings, (), [test]
        )

    def summary(self, method: str) -> Job:
        """Stacking one method's tables."""
        families = self._plan.families(method)
        tests = [self.test("/".join(family), method) for family in families]
        settings = {
            "step": "summarise",
            "method": method,
            "fields": Family._fields,
            "families": families,
        }
        return Job([f"summary/{method}"], "analysis", settings, (), tests)

    def report(self) -> Job:
        """Drawing the figures and the page. Every setting reaches it through the run's record."""
        return Job(["report"], "report", {"step": "write_report"}, upstream=[self.provenance()])

    def everything(self, has_report: bool) -> Job:
        """Doing in one job all from the gene tables to the tables, or to the report."""
        config, batches = self._config, self._plan.batches
        first = [self.gene_index()] if self._plan.gene_index() else []
        first += [*map(self.collection, config.pathways), *self.networks()]
        studies = [
            [self.study(name)] * study.has_samples
            + [self.batch(b) for b in batches if b.study == name]
            for name, study in config.studies.items()
        ]
        last = [*map(self.combination, config.combine), *map(self.summary, METHODS)]
        last += [self.provenance(), *[self.report()] * has_report]
        phases = [[first], studies, [last]]
        settings = [[[job.settings for job in chain] for chain in phase] for phase in phases]
        parts = [job for phase in phases for chain in phase for job in chain]
        return Job([], "analysis", {"step": "run_all", "phases": settings}, parts=parts)

    def networks(self) -> list[Job]:
        """Reading each network of the run."""
        return [self.network(kind.key) for kind in self._config.networks]

    def job(
        self,
        products: Sequence[str],
        stage: str,
        settings: dict[str, Any],
        files: Sequence[Path] = (),
        upstream: Sequence[Job] = (),
        decisive: object = None,
    ) -> Job:
        """Make a job. The example's files may not exist yet, so the job that makes them counts."""
        own = [file for file in files if file.as_posix() not in EXAMPLE.values()]
        example = [self.example()] if len(own) < len(files) else []
        return Job(products, stage, settings, own, [*upstream, *example], decisive)

    def _example(self) -> Job:
        return Job(["example"], "example")

    def _gene_index(self) -> Job:
        files, downloads = self._config.genes, self._plan.gene_manifest()
        return self._reference("genes", WORK, ["genes.parquet"], files, downloads)

    def _collection(self, collection: str) -> Job:
        files, downloads = (
            self._plan.collection_files(collection),
            self._plan.database_manifest(collection),
        )
        return self._reference(
            "pathways", f"results/pathways/{collection}", COLLECTION_FILES, files, downloads
        )

    def _network(self, network: str) -> Job:
        plan, folder = self._plan, f"{WORK}/{network}"
        sources = (
            plan.network_files(network),
            plan.network_manifests(network),
            plan.network_links(network),
        )
        return self._reference(network, folder, ["collection.parquet"], *sources)

    def _reference(
        self,
        kind: str,
        folder: str,
        outputs: Sequence[str],
        files: Sequence[Path],
        downloads: list[str],
        links: Sequence[Path] = (),
    ) -> Job:
        index = [] if kind == "genes" else self._plan.gene_index()
        settings = {
            **{"step": "read_reference", "kind": kind, "folder": folder, "outputs": outputs},
            **{"files": files, "links": links, "downloads": downloads, "genes": index},
            "organism": self._config.organism,
        }
        above = [self.gene_index()] if index else []
        return self.job(
            [f"{kind}/{Path(folder).name}"], "reading", settings, [*files, *links], above
        )

    def _study(self, study: str) -> Job:
        own, plan = self._config.studies[study], self._plan
        settings = {
            **{"step": "prepare_study", "folder": f"results/studies/{study}"},
            **{"organism": self._config.organism, "genes": plan.gene_index()},
            **{"matches": plan.matches(study), "downloads": plan.geo_manifest(study)},
        }
        reading = own.model_dump(mode="json", exclude=_ANALYSIS_KEYS)
        return self.job(
            [f"studies/{study}"],
            "reading",
            {**settings, "study": own.model_dump(mode="json")},
            [*plan.study_files(study), *filter(None, [own.proteomics.fasta])],
            [self.gene_index()],
            decisive=[settings, reading, contrast_needs(own)],
        )

    def _tests(
        self, study: str, collection: str, tests: Sequence[tuple[str, str]], contrasts: list[str]
    ) -> Job:
        """Modelling some contrasts, and testing a collection by pairs of one and a method."""
        own = self._config.studies[study]
        settings: dict[str, Any] = {
            "collection": collection,
            "tests": tests,
            "methods": {
                method: getattr(own, method).model_dump(mode="json", exclude={"shards"})
                for _, method in tests
            },
            "required": required_methods(own),
            "seed": self._config.seed,
            "contrasts": {name: own.contrasts[name].model_dump(mode="json") for name in contrasts},
        }
        if any(own.contrasts[name].table for name in contrasts):
            reading = own.model_dump(mode="json", include=_TABLE_KEYS)
            settings |= {"reading": reading, "organism": self._config.organism}
        above = [
            self.study(study),
            *([self.collection(collection)] if collection else []),
            *self.networks(),
        ]
        products = [f"tests/{study}/{contrast}/{collection}/{method}" for contrast, method in tests]
        files = self._plan.contrast_files(study, contrasts)
        extras = [
            f"{Family(study, contrast, collection).folder}/{file}"
            for contrast, method in tests
            for file in METHODS[method].extras
        ]
        return replace(self.job(products, "analysis", settings, files, above), extras=extras)

    def _provenance(self) -> Job:
        """Recording the run, with the checksums that its other jobs were planned by."""
        inputs = self.job([], "analysis", {}, self._plan.inputs())
        settings = {
            "config": self._config.model_dump(mode="json"),
            "inputs": checksums(inputs.files),
            **{"step": "record_provenance", "files": self._plan.inputs()},
            "downloads": self._plan.manifests(),
        }
        upstream = [self.gene_index(), *inputs.upstream]
        return Job(["provenance"], "analysis", settings, (), upstream)
