# Needs: every family's tables, and every input.
# Makes: the summary tables, the combinations of studies and the record of the run. Results that
# left the config are set aside.


rule summarise:
    input:
        tables=lambda w: [f"{family.folder}/{w.method}.tsv" for family in plan.families(w.method)],
        stamp=watch.stamp(jobs.summary),
    output:
        "results/summary/{method}.tsv",
    log:
        "logs/summarise/{method}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        order=watch.order(jobs.summary),
    script:
        "../scripts/run_step.py"


for name, members in settings.combine.items():

    rule:
        name:
            f"combine.{name}"
        input:
            results=plan.combined_from(name),
            files=local(
                [
                    file
                    for study, contrast in (member.split("/") for member in members)
                    for file in plan.contrast_files(study, [contrast])
                ]
            ),
            stamp=watch.stamp(partial(jobs.combination, name)),
        output:
            plan.combined(name),
        log:
            f"logs/combine/{name}.log",
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            **needs(mb=4000, mb_per_input_mb=4, minutes=30),
        params:
            order=watch.order(partial(jobs.combination, name)),
        script:
            "../scripts/run_step.py"


rule record_provenance:
    input:
        tables=plan.tables(),
        files=local(plan.inputs()),
        manifests=plan.manifests(),
        stamp=watch.stamp(jobs.provenance),
    output:
        "results/provenance.json",
    log:
        "logs/record_provenance.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        order=watch.order(jobs.provenance),
    script:
        "../scripts/run_step.py"
