"""Draw one study's QC figures."""

from pathshift.report.folders import draw_study
from pathshift.workflow.job import folder, job

with job(snakemake) as settings:
    draw_study(folder(snakemake.output), *settings["grouping"])
