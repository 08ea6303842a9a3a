"""Draw one family's figures."""

from pathlib import Path

from pathshift.config import FigureSettings
from pathshift.report.folders import draw_family
from pathshift.workflow.job import folder, job

with job(snakemake) as settings:
    draw_family(
        folder(snakemake.output),
        Path(snakemake.input.collection),
        settings["methods"],
        FigureSettings(**settings["figures"]),
    )
