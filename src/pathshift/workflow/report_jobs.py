"""The one job that draws the figures and writes the report: what it reads and fills."""

from pathshift.methods import METHODS
from pathshift.report import FIGURES, QC_FIGURES
from pathshift.workflow.plan import Plan


def report_inputs(plan: Plan) -> list[str]:
    """Return the files that it reads, beside the run's tables."""
    return [
        *(f"results/pathways/{name}/collection.parquet" for name in plan.config.pathways),
        *(file for study in plan.sampled for file in plan.prepared(study)),
        *(
            f"{family.folder}/{file}"
            for name, method in METHODS.items()
            for family in plan.families(name)
            for file in method.always
        ),
    ]


def figure_folders(plan: Plan) -> list[tuple[str, str, str]]:
    """Return each folder that it fills, with its category and title in Snakemake's own report."""
    return [
        (f"results/summary/{FIGURES}", "Overview", "contrasts"),
        *((f"{f.folder}/{FIGURES}", "Results", ", ".join(f)) for f in plan.families()),
        *((f"results/studies/{s}/{QC_FIGURES}", "Quality", s) for s in plan.sampled),
    ]
