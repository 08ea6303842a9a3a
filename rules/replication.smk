# Needs: the prepared studies that `validation.replication` names, and a parsed collection.
# Makes: how often GPC's pathways and pairs come again in other samples.

from pathshift.workflow.replication_plan import ReplicationPlan

replication_plan = ReplicationPlan(plan, jobs, settings.validation.replication)


rule replicate:
    input:
        unpack(lambda w: replication_plan.files(w.comparison)),
        stamp=watch.stamp(replication_plan.replicating),
    output:
        "results/.work/replication/{comparison}.parquet",
    log:
        "logs/replicate/{comparison}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(mb=4000, mb_per_input_mb=8, minutes=60),
    params:
        order=watch.order(replication_plan.replicating),
    script:
        "../scripts/replicate.py"


rule gather_replication:
    input:
        tables=lambda w: replication_plan.counts(),
        stamp=watch.stamp(replication_plan.gathering),
    output:
        summary="results/validate/replication.tsv",
        counts="results/validate/replication_counts.tsv",
    log:
        "logs/gather_replication.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        order=watch.order(replication_plan.gathering),
    script:
        "../scripts/gather_replication.py"
