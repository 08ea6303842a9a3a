# Needs: every table.
# Makes: each family's figures, each study's QC figures, and the report.

from pathshift.report import captions
from pathshift.workflow.sharding import methods_of
from pathshift.workflow.report_jobs import ReportJobs

report_jobs = ReportJobs(plan, jobs)


rule draw_figures:
    input:
        tables=lambda w: [
            f"results/studies/{{study}}/{{contrast}}/{{collection}}/{name}"
            for method in methods_of(settings.studies[w.study])
            for name in METHODS[method].files
        ],
        genes="results/studies/{study}/{contrast}/genes.tsv",
        collection="results/pathways/{collection}/collection.parquet",
        settings=watch(report_jobs.figures),
    output:
        report(
            directory("results/studies/{study}/{contrast}/{collection}/figures"),
            patterns=["{kind,[a-z_]+}{item,[^.]*}.svg"],
            caption="../resources/report/figure.rst",
            category="Results",
            subcategory="{study}, {contrast}, {collection}",
            labels={"figure": "{kind}{item}"},
        ),
    log:
        "logs/draw_figures/{study}/{contrast}/{collection}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(mb_per_input_mb=0),
    params:
        captions=captions(),
    script:
        "../scripts/draw_figures.py"


rule draw_qc:
    input:
        [f"results/studies/{{study}}/{name}" for name in STUDY_FILES],
        settings=watch(report_jobs.qc_figures),
    output:
        report(
            directory("results/studies/{study}/qc.figures"),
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
        captions=captions(),
    script:
        "../scripts/draw_qc.py"


rule write_report:
    input:
        "results/provenance.json",
        [f"{family.folder}/figures" for family in plan.families()],
        [f"results/studies/{study}/qc.figures" for study in settings.studies],
        settings=watch(report_jobs.report),
    output:
        report("results/report.html", caption="../resources/report/page.rst", category="Overview"),
    log:
        "logs/write_report.log",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../scripts/write_report.py"
