"""Draw the figures and write the report."""

from pathlib import Path

from pathshift.report.page import write_page
from pathshift.workflow.job import job

with job(snakemake):
    write_page(Path(snakemake.output.page), snakemake.threads)
