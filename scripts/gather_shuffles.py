"""Turn the shuffles' counts into error rates."""

from pathlib import Path

import pandas as pd

from pathshift.workflow.job import job
from pathshift.evaluation.calibration import join, summarise
from pathshift.evaluation.figures import calibration_figure
from pathshift.io.tables import write_table
from pathshift.report.style import save

with job(snakemake):
    counts = join(map(pd.read_parquet, snakemake.input.tables))
    rates = summarise(counts)
    write_table(counts, Path(snakemake.output.counts))
    write_table(rates, Path(snakemake.output.summary))
    save(calibration_figure(rates), Path(snakemake.output.figure))
