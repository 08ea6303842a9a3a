"""Rerunning a job whenever its settings, its inputs' content or its code have changed.

Snakemake judges by modification times, and by records that a copied project lacks. So a job leaves
its fingerprint with its results, as a receipt. Every job has one more input, which each run dates
anew, and which counts as `ancient` where the receipts hold.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from snakemake.io import ancient, flag

from pathshift.workflow.job import Order
from pathshift.workflow.checksums import checksums, code_checksum, digest
from pathshift.workflow.location import STAMP


@dataclass(frozen=True)
class Job:
    """All that decides one job's results.

    Attributes:
        products: Names for what it makes. Any job that makes the same files uses the same name.
        stage: Which code it runs.
        settings: What its script is told, as JSON can hold it.
        files: The user's files and folders that it reads.
        upstream: The jobs whose results it reads.
        decisive: Stands in for `settings` in the fingerprint, if only a part of them matters.
        extras: The files that it may write beside its rule's output.
        parts: The jobs that it does in their place.
    """

    products: Sequence[str]
    stage: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    files: Sequence[Path] = ()
    upstream: Sequence[Job] = ()
    decisive: object = None
    extras: Sequence[str] = ()
    parts: Sequence[Job] = ()

    @cached_property
    def fingerprint(self) -> str:
        """A checksum of all of that."""
        above = [job.fingerprint for job in self.upstream]
        own = [self.products, self.decisive or self.settings, checksums(self.files)]
        return digest([code_checksum(self.stage), own, above])


class Watcher:
    """Gives a rule its job's `stamp` as an input, and its `order` as a parameter.

    Both take a function from the rule's wildcards to its job. `root` gives the folder of the run.
    """

    def __init__(self, root: Callable[[], Path]) -> None:
        self._root = cache(root)

    def order(self, plan: Callable[..., Job]) -> Callable[[Any], Order]:
        """Return the function that says what a job is to do."""

        def order(wildcards: Any) -> Order:
            job = plan(**wildcards)
            parts = [(own.products, own.fingerprint, own.extras) for own in job.parts or [job]]
            return Order(self._root(), job.settings, parts)

        return order

    def stamp(self, plan: Callable[..., Job]) -> Callable[[Any], Any]:
        """Return the function that makes a job out of date unless its receipts hold."""
        order, path = self.order(plan), flag(str(STAMP), "local")
        return lambda wildcards: (
            ancient(flag(str(STAMP), "local")) if order(wildcards).is_done() else path
        )
