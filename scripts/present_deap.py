"""Show one family's DEAP results as the paper does, beside GSEA and SPIA."""

from pathlib import Path

from pathshift.workflow.job import folder, job
from pathshift.evaluation.deap_paper import write_deap_study
from pathshift.report.deap.section import DeapSection
from pathshift.steps.testing import StudyJob

with job(snakemake) as settings:
    tested = StudyJob(snakemake.input, settings)
    write_deap_study(
        DeapSection(folder(snakemake.input.results)),
        tested.analysis().comparison(),
        tested.collection,
        Path(snakemake.output[0]),
        named=settings["named"]["pathways"],
        draws=settings["draws"],
        seed=settings["seed"],
    )
