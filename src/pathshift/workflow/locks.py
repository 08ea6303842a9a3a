"""Carrying on after a killed run, once nothing of it can still write.

A run and each of its jobs hold a lock of the operating system, which ends with the process. That
lock may not reach other hosts, so it speaks only for a run whose jobs all started on this one.
"""

import fcntl
import os
import platform
from contextlib import suppress
from functools import cache
from pathlib import Path


@cache
def hold_run_lock(state: Path) -> None:
    """Show that this process is alive, for as long as it is."""
    with suppress(OSError):  # The folder is read-only, or its file system has no locks.
        fcntl.flock(_open(state / "alive"), fcntl.LOCK_SH)


def note_start(state: Path, *, is_local: bool) -> None:
    """Record where a run's jobs are about to start."""
    with suppress(OSError), (state / "hosts").open("a", encoding="utf-8") as hosts:
        print(platform.node() if is_local else "a cluster", file=hosts)


@cache
def release_dead_locks(state: Path) -> None:
    """Remove Snakemake's locks, beside `state`, if only local runs made them and all are dead."""
    locks, hosts = list(state.parent.glob("locks/*.lock")), state / "hosts"
    with suppress(OSError):  # Among them: another run, or a job of the killed one, is alive.
        alive = _open(state / "alive")
        try:
            fcntl.flock(alive, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if not locks or set(hosts.read_text("utf-8").splitlines()) == {platform.node()}:
                for file in (*locks, hosts):
                    file.unlink(missing_ok=True)
        finally:
            os.close(alive)
    hold_run_lock(state)


def _open(path: Path) -> int:
    path.parent.mkdir(parents=True, exist_ok=True)
    return os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
