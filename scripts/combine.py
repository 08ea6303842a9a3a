"""Combine the tables of independent contrasts."""

from pathshift.workflow.job import folder, job
from pathshift.workflow.combining import write_combination

with job(snakemake) as settings:
    write_combination(folder(snakemake.output).parent, settings)
