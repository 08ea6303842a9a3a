"""Time the reading of series matrices beside GEOquery, in CPU seconds on one core.

Usage: python benchmarks/geo_reading.py [SERIES_MATRIX ...]

Without files, a small and a large matrix are made up. Neither side's start-up is counted.
"""

import gzip
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from pathshift.readers.geo import read_geo

REPEATS = 3
GEOQUERY = f"""
suppressMessages(library(GEOquery))
data.table::setDTthreads(1)
read <- function() suppressMessages(getGEO(filename=commandArgs(TRUE), getGPL=FALSE))
cat(min(replicate({REPEATS}, sum(system.time(read())[1:2]))))
"""


def write_matrix(path: Path, probes: int, samples: int) -> Path:
    values = pd.DataFrame(
        np.random.default_rng(1).normal(8, 2, (probes, samples)).round(5),
        index=pd.Index([f"{n}_at" for n in range(probes)], name="ID_REF"),
        columns=[f"GSM{n + 1}" for n in range(samples)],
    )
    rows = {
        "title": [f"group {'AB'[n % 2]} rep{n // 2}" for n in range(samples)],
        "geo_accession": values.columns,
        "characteristics_ch1": [f"group: {'AB'[n % 2]}" for n in range(samples)],
        "platform_id": ["GPL1"] * samples,
    }
    with gzip.open(path, "wt", compresslevel=1) as file:
        file.write('!Series_title\t"Made up"\n!Series_geo_accession\t"GSE1"\n\n')
        for key, cells in rows.items():
            print(f"!Sample_{key}", *(f'"{cell}"' for cell in cells), sep="\t", file=file)
        file.write("!series_matrix_table_begin\n")
        values.to_csv(file, sep="\t")
        file.write("!series_matrix_table_end\n")
    return path


def our_seconds(path: Path) -> float:
    start = time.process_time()
    read_geo(path)
    return time.process_time() - start


def main() -> None:
    with TemporaryDirectory() as folder:
        paths = [Path(name) for name in sys.argv[1:]] or [
            write_matrix(Path(folder, f"{probes}x{samples}_series_matrix.txt.gz"), probes, samples)
            for probes, samples in [(22_283, 12), (54_675, 200)]
        ]
        print("file\tpathshift_s\tgeoquery_s\tratio")
        for path in paths:
            ours = min(our_seconds(path) for _ in range(REPEATS))
            theirs = float(subprocess.check_output(["Rscript", "-e", GEOQUERY, path]))
            print(f"{path.name}\t{ours:.3f}\t{theirs:.3f}\t{theirs / ours:.1f}")


if __name__ == "__main__":
    main()
