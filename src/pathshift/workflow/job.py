"""What every job shares: its log, its error message, and the objects it hands to the next job."""

import os
import pickle
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from pathshift.base.errors import InputError

ERROR_PREFIX = "pathshift error: "


@contextmanager
def short_errors() -> Iterator[None]:
    """Stop on bad input with one line on the terminal, and no traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(f"{ERROR_PREFIX}{error}")


@contextmanager
def job(log: str) -> Iterator[None]:
    """Run a job's work with BLAS on one thread, and keep any failure in its log."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the copies of BLAS that are loaded later
    with Path(log).open("w", encoding="utf-8") as file, short_errors(), threadpool_limits(1):
        try:
            yield
        except InputError as error:
            print(f"{ERROR_PREFIX}{error}", file=file)
            raise
        except Exception:
            traceback.print_exc(file=file)
            raise


def repeat_errors(logs: Path, since: float) -> None:
    """Print this run's input errors again, so that they end the output, also from cluster jobs."""
    recent = [log for log in sorted(logs.rglob("*.log")) if log.stat().st_mtime >= since]
    texts = (log.read_text(encoding="utf-8", errors="replace") for log in recent)
    for message in dict.fromkeys(text for text in texts if text.startswith(ERROR_PREFIX)):
        print(f"\n{message}", file=sys.stderr)


def folder(files: Sequence[str]) -> Path:
    """Return the folder that a stage's files share."""
    return Path(files[0]).parent


def save(value: object, path: str) -> None:
    """Leave an object for a later job of the same run."""
    with Path(path).open("wb") as file:
        pickle.dump(value, file, pickle.HIGHEST_PROTOCOL)


def load(path: str) -> Any:
    """Pick up what an earlier job saved."""
    with Path(path).open("rb") as file:
        return pickle.load(file)
