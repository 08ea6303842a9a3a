# Needs: a benchmark of studies with known pathways, and the collection that holds those.
# Makes: where each method ranks them, the false positives when labels are shuffled, and how often
# something stands out of random splits and of studies that are cut down.

from pathshift.config.fields import NAME
from pathshift.workflow.evaluation_plan import BenchmarkPlan

benchmark_plan = BenchmarkPlan(plan, jobs)


rule rank_target:
    input:
        **benchmark_plan.pathway_files(),
        files=lambda w: local(benchmark_plan.study_files(w.trial)),
        stamp=watch.stamp(benchmark_plan.ranking),
    output:
        "results/.work/validate/{trial}.ranks.parquet",
    log:
        "logs/rank_target/{trial}.log",
    wildcard_constraints:
        trial=NAME,
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(mb=4000, minutes=30),
    params:
        order=watch.order(benchmark_plan.ranking),
    script:
        "../scripts/rank_target.py"


rule shuffle_labels:
    input:
        **benchmark_plan.pathway_files(),
        files=lambda w: local(benchmark_plan.study_files(w.trial)),
        stamp=watch.stamp(benchmark_plan.shuffling),
    output:
        "results/.work/validate/{trial}.{method}.{shard}-of-{shards}.parquet",
    log:
        "logs/shuffle_labels/{trial}.{method}.{shard}-of-{shards}.log",
    wildcard_constraints:
        trial=NAME,
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(mb=4000, minutes=60),
    params:
        order=watch.order(benchmark_plan.shuffling),
    script:
        "../scripts/shuffle_labels.py"


rule try_verdicts:
    input:
        **benchmark_plan.pathway_files(),
        sets=benchmark_plan.sets_file(),
        files=lambda w: local(benchmark_plan.study_files(w.trial)),
        stamp=watch.stamp(benchmark_plan.trying),
    output:
        "results/.work/validate/{trial}.verdicts.parquet",
    log:
        "logs/try_verdicts/{trial}.log",
    wildcard_constraints:
        trial=NAME,
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(mb=4000, minutes=60),
    params:
        order=watch.order(benchmark_plan.trying),
    script:
        "../scripts/try_verdicts.py"


rule gather_verdicts:
    input:
        tables=lambda w: benchmark_plan.verdicts(),
        stamp=watch.stamp(benchmark_plan.all_verdicts),
    output:
        runs="results/validate/verdict_runs.tsv",
        summary="results/validate/verdicts.tsv",
    log:
        "logs/gather_verdicts.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        order=watch.order(benchmark_plan.all_verdicts),
    script:
        "../scripts/gather_verdicts.py"


rule gather_ranks:
    input:
        tables=lambda w: benchmark_plan.ranks(),
        stamp=watch.stamp(benchmark_plan.all_ranks),
    output:
        ranks="results/validate/ranks.tsv",
        summary="results/validate/relevance.tsv",
        figure="results/validate/relevance.svg",
        regulators="results/validate/regulators.tsv",
        training="results/validate/relevance_by_training.tsv",
    log:
        "logs/gather_ranks.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        order=watch.order(benchmark_plan.all_ranks),
    script:
        "../scripts/gather_ranks.py"


rule gather_shuffles:
    input:
        tables=lambda w: benchmark_plan.shuffles(),
        stamp=watch.stamp(benchmark_plan.all_shuffles),
    output:
        counts="results/validate/shuffles.tsv",
        summary="results/validate/calibration.tsv",
        figure="results/validate/calibration.svg",
    log:
        "logs/gather_shuffles.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        order=watch.order(benchmark_plan.all_shuffles),
    script:
        "../scripts/gather_shuffles.py"


rule validate:
    """Calibration and relevance on a benchmark of real studies, and GPC's replication."""
    input:
        replication_plan.results(),
        [*rules.gather_ranks.output, *rules.gather_shuffles.output, *rules.gather_verdicts.output]
        if settings.validation.targets or not replication_plan.results()
        else [],
