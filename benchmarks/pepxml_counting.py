"""Time and peak memory of counting simulated pepXML files of growing size, beside pyteomics.

Usage: python benchmarks/pepxml_counting.py [MEGABYTES ...]
"""

import argparse
import random
import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

QUERY = """<spectrum_query spectrum="run.{scan:07}.{scan:07}.2" start_scan="{scan}"
 end_scan="{scan}" precursor_neutral_mass="1234.6067" assumed_charge="2" index="{scan}">
<search_result><search_hit hit_rank="1" peptide="{peptide}" protein="{protein}"
 num_tot_proteins="2" calc_neutral_pep_mass="1234.5908" massdiff="0.0159">
<alternative_protein protein="{protein}-2"/>
<search_score name="xcorr" value="2.5"/><search_score name="deltacn" value="0.3"/>
<search_score name="spscore" value="512.1"/><search_score name="expect" value="0.001"/>
<analysis_result analysis="peptideprophet"><peptideprophet_result probability="{probability:.4f}"/>
</analysis_result></search_hit></search_result></spectrum_query>
"""


def simulate(path: Path, megabytes: int) -> None:
    """Write short queries, the most that a file of this size is likely to hold."""
    rng = random.Random(1)
    peptides = ["".join(rng.choices("ACDEFGHKLMNPQRSTVWY", k=14)) for _ in range(200_000)]
    with path.open("w") as file:
        file.write('<msms_pipeline_analysis><msms_run_summary base_name="run">\n')
        size = scan = 0
        while size < megabytes * 10**6:
            scan += 1
            number, false = rng.randrange(len(peptides)), rng.random() < 0.3
            size += file.write(
                QUERY.format(
                    scan=scan,
                    peptide=peptides[number],
                    protein=f"sp|P{number // 20:05}|PROT_HUMAN",
                    probability=rng.random() ** 4 if false else 1 - rng.random() / 100,
                )
            )
        file.write("</msms_run_summary></msms_pipeline_analysis>\n")


def count(path: Path) -> int:
    import pandas as pd

    from pathshift.config import ProteomicsSettings
    from pathshift.readers.proteomics.matches import extract_matches
    from pathshift.readers.proteomics.runs import read_runs

    settings, matches = ProteomicsSettings(), path.with_suffix(".parquet")
    extract_matches([path], settings, matches, threads=1)
    sheet = pd.DataFrame({"sample": ["run"], "file": [path.name]})
    return int(read_runs(sheet, settings, {path.name: matches}).values.to_numpy().sum())


def parse_with_pyteomics(path: Path) -> int:
    from pyteomics.pepxml import PepXML

    return sum(1 for _ in PepXML(str(path), use_index=False, read_schema=False))


def measure(job: Callable[[Path], int], path: Path) -> str:
    spectra = job(path)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"{spectra:>10,} {time.process_time():>8.1f} {peak:>8.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("megabytes", nargs="*", type=int, default=[100, 300, 1000])
    sizes = parser.parse_args().megabytes
    print(f"{'job':<22}{'MB':>6} {'spectra':>10} {'CPU s':>8} {'peak MB':>8}")
    with TemporaryDirectory() as folder:
        path = Path(folder, "run.pep.xml")
        for size in sizes:
            simulate(path, size)
            for job in (count, parse_with_pyteomics) if size == min(sizes) else (count,):
                with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                    result = fresh.submit(measure, job, path).result()
                print(f"{job.__name__:<22}{size:>6} {result}", flush=True)


if __name__ == "__main__":
    main()
