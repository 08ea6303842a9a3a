# Needs: every table.
# Makes: the figures and the report, in one job, since a job's start costs more than its drawing.

from pathshift.report import captions
from pathshift.workflow.report_jobs import figure_folders, report_inputs, report_job
from pathshift.workflow.resources import threads_for


rule write_report:
    input:
        "results/provenance.json",
        plan.tables(),
        report_inputs(plan),
        settings=watch(partial(report_job, jobs)),
    output:
        [
            report(
                directory(folder),
                patterns=["{kind,[a-z_]+}{item,[^.]*}.svg"],
                caption="../resources/report/figure.rst",
                category=category,
                subcategory=title,
                labels={"figure": "{kind}{item}"},
            )
            for folder, category, title in figure_folders(plan)
        ],
        page=report(
            "results/report.html", caption="../resources/report/page.rst", category="Overview"
        ),
    log:
        "logs/write_report.log",
    conda:
        ENVIRONMENT
    threads: threads_for(len(plan.families()) / 2)
    resources:
        **needs(mb=4000, mb_per_input_mb=1, minutes=15 + len(plan.families()) / 5),
    params:
        captions=captions(),
    script:
        "../scripts/write_report.py"
