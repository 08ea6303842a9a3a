# Needs: a prepared study and a parsed collection.
# Makes: deap.tsv, the best path of each pathway with its rotation test.

from pathshift.methods import deap


rule unfold_pathways:
    input:
        "results/pathways/{collection}/collection.parquet",
    output:
        f"{WORK}/{{collection}}.{{max_states,\\d+}}.unfolded.pickle",
    log:
        "logs/unfold_pathways/{collection}.{max_states}.log",
    conda:
        ENVIRONMENT
    threads: thread_per(mb=0.1)
    resources:
        **needs(mb=4000, minutes=30),
    params:
        stamp=stamp(),
    script:
        "../scripts/unfold_pathways.py"


rule prepare_deap:
    input:
        unpack(comparison),
        unfolded=lambda w: plan.unfolded(w.study, w.collection),
    output:
        temp(f"{WORK}/{FAMILY}/deap.pickle"),
    log:
        f"logs/prepare_deap/{FAMILY}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(),
    params:
        recipe=recipe("deap"),
    script:
        "../scripts/prepare_deap.py"


rule rotate:
    input:
        rules.prepare_deap.output,
    output:
        temp(f"{WORK}/{FAMILY}/deap.{{shard}}-of-{{shards}}.pickle"),
    log:
        f"logs/rotate/{FAMILY}.{{shard}}-of-{{shards}}.log",
    conda:
        ENVIRONMENT
    threads: shard_threads("deap")
    resources:
        **needs(mb_per_input_mb=4, minutes=shard_minutes("deap")),
    script:
        "../scripts/rotate.py"


rule gather_deap:
    input:
        test=rules.prepare_deap.output,
        tallies=shards("deap"),
    output:
        [f"results/studies/{FAMILY}/{name}" for name in deap.FILES],
    log:
        f"logs/gather_deap/{FAMILY}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(mb_per_input_mb=4),
    params:
        recipe=recipe("deap"),
    script:
        "../scripts/gather_deap.py"
