# Needs: a prepared study and a parsed collection.
# Makes: the GPC score of every gene with every tested pathway, and its permutation test.

from pathshift.methods import gpc


rule prepare_gpc:
    input:
        unpack(comparison),
    output:
        temp(f"{WORK}/{FAMILY}/gpc.pickle"),
    log:
        f"logs/prepare_gpc/{FAMILY}.log",
    conda:
        ENVIRONMENT
    threads: thread_per(mb=25)
    resources:
        **needs(mb=4000, mb_per_input_mb=4, minutes=30),
    params:
        recipe=recipe("gpc"),
    script:
        "../scripts/prepare_gpc.py"


rule permute:
    input:
        rules.prepare_gpc.output,
    output:
        temp(f"{WORK}/{FAMILY}/gpc.{{shard}}-of-{{shards}}.pickle"),
    log:
        f"logs/permute/{FAMILY}.{{shard}}-of-{{shards}}.log",
    conda:
        ENVIRONMENT
    threads: shard_threads("gpc")
    resources:
        **needs(mb=4000, mb_per_input_mb=2, minutes=shard_minutes("gpc")),
    script:
        "../scripts/permute.py"


rule gather_gpc:
    input:
        test=rules.prepare_gpc.output,
        tallies=shards("gpc"),
    output:
        [f"results/studies/{FAMILY}/{name}" for name in gpc.FILES],
    log:
        f"logs/gather_gpc/{FAMILY}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(mb=4000, mb_per_input_mb=1, minutes=30),
    params:
        recipe=recipe("gpc"),
    script:
        "../scripts/gather_gpc.py"
