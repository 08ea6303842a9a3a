"""Progress of long steps, on the terminal or in a cluster job's log."""

import sys
from collections.abc import Iterable

from tqdm import tqdm


def progress[Item](items: Iterable[Item], total: int, label: str) -> Iterable[Item]:
    """Pass `items` through, and show how many are done once that has taken five seconds."""
    interval = 1 if sys.stderr.isatty() else 15
    return tqdm(items, desc=label, total=total, delay=5, mininterval=interval, maxinterval=60)
