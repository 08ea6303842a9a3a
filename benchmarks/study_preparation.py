"""Time a table of counts from file to log-CPM beside edgeR, in CPU seconds on one core.

Usage: python benchmarks/study_preparation.py

Neither side's start-up is counted. The memory is this process's peak so far.
"""

import resource
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from pathshift.config import StudySettings
from pathshift.preparation.study import prepare_study
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.study.read import read_study

GENES = 20_000
EDGER = """
suppressMessages(library(edgeR))
cat(sum(system.time({
  counts <- as.matrix(read.delim(commandArgs(TRUE), row.names = 1))
  kept <- filterByExpr(counts, group = seq_len(ncol(counts)) %% 2)
  cpm(calcNormFactors(DGEList(counts[kept, ])), log = TRUE)
})[1:2]))
"""


def write_counts(path: Path, samples: int) -> None:
    rng = np.random.default_rng(1)
    with path.open("w") as file:
        file.write("\t".join(["gene", *(f"s{n}" for n in range(samples))]) + "\n")
        for gene, mean in enumerate(rng.lognormal(4, 2, GENES)):
            file.write(
                "\t".join([f"G{gene}", *map(str, rng.poisson(mean, samples).tolist())]) + "\n"
            )


def main() -> None:
    print("samples\tpathshift_s\tedger_s\tratio\tpeak_mb")
    with TemporaryDirectory() as folder:
        for samples in (12, 1000):
            write_counts(path := Path(folder, "counts.tsv"), samples)
            start = time.process_time()
            prepare_study(read_study(StudySettings(expression=path), GeneTable.empty()))
            ours = time.process_time() - start
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            theirs = float(subprocess.check_output(["Rscript", "-e", EDGER, path]))
            print(f"{samples}\t{ours:.2f}\t{theirs:.2f}\t{theirs / ours:.1f}\t{peak:.0f}")


if __name__ == "__main__":
    main()
