# Needs: every table.
# Makes: each family's figures, each study's QC figures, and the report.

from pathshift.methods import deap
from pathshift.methods import gpc
from pathshift.report import FIGURES, QC_FIGURES, captions
from pathshift.workflow.plan import METHODS

REPORT = ["results/report.html"]
METHOD_FILES = {"deap": deap.FILES, "gpc": gpc.FILES}


rule draw_figures:
    input:
        tables=lambda w: [
            f"results/studies/{FAMILY}/{name}"
            for method in settings.studies[w.study].methods or METHODS
            for name in METHOD_FILES[method]
        ],
        genes="results/studies/{study}/{contrast}/genes.tsv",
        collection="results/pathways/{collection}/collection.parquet",
    output:
        report(
            directory(f"results/studies/{FAMILY}/{FIGURES}"),
            patterns=["{kind,[a-z_]+}{item,[^.]*}.svg"],
            caption="../resources/report/figure.rst",
            category="Results",
            subcategory="{study}, {contrast}, {collection}",
            labels={"figure": "{kind}{item}"},
        ),
    log:
        f"logs/draw_figures/{FAMILY}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(mb_per_input_mb=0),
    params:
        methods=lambda w: list(settings.studies[w.study].methods or METHODS),
        settings=settings.figures.model_dump(mode="json"),
        captions=captions.FAMILY,
        stamp=stamp(),
    script:
        "../scripts/draw_figures.py"


rule draw_qc:
    input:
        [f"results/studies/{{study}}/{name}" for name in STUDY_FILES],
    output:
        report(
            directory(f"results/studies/{{study}}/{QC_FIGURES}"),
            patterns=["{kind}.svg"],
            caption="../resources/report/figure.rst",
            category="Quality",
            subcategory="{study}",
            labels={"figure": "{kind}"},
        ),
    log:
        "logs/draw_qc/{study}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(),
    params:
        groupings=lambda w: [
            [list(contrast.column), contrast.control]
            for contrast in settings.studies[w.study].contrasts.values()
        ],
        captions=captions.STUDY,
        stamp=stamp(),
    script:
        "../scripts/draw_qc.py"


rule write_report:
    input:
        plan.tables(),
        [f"{family.folder}/{FIGURES}" for family in plan.families()],
        [f"results/studies/{study}/{QC_FIGURES}" for study in settings.studies],
    output:
        report(REPORT[0], caption="../resources/report/page.rst", category="Overview"),
    log:
        "logs/write_report.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        stamp=stamp(),
    script:
        "../scripts/write_report.py"
