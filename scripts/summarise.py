"""Stack one method's tables."""

from pathlib import Path

from pathshift.workflow.job import job
from pathshift.workflow.summary import write_summary

with job(snakemake) as settings:
    tables = list(map(Path, snakemake.input.tables))
    write_summary(settings["fields"], settings["families"], tables, Path(snakemake.output[0]))
