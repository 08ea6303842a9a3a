"""Show one family's DEAP results as the paper does, beside GSEA and SPIA."""

from pathlib import Path

from pathshift.evaluation.deap_paper import write_deap_study
from pathshift.model.collection import Collection
from pathshift.report.results import Results
from pathshift.workflow.inputs import load_comparison
from pathshift.workflow.job import folder, job

with job(snakemake.log[0]):
    write_deap_study(
        Results(folder(snakemake.input.results)),
        load_comparison(folder(snakemake.input.study), snakemake.params.recipe),
        Collection.load(Path(snakemake.input.collection)),
        Path(snakemake.output[0]),
        named=snakemake.params.named,
        draws=snakemake.params.draws,
        seed=snakemake.params.recipe["seed"],
    )
