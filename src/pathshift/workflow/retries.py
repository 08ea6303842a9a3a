"""Not retrying a job that no retry can mend."""

from collections.abc import Callable
from logging import LogRecord
from pathlib import Path
from typing import Any

from pathshift.workflow.job import ERROR_PREFIX


def give_up_on_bad_input(workflow: Any) -> Callable[[LogRecord], bool]:
    """Return a filter for Snakemake's log that uses up the retries of a job that refused its input.

    Other jobs of the same rule keep theirs.
    """

    def watch(record: LogRecord) -> bool:
        if getattr(record, "event", None) == "job_error":
            failure = vars(record)
            if any(_reports_bad_input(Path(log)) for log in failure["log"]):
                for job in workflow.dag.jobs:
                    if job.jobid == failure["jobid"]:
                        job.attempt = job.restart_times + 1
        return True

    return watch


def _reports_bad_input(log: Path) -> bool:
    return log.is_file() and log.read_bytes().startswith(ERROR_PREFIX.encode())
