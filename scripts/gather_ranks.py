"""Compare the methods' ranks over all benchmark studies."""

from pathlib import Path

import pandas as pd

from pathshift.workflow.job import job
from pathshift.evaluation.benchmark import Entry
from pathshift.evaluation.figures import relevance_figure
from pathshift.evaluation.relevance import by_training, regulator_ranks, summarise, target_ranks
from pathshift.io.tables import write_table
from pathshift.report.style import save

with job(snakemake) as settings:
    orders = pd.concat(map(pd.read_parquet, snakemake.input.tables), ignore_index=True)
    entries = [Entry(*entry) for entry in settings["entries"]]
    ranks, regulators = target_ranks(orders, entries), regulator_ranks(orders, entries)
    write_table(ranks, Path(snakemake.output.ranks))
    write_table(regulators, Path(snakemake.output.regulators))
    write_table(summarise(ranks, regulators), Path(snakemake.output.summary))
    write_table(by_training(ranks, regulators), Path(snakemake.output.training))
    save(relevance_figure(ranks), Path(snakemake.output.figure))
