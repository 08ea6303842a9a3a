"""Turn the splits and the cuts into rates."""

from pathlib import Path

import pandas as pd

from pathshift.workflow.job import job
from pathshift.evaluation.verdicts import joined, summarise
from pathshift.io.tables import write_table

with job(snakemake):
    runs = joined(map(pd.read_parquet, snakemake.input.tables))
    write_table(runs, Path(snakemake.output.runs))
    write_table(summarise(runs), Path(snakemake.output.summary))
