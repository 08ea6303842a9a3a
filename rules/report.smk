# Needs: every table.
# Makes: the figures and the report, in one job, since a job's start costs more than its drawing.

from pathshift.report import captions
from pathshift.workflow.report_jobs import figure_folders, report_inputs
from pathshift.workflow.resources import threads_for

captioned = partial(report, caption="../resources/report/figure.rst")

# `update` keeps what a user has saved in a folder of figures.
REPORT = [
    captioned(
        update(directory(folder)),
        patterns=["{kind,[a-z_]+}{item,[^.]*}.svg"],
        category=category,
        subcategory=title,
        labels={"figure": "{kind}{item}"},
    )
    for folder, category, title in figure_folders(plan)
]
REPORT.append(
    captioned("results/report.html", caption="../resources/report/page.rst", category="Overview")
)


rule write_report:
    input:
        "results/provenance.json",
        plan.tables(),
        report_inputs(plan),
        stamp=watch.stamp(jobs.report),
    output:
        REPORT,
    log:
        "logs/write_report.log",
    conda:
        ENVIRONMENT
    threads: threads_for(len(plan.families()) / 2)
    resources:
        **needs(mb=4000, mb_per_input_mb=1, minutes=15 + len(plan.families()) / 5),
    params:
        captions=captions(),
        order=watch.order(jobs.report),
    script:
        "../scripts/run_step.py"
