"""Draw the figures and write the report."""

import gc
from pathlib import Path

from pathshift.report.page import write_page
from pathshift.workflow.job import job

with job(snakemake):
    gc.set_threshold(100_000)  # Looking for cycles among its many small objects is slow.
    write_page(Path(snakemake.output.page), snakemake.threads)
