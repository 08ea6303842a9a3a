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
from pathshift.workflow.plan import EXAMPLE, Family, Plan, combined_tables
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
            "genes": batch.genes,
            "scores": batch.has_scores,
            "describes_study": batch.describes_study,
            "depth": batch.files(self._config)[0].count("/"),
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
        settings = {"contrasts": contrasts, "tables": tables}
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
        settings = {"fields": Family._fields, "families": families}
        return Job([f"summary/{method}"], "analysis", settings, (), tests)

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
        downloads = {"downloads": self._plan.gene_manifest()}
        return self.job(["gene_index"], "reading", downloads, self._config.genes)

    def _collection(self, collection: str) -> Job:
        downloads = self._plan.database_manifest(collection)
        settings = {"organism": self._config.organism, "downloads": downloads}
        files = self._plan.collection_files(collection)
        return self.job([f"pathways/{collection}"], "reading", settings, files, [self.gene_index()])

    def _network(self, network: str) -> Job:
        plan = self._plan
        settings = {"organism": self._config.organism, "downloads": plan.network_manifests(network)}
        files = [*plan.network_files(network), *plan.network_links(network)]
        return self.job([network], "reading", settings, files, [self.gene_index()])

    def _study(self, study: str) -> Job:
        own = self._config.studies[study]
        settings = {"organism": self._config.organism, "entries": list(self._plan.matches(study))}
        reading = own.model_dump(mode="json", exclude=_ANALYSIS_KEYS)
        return self.job(
            [f"studies/{study}"],
            "reading",
            {**settings, "study": own.model_dump(mode="json")},
            [*self._plan.study_files(study), *filter(None, [own.proteomics.fasta])],
            [self.gene_index()],
            decisive=[settings, reading, contrast_needs(own), self._plan.geo_manifest(study)],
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
        return self.job(products, "analysis", settings, files, above)

    def _provenance(self) -> Job:
        """Recording the run, with the checksums that its other jobs were planned by."""
        inputs = self.job([], "analysis", {}, self._plan.inputs())
        settings = {
            "config": self._config.model_dump(mode="json"),
            "inputs": checksums(inputs.files),
        }
        upstream = [self.gene_index(), *inputs.upstream]
        return Job(["provenance"], "analysis", settings, (), upstream)
