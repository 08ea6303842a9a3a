"""Which of a study's quick tests share a job. Each job spends over a second on its imports."""

from collections.abc import Iterator
from typing import NamedTuple

from pathshift.config import CollectionSettings, Config, StudySettings
from pathshift.methods import METHODS
from pathshift.workflow.sharding import JOB_SECONDS, UNSAMPLED, Sharding, methods_of, share_out

Tests = list[tuple[str, str]]


class Batch(NamedTuple):
    """One job on a prepared study.

    Attributes:
        study: The study's name.
        collection: The pathways' name, which is empty if the study has none.
        number: Counts that collection's batches, from 1.
        tests: Pairs of a contrast and a method.
        work: How long those take.
        genes: The contrasts whose genes and regulators it tests too.
        has_scores: Whether it scores the samples.
        describes_study: Whether it writes `study.json`, for want of samples to prepare.
    """

    study: str
    collection: str
    number: int
    tests: Tests
    work: Sharding
    genes: list[str]
    has_scores: bool
    describes_study: bool

    @property
    def name(self) -> str:
        """The name of its rule and of its log."""
        return ".".join(filter(None, [self.study, self.collection, str(self.number)]))

    @property
    def contrasts(self) -> list[str]:
        """The contrasts that it models."""
        return list(dict.fromkeys([*self.genes, *dict(self.tests)]))

    def files(self, config: Config) -> list[str]:
        """Return what it writes, as paths in the study's folder."""
        of_genes = ["genes.tsv", "qc.tsv", "design.json", *(kind.file for kind in config.networks)]
        return [
            *([f"{self.collection}.scores.tsv"] if self.has_scores else []),
            *(["study.json", "qc.tsv"] if self.describes_study else []),
            *(f"{contrast}/{file}" for contrast in self.genes for file in of_genes),
            *(f"{c}/{self.collection}/{file}" for c, m in self.tests for file in METHODS[m].always),
        ]


def batches_of(config: Config, name: str) -> Iterator[Batch]:
    """Yield a study's batches.

    A contrast's genes are tested by the first batch that models it anyway, or else by the very
    first. That one takes all the contrasts of a study without samples, which it has to describe.
    """
    study = config.studies[name]
    groups = [
        (collection, number, tests, work)
        for collection in dict.fromkeys(study.pathways)
        for number, (tests, work) in enumerate(_grouped(study, config.pathways[collection]), 1)
    ]
    if not groups and study.contrasts:
        groups = [("", 1, [], UNSAMPLED)]
    owners: dict[str, int] = {}
    for index, (_, _, tests, _) in enumerate(groups if study.has_samples else []):
        for contrast, _ in tests:
            owners.setdefault(contrast, index)
    for index, (collection, number, tests, work) in enumerate(groups):
        genes = [contrast for contrast in study.contrasts if owners.get(contrast, 0) == index]
        has_scores = study.has_samples and number == 1 and bool(collection)
        describes_study = not study.has_samples and index == 0
        yield Batch(name, collection, number, tests, work, genes, has_scores, describes_study)


def _grouped(
    study: StudySettings, collection: CollectionSettings
) -> Iterator[tuple[Tests, Sharding]]:
    """Group the contrasts and methods that need no shards into jobs of a few minutes.

    A study with samples has at least one, since the first also scores the samples.
    """
    shares = {method: share_out(study, collection, method) for method in methods_of(study)}
    tests: Tests = []
    seconds = 0.0
    for contrast, own in study.contrasts.items():
        for method in methods_of(study, contrast):
            share = UNSAMPLED if own.table else shares[method]
            if share.shards > 1:
                continue
            if tests and seconds + share.seconds > JOB_SECONDS:
                yield tests, Sharding(1, seconds)
                tests, seconds = [], 0
            tests.append((contrast, method))
            seconds += share.seconds
    if tests or study.has_samples:
        yield tests, Sharding(1, seconds)
