"""Runs of the workflow that a test can watch, interrupt and compare."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import yaml

from pathshift.base.location import ROOT
from pathshift.workflow.location import SNAKEFILE

SNAKEMAKE = [sys.executable, "-m", "snakemake"]
PATIENCE = 900  # seconds; only a run that hangs should ever meet it


def sharded_example():
    """The example's config, in two shards for each method."""
    config = yaml.safe_load((ROOT / "config/example.yaml").read_bytes())
    return config | {name: config.get(name, {}) | {"shards": 2} for name in ("deap", "gpc")}


def tables(folder):
    """The bytes of every table under a folder's results/."""
    results = folder / "results"
    files = [*results.rglob("*.tsv"), *results.rglob("*.parquet")]
    return {file.relative_to(results).as_posix(): file.read_bytes() for file in files}


class Run:
    """A command in a process group of its own, which logs to a file."""

    def __init__(self, command, folder, env=None):
        self._log = folder / f"run-{time.monotonic_ns()}.log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                command, cwd=folder, env=env, stdout=log, stderr=log, start_new_session=True
            )

    @property
    def output(self):
        return self._log.read_text()

    def wait_for(self, condition):
        """Return the condition's first true value, which must come before the run ends."""
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            assert self.process.poll() is None, self.output[-3000:]
            assert time.monotonic() < deadline, self.output[-3000:]
            time.sleep(0.05)
        return value

    def finish(self, status=0):
        assert self.process.wait(PATIENCE) == status, self.output[-3000:]
        return self.output

    def send(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)


@contextmanager
def running(command, folder, env=None):
    """Start a command, and leave none of its processes behind."""
    run = Run(command, folder, env)
    try:
        yield run
    finally:
        if run.process.poll() is None:
            run.send(signal.SIGKILL)
            run.process.wait()


def run(command, folder, env=None, status=0):
    """Run a command to its end, and return its output."""
    with running(command, folder, env) as started:
        return started.finish(status)


def workflow(folder, *arguments, config=None):
    """Write a config, by default the sharded example, and return the command for its tables."""
    (folder / "config.yaml").write_text(yaml.safe_dump(config or sharded_example()))
    return [*SNAKEMAKE, "tables", "-s", SNAKEFILE, *arguments, "--configfile", "config.yaml"]
