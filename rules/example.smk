# Needs: nothing.
# Makes: the example's study and pathways, with a planted path and a planted gene-pathway pair.


rule simulate_example:
    input:
        stamp=watch.stamp(jobs.example),
    output:
        **{name: local(path) for name, path in EXAMPLE.items()},
    log:
        "logs/simulate_example.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        order=watch.order(jobs.example),
    script:
        "../scripts/simulate_example.py"
