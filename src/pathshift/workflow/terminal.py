"""A quiet terminal: progress, errors and the digest. Snakemake's log file keeps all the rest."""

import logging
import sys
import time
from collections.abc import Iterable
from typing import Any

_ROUTINE = {"workflow_started", "run_info", "resources_info"}
_PROGRESS_LINES, _PROGRESS_SECONDS = 10, 60


class Terminal(logging.Filter):
    """Hides Snakemake's records of jobs, but not in a dry run, under `--verbose` or in a module."""

    def __init__(self, workflow: Any, logger: logging.Logger) -> None:
        super().__init__()
        self._workflow, self._is_running, self._step, self._shown_at = workflow, False, 0, 0.0
        if workflow.modifier.is_main_snakefile() and not workflow.output_settings.verbose:
            for handler in logger.handlers:
                if not isinstance(handler, logging.FileHandler):
                    handler.addFilter(self)

    def start(self) -> None:
        """Note that the jobs are about to run."""
        self._is_running, self._shown_at = True, time.monotonic()

    def finish(self, *parts: Iterable[str]) -> None:
        """Print the last lines, without any control characters that users' names hold."""
        for line in ("", *(line for part in parts for line in part)):
            print("".join(filter(str.isprintable, line)), file=sys.stderr)

    def filter(self, record: logging.LogRecord) -> bool:
        """Let through warnings, errors, and a few lines of progress."""
        event, text = getattr(record, "event", None), record.getMessage()
        if record.levelno > logging.INFO or self._workflow.dryrun or text.startswith("Nothing to"):
            return True
        if event != "progress":
            return not (self._is_running or event in _ROUTINE)
        step, now = (
            _PROGRESS_LINES * vars(record)["done"] // vars(record)["total"],
            time.monotonic(),
        )
        if step == self._step and now - self._shown_at < _PROGRESS_SECONDS:
            return False
        self._step, self._shown_at = step, now
        return True
