"""Sharing out work that holds Python's lock, among processes that inherit all that is loaded."""

import multiprocessing
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any

_work: list[Callable[[Any], Any]] = []


def forked[Item, Result](
    work: Callable[[Item], Result], items: Sequence[Item], processes: int
) -> Iterator[Result]:
    """Yield `work(item)` in order. Only the items and the results have to be picklable."""
    if min(processes, len(items)) < 2 or sys.platform != "linux":
        yield from map(work, items)
        return
    context = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(min(processes, len(items)), context, _work.append, (work,)) as pool:
        yield from pool.map(_do, items)


def _do(item: object) -> Any:
    return _work[-1](item)
