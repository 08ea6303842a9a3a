# Needs: a prepared study and a parsed collection.
# Makes: each contrast's genes and regulators, every method's tables, and the samples' scores. Quick
# tests share a job; a slow one is prepared, resampled in shards and gathered.

EXTRAS = {file: name for name, method in METHODS.items() for file in method.extras}


for batch in plan.batches:

    rule:
        name:
            f"test_study.{batch.name}"
        input:
            **tested_files(batch.study, batch.collection, batch.contrasts),
            stamp=watch.stamp(partial(jobs.batch, batch)),
        output:
            plan.written_by(batch),
        log:
            f"logs/test_study/{batch.name}.log",
        conda:
            ENVIRONMENT
        threads: batch.work.threads
        resources:
            **needs(mb=4000, mb_per_input_mb=8, minutes=batch.work.minutes),
        params:
            order=watch.order(partial(jobs.batch, batch)),
        script:
            "../scripts/run_step.py"


rule prepare_test:
    input:
        unpack(family_files),
        stamp=watch.stamp(jobs.step),
    output:
        temp(".snakemake/pathshift/{family}/{method}.pickle"),
    log:
        "logs/prepare_test/{family}/{method}.log",
    conda:
        ENVIRONMENT
    threads: thread_per(mb=25)
    resources:
        **needs(mb=4000, mb_per_input_mb=4, minutes=30),
    params:
        order=watch.order(jobs.step),
    script:
        "../scripts/prepare_test.py"


rule resample:
    input:
        test=".snakemake/pathshift/{family}/{method}.pickle",
        stamp=watch.stamp(jobs.step),
    output:
        temp(".snakemake/pathshift/{family}/{method}.{shard}-of-{shards}.pickle"),
    log:
        "logs/resample/{family}/{method}.{shard}-of-{shards}.log",
    conda:
        ENVIRONMENT
    threads: lambda w: plan.sharding(w.family, w.method).threads
    resources:
        **needs(
            mb=4000, mb_per_input_mb=4, minutes=lambda w: plan.sharding(w.family, w.method).minutes
        ),
    params:
        order=watch.order(jobs.step),
    script:
        "../scripts/resample.py"


for name, method in METHODS.items():

    rule:
        name:
            f"gather_{name}"
        input:
            test=f".snakemake/pathshift/{{family}}/{name}.pickle",
            tallies=partial(tallies, name),
            stamp=watch.stamp(partial(jobs.test, method=name)),
        output:
            [f"results/studies/{{family}}/{file}" for file in method.always],
        log:
            f"logs/gather/{{family}}/{name}.log",
        wildcard_constraints:
            family=plan.pattern(plan.sharded(name)),
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            **needs(mb=4000, mb_per_input_mb=4, minutes=30),
        params:
            order=watch.order(partial(jobs.test, method=name)),
        script:
            "../scripts/gather.py"


rule ask_for_extra:
    """A method writes its other files only where it applies, so no job can promise them."""
    input:
        lambda w: f"results/studies/{w.family}/{EXTRAS[w.file]}.tsv",
    output:
        update("results/studies/{family}/{file}"),
    log:
        "logs/ask_for_extra/{family}/{file}.log",
    wildcard_constraints:
        file=plan.pattern(EXTRAS),
    localrule: True
    conda:
        ENVIRONMENT
    shell:
        "test -e {output:q}"
