"""Time whole runs, start-up included, and find the memory of their largest job.

    PATHSHIFT_DATA=... python benchmarks/whole_runs.py [example] [defaults] [scale]

`scale` takes about 25 minutes and a few GB of disk, and runs only when it is named.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import yaml
from common import CONTRAST, data, run
from gpc_permutations import study as simulate

PATHSHIFT = [str(Path(sys.executable).with_name("pathshift")), "run"]
DEAP = "results/studies/study/disease/kegg/deap.tsv"


def workflow(config, target, cores, **options):
    """Run in a new folder; return the seconds and the gigabytes."""
    with TemporaryDirectory() as folder:
        command = [*PATHSHIFT, target, "--cores", str(cores), "--quiet", "all"]
        if config:
            Path(folder, "config.yaml").write_text(yaml.safe_dump(config))
            command += ["--configfile", "config.yaml"]
        return run(command, cores, cwd=folder, stderr=subprocess.DEVNULL, **options)[:2]


def study_config(study, pathways, table="expression.tsv.gz", **settings):
    files = {"expression": str(study / table), "samples": str(study / "samples.tsv")}
    return {
        "pathways": {"kegg": {"path": str(pathways)}},
        "studies": {"study": {**files, "contrasts": {"disease": CONTRAST}}},
        **settings,
    }


def example():
    with TemporaryDirectory() as cache:
        for state in ("kernels not yet compiled", "kernels compiled"):
            environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
            yield f"example, 2 cores, {state}", *workflow(None, "all", 2, env=environment)


def defaults():
    config = study_config(data("benchmark/GSE19420"), data("pathways/kegg-hsa"))
    yield "GSE19420 on KEGG, everything, 2 cores", *workflow(config, "all", 2)
    config["deap"] = {"rotations": 1_000_000}
    config["studies"]["study"]["methods"] = ["deap"]
    yield "GSE19420 on KEGG, a million rotations, 2 cores", *workflow(config, DEAP, 2)


def scale(genes=20_000, samples=1000, pathways=2500):
    """Each pathway has a factor of its own, so that GPC's defaults test nearly all."""
    analysis, collection = simulate(genes, samples, pathways)
    random = np.random.default_rng(1)
    with TemporaryDirectory() as name:
        folder = Path(name)
        analysis.sampled.study.samples.to_csv(folder / "samples.tsv", sep="\t", index=False)
        analysis.sampled.study.expression.round(3).to_csv(folder / "expression.tsv", sep="\t")
        with (folder / "edges.tsv").open("w") as file:
            print("pathway\tsource\ttarget\tsign", file=file)
            for pathway in collection.pathways:
                for place, gene in enumerate(pathway.genes[1:], 1):
                    print(
                        pathway.id,
                        pathway.genes[random.integers(place)],
                        gene,
                        1,
                        sep="\t",
                        file=file,
                    )
        config = study_config(folder, folder / "edges.tsv", "expression.tsv")
        yield f"{genes} x {samples} x {pathways}, everything, 2 cores", *workflow(config, "all", 2)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (example, defaults, scale)}
    for name in sys.argv[1:] or ["example", "defaults"]:
        for label, time, memory in parts[name]():
            print(f"{label:70} {time:7.1f} s {memory:5.2f} GB", flush=True)
