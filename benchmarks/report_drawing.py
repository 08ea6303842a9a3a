"""Time the figures and the report on two cores, and weigh the page.

    PATHSHIFT_DATA=... python benchmarks/report_drawing.py

The study is the interferon one, on KEGG with CollecTRI. Its tables are made first, untimed.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from against_limma import config_of
from common import data, run

from pathshift.workflow.location import SNAKEFILE


def measure(folder, contrasts):
    regulons = {"path": str(data("regulons/collectri_human.tsv.gz"))}
    config = {**config_of(1, contrasts), "regulons": regulons}
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    snakemake = [sys.executable, "-m", "snakemake", "--snakefile", SNAKEFILE, "--cores", "2"]
    options = ["--configfile", "config.yaml", "--quiet", "all"]
    run([*snakemake, "tables", *options], 2, cwd=folder)
    elapsed, gigabytes, _ = run([*snakemake, "all", *options], 2, cwd=folder)
    idle, *_ = run([*snakemake, "all", *options], 2, cwd=folder)
    page = folder / "results/report.html"
    print(
        f"{contrasts} contrasts: {len(list(page.parent.rglob('*.svg')))} figures and a page of"
        f" {page.stat().st_size / 1e6:.1f} MB in {elapsed - idle:.1f} s and {gigabytes:.2f} GB,"
        f" beside {idle:.1f} s for Snakemake's own start"
    )


if __name__ == "__main__":
    for number in (1, 10):
        with TemporaryDirectory() as name:
            measure(Path(name), number)
