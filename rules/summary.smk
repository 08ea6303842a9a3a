# Needs: every family's tables, and every input.
# Makes: the summary tables, the combinations of studies and the record of the run. Results that
# left the config are set aside.


rule summarise:
    input:
        tables=lambda w: [f"{family.folder}/{w.method}.tsv" for family in plan.families(w.method)],
        settings=watch(jobs.summary),
    output:
        "results/summary/{method}.tsv",
    log:
        "logs/summarise/{method}.log",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../scripts/summarise.py"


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
            settings=watch(partial(jobs.combination, name)),
        output:
            plan.combined(name),
        log:
            f"logs/combine/{name}.log",
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            **needs(mb=4000, mb_per_input_mb=4, minutes=30),
        script:
            "../scripts/combine.py"


rule record_provenance:
    input:
        tables=plan.tables(),
        files=local(plan.inputs()),
        manifests=plan.manifests(),
        settings=watch(jobs.provenance),
    output:
        "results/provenance.json",
    log:
        "logs/record_provenance.log",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../scripts/record_provenance.py"
