"""Show one family's GPC results as the paper does."""

from pathlib import Path

from pathshift.evaluation.gpc_paper import write_gpc_study
from pathshift.evaluation.pairs import load_samples
from pathshift.model.collection import Collection
from pathshift.report.results import Results
from pathshift.workflow.job import folder, job

with job(snakemake.log[0]):
    study, recipe = folder(snakemake.input.study), snakemake.params.recipe
    third_group = snakemake.params.named["third_group"]
    write_gpc_study(
        Results(folder(snakemake.input.results)),
        Collection.load(Path(snakemake.input.collection)),
        load_samples(study, recipe),
        load_samples(study, recipe, third_group) if third_group else None,
        snakemake.params.named["pairs"],
        Path(snakemake.output[0]),
    )
