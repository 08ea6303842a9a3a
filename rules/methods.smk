# Needs: a prepared study and a parsed collection.
# Makes: each contrast's genes and regulators, every method's tables, and the samples' scores. Quick
# tests share a job; a slow one is prepared, resampled in shards and gathered.


for batch in plan.batches:

    rule:
        name:
            f"test_study.{batch.name}"
        input:
            **tested_files(batch.study, batch.collection, batch.contrasts),
            settings=watch(partial(jobs.batch, batch)),
        output:
            plan.written_by(batch),
        log:
            f"logs/test_study/{batch.name}.log",
        conda:
            ENVIRONMENT
        threads: batch.work.threads
        resources:
            **needs(mb=4000, mb_per_input_mb=8, minutes=batch.work.minutes),
        script:
            "../scripts/test_study.py"


rule prepare_test:
    input:
        unpack(family_files),
        settings=watch(jobs.step),
    output:
        temp(".snakemake/pathshift/{family}/{method}.pickle"),
    log:
        "logs/prepare_test/{family}/{method}.log",
    conda:
        ENVIRONMENT
    threads: thread_per(mb=25)
    resources:
        **needs(mb=4000, mb_per_input_mb=4, minutes=30),
    script:
        "../scripts/prepare_test.py"


rule resample:
    input:
        test=".snakemake/pathshift/{family}/{method}.pickle",
        settings=watch(jobs.step),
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
    script:
        "../scripts/resample.py"


for name, method in METHODS.items():

    rule:
        name:
            f"gather_{name}"
        input:
            test=f".snakemake/pathshift/{{family}}/{name}.pickle",
            tallies=partial(tallies, name),
            settings=watch(partial(jobs.test, method=name)),
        output:
            [f"results/studies/{{family}}/{file}" for file in method.files],
        log:
            f"logs/gather/{{family}}/{name}.log",
        wildcard_constraints:
            family=plan.pattern(plan.sharded(name)),
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            **needs(mb=4000, mb_per_input_mb=4, minutes=30),
        script:
            "../scripts/gather.py"
