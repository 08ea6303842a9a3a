"""Compare the methods' ranks over all benchmark studies."""

from pathlib import Path

import pandas as pd

from pathshift.evaluation.figures import relevance_figure
from pathshift.evaluation.relevance import summarise
from pathshift.io.tables import write_table
from pathshift.report.style import save
from pathshift.workflow.job import job

with job(snakemake):
    ranks = pd.concat(map(pd.read_parquet, snakemake.input.tables))
    write_table(ranks, Path(snakemake.output.ranks))
    write_table(summarise(ranks), Path(snakemake.output.summary))
    save(relevance_figure(ranks), Path(snakemake.output.figure))
