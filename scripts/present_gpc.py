"""Show one family's GPC results as the paper does."""

from pathlib import Path

from pathshift.workflow.job import folder, job
from pathshift.evaluation.gpc_paper import write_gpc_study
from pathshift.evaluation.pairs import load_samples
from pathshift.report.gpc.section import GpcSection
from pathshift.steps.testing import StudyJob

with job(snakemake) as settings:
    tested, third_group = StudyJob(snakemake.input, settings), settings["named"]["third_group"]
    arguments = tested.study, tested.analysis().sampled.contrast, tested.methods["gpc"]
    write_gpc_study(
        GpcSection(folder(snakemake.input.results)),
        tested.collection,
        load_samples(*arguments),
        load_samples(*arguments, third_group) if third_group else None,
        settings["named"]["pairs"],
        Path(snakemake.output[0]),
    )
