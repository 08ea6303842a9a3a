"""What every job shares: its order, its log and its error message."""

import atexit
import gc
import os
import sys
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from pathshift.base.errors import InputError
from pathshift.workflow.location import WORK

ERROR_PREFIX = "pathshift error: "

# Looking for cycles among the libraries' objects takes a fifth of a short job. So every script
# imports this module first, and neither a job nor Snakemake searches once more at its exit.
gc.set_threshold(100_000)
atexit.register(gc.freeze)


@dataclass(frozen=True)
class Order:
    """A job's `settings`, and for each of its `parts` the products, fingerprint and extra files."""

    root: Path
    settings: Mapping[str, Any]
    parts: Sequence[tuple[Sequence[str], str, Sequence[str]]]

    def receipts(self) -> dict[Path, str]:
        """Return what each receipt would say of the results as they lie."""
        found: dict[Path, str] = {}
        for products, fingerprint, extras in self.parts:
            text = f"{fingerprint} {sum((self.root / file).exists() for file in extras)}"
            found |= {self.root / WORK / f"receipts/{name}.txt": text for name in products}
        return found

    def is_done(self) -> bool:
        """Say whether the receipts hold."""
        wanted = self.receipts().items()
        return all(path.is_file() and path.read_bytes() == text.encode() for path, text in wanted)


@contextmanager
def short_errors() -> Iterator[None]:
    """Stop on bad input with one line on the terminal, and no traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(f"{ERROR_PREFIX}{error}")


@contextmanager
def job(snakemake: Any) -> Iterator[Mapping[str, Any]]:
    """Yield a job's settings, keep any failure in its log, and leave its receipts if it succeeds.

    BLAS is held to one thread meanwhile.
    """
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the copies of BLAS that are loaded later
    order = snakemake.params.get("order", Order(Path(), {}, ()))
    for receipt in order.receipts():
        receipt.unlink(missing_ok=True)
    with (
        Path(snakemake.log[0]).open("w", encoding="utf-8") as log,
        short_errors(),
        threadpool_limits(1),
    ):
        try:
            yield order.settings
        except InputError as error:
            print(f"{ERROR_PREFIX}{error}", file=log)
            raise
        except Exception:
            traceback.print_exc(file=log)
            raise
    for receipt, text in order.receipts().items():
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.write_text(text)


def repeat_errors(logs: Path, since: float) -> None:
    """Print this run's input errors again, so that they end the output, also from cluster jobs."""
    recent = [log for log in sorted(logs.rglob("*.log")) if log.stat().st_mtime >= since]
    texts = (log.read_text(encoding="utf-8", errors="replace") for log in recent)
    for message in dict.fromkeys(text for text in texts if text.startswith(ERROR_PREFIX)):
        print(f"\n{message}", file=sys.stderr)


def folder(files: Sequence[str]) -> Path:
    """Return the folder that a stage's files share."""
    return Path(files[0]).parent
