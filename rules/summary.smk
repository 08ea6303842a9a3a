# Needs: every family's tables, and every input.
# Makes: the summary tables and the record of the run. Results that left the config are set aside.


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
