"""Pool the comparisons' counts into shares."""

from pathlib import Path

import pandas as pd

from pathshift.workflow.job import job
from pathshift.evaluation.replication import summarise
from pathshift.io.tables import write_table

with job(snakemake):
    counts = pd.concat(map(pd.read_parquet, snakemake.input.tables))
    write_table(counts, Path(snakemake.output.counts))
    write_table(summarise(counts), Path(snakemake.output.summary))
