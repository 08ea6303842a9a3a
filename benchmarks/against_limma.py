"""Time whole runs beside the limma script that a user would write instead, on two cores.

    PATHSHIFT_DATA=... python benchmarks/against_limma.py [1] [10] [100] [studies] [cold] [mroast]

A number is that many contrasts of the interferon study, and `studies` is 30 studies of one each.
Every run starts in a new folder. The kernels and the parsed references are in the user's cache, as
they are after any first run; `cold` times ten contrasts without them. `mroast` sets 49,999
rotations of GSE19420, from its files to the tables, beside that function's script.
"""

import json
import os
import sys
from itertools import combinations, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from common import data, mroast_command, run
from whole_runs import study_config, workflow

from pathshift import read_pathways

LIMMA = """
suppressMessages(library(edgeR))
arguments <- commandArgs(TRUE)
sets <- strsplit(readLines(arguments[1]), " ")
contrasts <- read.delim(arguments[2])
for (own in split(contrasts, contrasts$study)) {
    samples <- read.delim(own$samples[1])
    counts <- as.matrix(read.delim(own$expression[1], row.names = 1))[, samples$sample]
    for (row in seq_len(nrow(own))) {
        used <- samples$group %in% c(own$case[row], own$control[row])
        design <- model.matrix(~ samples$group[used] == own$case[row])
        y <- DGEList(counts[, used])
        y <- voom(calcNormFactors(y[filterByExpr(y, design), , keep.lib.sizes = FALSE]), design)
        index <- ids2indices(sets, rownames(y))
        write.table(camera(y, index, design), tempfile())
        write.table(fry(y, index, design), tempfile())
    }
}
"""
API = """
import json, sys, pathshift
config = json.loads(sys.argv[1])
kegg = pathshift.read_pathways(config["pathways"]["kegg"]["path"], config["genes"])
for own in config["studies"].values():
    study = pathshift.prepare_study(own["expression"], own["samples"], genes=config["genes"])
    for contrast in own["contrasts"].values():
        pathshift.run_deap(study, None, kegg, contrast, threads=2).pathways.to_csv()
"""


def config_of(studies, contrasts):
    folder = data("expression/interferon_GSE161664")
    files = {"expression": str(folder / "counts.tsv.gz"), "samples": str(folder / "samples.tsv")}
    pairs = combinations(pd.read_table(files["samples"])["group"].unique(), 2)
    own = {
        f"c{number}": {"column": "group", "case": case, "control": control}
        for number, (control, case) in enumerate(islice(cycle(pairs), contrasts))
    }
    return {
        "genes": [str(data("pathways/idmaps/hgnc_complete_set.txt.gz"))],
        "pathways": {"kegg": {"path": str(data("pathways/kegg-hsa"))}},
        "studies": {f"s{number}": {**files, "contrasts": own} for number in range(studies)},
    }


def limma_seconds(config):
    with TemporaryDirectory() as name:
        sets, table = Path(name, "sets.txt"), Path(name, "contrasts.tsv")
        kegg = read_pathways(config["pathways"]["kegg"]["path"], config["genes"])
        symbols = (
            map(kegg.symbols.get, p.genes, p.genes, strict=True) for p in kegg.pathways if p.edges
        )
        sets.write_text("".join(" ".join(genes) + "\n" for genes in symbols))
        rows = [
            {"study": study, "expression": own["expression"], "samples": own["samples"], **contrast}
            for study, own in config["studies"].items()
            for contrast in own["contrasts"].values()
        ]
        pd.DataFrame(rows).to_csv(table, sep="\t", index=False)
        return run(["Rscript", "-e", LIMMA, sets, table], 2)[0]


def compare(label, config, cold=False):
    def ours(target):
        with TemporaryDirectory() as cache:
            environment = {**os.environ, "NUMBA_CACHE_DIR": cache} if cold else None
            return workflow(config, target, 2, env=environment)[0]

    limma = limma_seconds(config)
    times = {"tables": ours("tables"), "report": ours("all")}
    if not cold:
        times["API"] = run([sys.executable, "-c", API, json.dumps(config)], 2)[0]
    ratios = (f"{name} {time:.1f} s ({time / limma:.2f}x)" for name, time in times.items())
    print(f"{label:15} limma {limma:.1f} s;", "; ".join(ratios), flush=True)


def against_mroast(rotations=49_999):
    study, kegg = data("benchmark/GSE19420"), data("pathways/kegg-hsa")
    config = study_config(study, kegg, deap={"rotations": rotations})
    config["studies"]["study"]["methods"] = ["deap"]
    ours = min(workflow(config, "tables", 2)[0] for _ in range(2))  # The first fills the cache.
    with TemporaryDirectory() as folder:
        theirs = run(mroast_command(study, read_pathways(kegg).pathways, rotations, folder), 2)[0]
    print(f"mroast {theirs:.1f} s; tables {ours:.1f} s ({theirs / ours:.1f} times as fast)")


if __name__ == "__main__":
    workflow(config_of(1, 1), "all", 2)  # fills the cache
    for part in sys.argv[1:] or ["1", "10", "100", "studies", "cold", "mroast"]:
        if part.isdigit():
            compare(f"{part} contrasts", config_of(1, int(part)))
        elif part == "mroast":
            against_mroast()
        elif part == "cold":
            compare("10, cold", config_of(1, 10), cold=True)
        else:
            compare("30 studies", config_of(30, 1))
