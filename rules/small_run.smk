# Needs: the user's files and the downloads.
# Makes: what the rules from `index_genes` to `write_report` do, in one job, since each job spends a
# second on its imports. Only the targets `all` and `tables` take this way, and only where a small
# run has no results yet. After that, those rules redo just what has changed.

from pathshift.workflow.resources import MAX_THREADS

WANTED = {"tables": ["results/provenance.json", *plan.tables()]}
WANTED["all"] = [*WANTED["tables"], "results/report.html"]
FIGURES = [folder for folder, *_ in figure_folders(plan)]


def kept_if_there(folder):
    """A job that fails complains of each `update` that it cannot restore."""
    return update(directory(folder)) if Path(folder).exists() else directory(folder)


if workflow.modifier.is_main_snakefile() and plan.is_small:
    stages = [rule.name for rule in workflow.rules]

    for target in WANTED:

        rule:
            name:
                f"small_run.{target}"
            input:
                local(plan.inputs()),
                plan.manifests(),
                [file for study in settings.studies for file in plan.matches(study).values()],
                stamp=watch.stamp(partial(jobs.everything, target == "all")),
            output:
                plan.made(),
                [*map(kept_if_there, FIGURES), "results/report.html"] if target == "all" else [],
            log:
                f"logs/small_run.{target}.log",
            conda:
                ENVIRONMENT
            threads: MAX_THREADS
            resources:
                **needs(mb=4000, minutes=60),
            params:
                order=watch.order(partial(jobs.everything, target == "all")),
            script:
                "../scripts/run_step.py"

        if not Path("results/studies").exists():
            WANTED[target] = getattr(rules, f"small_run.{target}").output
        workflow.ruleorder(*stages, *(f"small_run.{target}" for target in WANTED))
