# Needs: nothing; or, for their parts, the pathway files and studies that the config gives.
# Makes: the figures and tables of the DEAP and GPC papers.

from pathshift.evaluation.simulation import RECONSTRUCTIONS
from pathshift.workflow.evaluation_plan import PaperJobs, paper_folders

paper_jobs = PaperJobs(plan, jobs)


rule simulate_reconstruction:
    input:
        stamp=watch.stamp(paper_jobs.reconstruction),
    output:
        "results/.work/paper/{graph}.trials.parquet",
    log:
        "logs/simulate_reconstruction/{graph}.log",
    wildcard_constraints:
        graph=plan.pattern(RECONSTRUCTIONS),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(minutes=10 + settings.paper.simulations / 100),
    params:
        order=watch.order(paper_jobs.reconstruction),
    script:
        "../scripts/simulate_reconstruction.py"


rule gather_reconstructions:
    input:
        trials=expand("results/.work/paper/{graph}.trials.parquet", graph=RECONSTRUCTIONS),
        stamp=watch.stamp(paper_jobs.reconstruction),
    output:
        directory("results/paper/simulated"),
    log:
        "logs/gather_reconstructions.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(),
    params:
        order=watch.order(paper_jobs.reconstruction),
    script:
        "../scripts/gather_reconstructions.py"


rule simulate_planted:
    input:
        lambda w: f"results/pathways/{settings.paper.planted[w.planted].collection}/collection.parquet",
        stamp=watch.stamp(paper_jobs.planted),
    output:
        directory("results/paper/planted/{planted}"),
    log:
        "logs/simulate_planted/{planted}.log",
    wildcard_constraints:
        planted=plan.pattern(settings.paper.planted),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(minutes=30 + settings.paper.simulations / 20),
    params:
        order=watch.order(paper_jobs.planted),
    script:
        "../scripts/simulate_planted.py"


rule present_deap:
    input:
        unpack(lambda w: tested_files(w.study, w.collection, [w.contrast])),
        results=[
            f"results/studies/{{study}}/{{contrast}}/{{collection}}/{name}"
            for name in METHODS["deap"].always
        ],
        genes="results/studies/{study}/{contrast}/genes.tsv",
        stamp=watch.stamp(partial(paper_jobs.presentation, "deap")),
    output:
        directory("results/paper/studies/{study}/{contrast}/{collection}/deap"),
    log:
        "logs/present_deap/{study}/{contrast}/{collection}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(),
    params:
        order=watch.order(partial(paper_jobs.presentation, "deap")),
    script:
        "../scripts/present_deap.py"


rule present_gpc:
    input:
        unpack(lambda w: tested_files(w.study, w.collection, [w.contrast])),
        results=[
            f"results/studies/{{study}}/{{contrast}}/{{collection}}/{name}"
            for name in METHODS["gpc"].always
        ],
        stamp=watch.stamp(partial(paper_jobs.presentation, "gpc")),
    output:
        directory("results/paper/studies/{study}/{contrast}/{collection}/gpc"),
    log:
        "logs/present_gpc/{study}/{contrast}/{collection}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(),
    params:
        order=watch.order(partial(paper_jobs.presentation, "gpc")),
    script:
        "../scripts/present_gpc.py"


rule paper:
    """The papers' figures and tables, as far as the config has data for them."""
    input:
        lambda w: paper_folders(plan),
