"""Draw the figures and write the report."""

from pathlib import Path

from pathshift.workflow.job import job
from pathshift.report.page import write_page

with job(snakemake):
    write_page(Path(snakemake.output.page), snakemake.threads)
