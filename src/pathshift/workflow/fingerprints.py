"""Rerunning a job whenever its settings, its inputs' content or its code have changed.

Snakemake judges by modification times, and by records that a copied project lacks. So a job leaves
its fingerprint with its results, as a receipt. Its settings reach it in a file, which is dated now
if the receipt differs, and 1970 if it does not.
"""

import json
import os
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from snakemake.io import flag

from pathshift.workflow.checksums import checksums, code_checksum, digest, replace_file
from pathshift.workflow.location import STATE, WORK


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
    """

    products: Sequence[str]
    stage: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    files: Sequence[Path] = ()
    upstream: Sequence[Job] = ()
    decisive: object = None

    @cached_property
    def fingerprint(self) -> str:
        """A checksum of all of that."""
        above = [job.fingerprint for job in self.upstream]
        own = [self.products, self.decisive or self.settings, checksums(self.files)]
        return digest([code_checksum(self.stage), own, above])


def watcher(workflow: Any) -> Callable[[Callable[..., Job]], Callable[[Any], str]]:
    """Return the function that makes a rule's `settings` input from the plan of its jobs."""
    folder = Path(workflow.modifier.path_modifier.replace_prefix(f"{WORK}/receipts"))
    written = set()

    def settings_file(job: Job) -> Path:
        path = STATE / "settings" / f"{digest([folder, job.fingerprint])}.json"
        if path in written or (path.exists() and not workflow.is_main_process):
            return path
        written.add(path)
        receipts = [str(folder / f"{product}.txt") for product in job.products]
        # With the date inside, Snakemake cannot dismiss the file for having its old checksum.
        record = {"fingerprint": job.fingerprint, "receipts": receipts, "date": time.time()}
        replace_file(path, json.dumps({**record, "settings": job.settings}))
        # Snakemake may have listed the folder already, and would take the file to be missing.
        workflow.iocache.exists_local[str(path)] = True
        if all(_holds(Path(receipt), job.fingerprint) for receipt in receipts):
            os.utime(path, (1, 1))
        return path

    def watch(plan: Callable[..., Job]) -> Callable[[Any], str]:
        planned = cache(plan)
        return lambda wildcards: flag(str(settings_file(planned(**wildcards))), "local")

    return watch


def _holds(receipt: Path, fingerprint: str) -> bool:
    return receipt.is_file() and receipt.read_bytes() == fingerprint.encode()
