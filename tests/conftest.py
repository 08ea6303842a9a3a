"""Fixtures that all tests share."""

import fcntl
import json
import lzma
import os
import re
import shutil
import subprocess
import zlib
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
def live_rscript(tmp_path):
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
        (tmp_path / "reference.R").unlink()
        return done.stdout

    return run


@pytest.fixture
def rscript(request, live_rscript, tmp_path):
    """Give what R printed and wrote for a test's simulated input. PATHSHIFT_RECORD_R renews it."""
    if "data" in request.fixturenames:  # Nothing of the real data is stored.
        return live_rscript

    def run(code, *packages):
        name = re.sub(r"\W+", "-", f"{request.node.name}-{zlib.crc32(code.encode()):08x}")
        store = ROOT / "tests/r_answers" / f"{name.removeprefix('test_')}.json.xz"
        if os.environ.get("PATHSHIFT_RECORD_R"):
            before = {file: file.stat().st_mtime_ns for file in tmp_path.iterdir()}
            printed = live_rscript(code, *packages)
            new = [f for f in tmp_path.iterdir() if before.get(f) != f.stat().st_mtime_ns]
            answer = {"printed": printed, "files": {f.name: f.read_text() for f in sorted(new)}}
            store.write_bytes(lzma.compress(json.dumps(answer).encode()))
        answer = json.loads(lzma.decompress(store.read_bytes()))
        for file, text in answer["files"].items():
            (tmp_path / file).write_text(text)
        return answer["printed"]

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
