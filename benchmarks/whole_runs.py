"""Time whole runs, start-up included, and find the memory of their largest job.

    PATHSHIFT_DATA=... python benchmarks/whole_runs.py [example] [peers] [defaults] [scale]

`scale` takes about fifteen minutes and a few GB of disk, and runs only when it is named.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import yaml
from common import CONTRAST, data, mroast_command, run

from pathshift import read_pathways
from pathshift.workflow.location import SNAKEFILE

INTERFACES = {
    "snakemake": [sys.executable, "-m", "snakemake", "--snakefile", str(SNAKEFILE)],
    "pathshift run": [str(Path(sys.executable).with_name("pathshift")), "run"],
}
API = """
import sys, pandas as pd, pathshift
study, kegg, rotations = sys.argv[1:]
values = pd.read_table(study + "/expression.tsv.gz", index_col=0)
samples = pd.read_table(study + "/samples.tsv")
contrast = {"column": "group", "case": "case", "control": "control"}
pathways = pathshift.read_pathways(kegg)
pathshift.run_deap(values, samples, pathways, contrast, rotations=rotations).pathways.to_csv()
"""
DEAP = "results/studies/study/disease/kegg/deap.tsv"


def workflow(config, target, cores, interface="snakemake", **options):
    """Run in a new folder; return the seconds and the gigabytes."""
    with TemporaryDirectory() as folder:
        command = [*INTERFACES[interface], target, "--cores", str(cores), "--quiet", "all"]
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


def peers():
    study, kegg = data("benchmark/GSE19420"), data("pathways/kegg-hsa")
    pathways = read_pathways(kegg).pathways
    workflow(study_config(study, kegg, deap={"rotations": 1}), DEAP, 2)  # compiles the kernels
    for rotations in (9999, 49_999):
        with TemporaryDirectory() as folder:
            script = mroast_command(study, pathways, rotations, folder)
            yield f"Rscript with mroast, {rotations}", *run(script)[:2]
        config = study_config(study, kegg, deap={"rotations": rotations})
        for interface in INTERFACES:
            yield f"{interface} to deap.tsv, {rotations}", *workflow(config, DEAP, 1, interface)
        script = [sys.executable, "-c", API, study, kegg, str(rotations)]
        yield f"Python script with run_deap, {rotations}", *run(script)[:2]


def defaults():
    config = study_config(data("benchmark/GSE19420"), data("pathways/kegg-hsa"))
    yield "GSE19420 on KEGG, everything, 2 cores", *workflow(config, "all", 2)
    config["deap"] = {"rotations": 1_000_000}
    yield "GSE19420 on KEGG, a million rotations, 2 cores", *workflow(config, DEAP, 2)


def scale(genes=20_000, samples=1000, pathways=2500):
    random = np.random.default_rng(1)
    with TemporaryDirectory() as name:
        folder = Path(name)
        names = [f"s{number}" for number in range(samples)]
        groups = np.resize(["case", "control"], samples)
        pd.DataFrame({"sample": names, "group": groups}).to_csv(folder / "samples.tsv", sep="\t")
        with (folder / "expression.tsv").open("w") as file:
            print("gene", *names, sep="\t", file=file)
            for gene in range(genes):
                print(f"g{gene}", *random.normal(8, 1, samples).round(3), sep="\t", file=file)
        with (folder / "edges.tsv").open("w") as file:
            print("pathway\tsource\ttarget\tsign", file=file)
            for pathway in range(pathways):
                members = random.choice(genes, random.integers(10, 100), replace=False)
                for i in range(1, len(members)):
                    print(f"p{pathway}\tg{random.choice(members[:i])}\tg{members[i]}\t1", file=file)
        every_pathway = {"permutations": 32, "min_variance": 0, "min_alignment": 0}
        config = study_config(folder, folder / "edges.tsv", "expression.tsv", gpc=every_pathway)
        shape = f"{genes} x {samples} x {pathways}"
        yield f"{shape}, everything, 32 permutations, 2 cores", *workflow(config, "all", 2)
        config["deap"] = {"rotations": 1_000_000}
        yield f"{shape}, a million rotations, 2 cores", *workflow(config, DEAP, 2)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (example, peers, defaults, scale)}
    for name in sys.argv[1:] or ["example", "peers", "defaults"]:
        for label, time, memory in parts[name]():
            print(f"{label:70} {time:7.1f} s {memory:5.2f} GB", flush=True)
