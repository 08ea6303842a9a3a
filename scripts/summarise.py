"""Stack one method's tables."""

from pathlib import Path

from pathshift.io.tables import write_table
from pathshift.workflow.job import job
from pathshift.workflow.summary import summarise

with job(snakemake.log[0]):
    tables = map(Path, snakemake.input)
    summary = summarise(snakemake.params.families, tables)
    write_table(summary, Path(snakemake.output[0]))
