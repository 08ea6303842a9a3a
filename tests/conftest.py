"""Fixtures that all tests share."""

import fcntl
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from hypothesis import settings
from runs import SNAKEMAKE, run

ROOT = Path(__file__).parents[1]

# The tests start hundreds of jobs side by side, which should share their bytecode and the cores.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of real public data that PATHSHIFT_DATA names."""
    if not os.environ.get("PATHSHIFT_DATA"):
        pytest.skip("PATHSHIFT_DATA is not set")
    return Path(os.environ["PATHSHIFT_DATA"]).resolve()


@pytest.fixture(scope="session")
def once(tmp_path_factory, worker_id):
    """Return a named folder, which the first test of any worker to ask for it fills by `make`."""
    base = tmp_path_factory.getbasetemp()

    def get(name, make):
        folder = (base if worker_id == "master" else base.parent) / name
        with folder.with_suffix(".lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not folder.with_suffix(".done").exists():
                folder.mkdir(exist_ok=True)
                make(folder)
                folder.with_suffix(".done").touch()
        return folder

    return get


@pytest.fixture(scope="session")
def example_run(once):
    """The folder of the README's first command, with all that it printed in `terminal.txt`."""

    def make(folder):
        output = run([*SNAKEMAKE, "--snakefile", ROOT / "Snakefile", "--cores", "2"], folder)
        (folder / "terminal.txt").write_text(output)

    return once("example", make)


@pytest.fixture
def rscript(tmp_path):
    """Run R code in the test's folder, or skip where R or one of the named packages is missing."""

    def run(code, *packages):
        if not shutil.which("Rscript"):
            pytest.skip("R is not installed")
        load = "".join(f"if (!require({name}, quietly=TRUE)) quit(status=77);" for name in packages)
        (tmp_path / "reference.R").write_text(f"{load}\n{code}")
        done = subprocess.run(
            ["Rscript", "reference.R"], cwd=tmp_path, capture_output=True, text=True
        )
        if done.returncode == 77:
            pytest.skip(f"R lacks one of {packages}")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture
def run_workflow(tmp_path):
    """Run Snakemake in the test's folder on a config, or on the example if that is None."""

    def run(config, *arguments, cores=1, check=True, folder=tmp_path):
        folder.mkdir(exist_ok=True)
        command = [*SNAKEMAKE, *(arguments or ["tables"])]
        command += ["--snakefile", ROOT / "Snakefile", "--cores", str(cores)]
        if config is not None:
            (folder / "config.yaml").write_text(yaml.safe_dump(config))
            command += ["--configfile", "config.yaml"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert not check or done.returncode == 0, done.stderr[-3000:]
        return done

    return run
