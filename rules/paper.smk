# Needs: nothing; or, for their parts, the pathway files and studies that the config gives.
# Makes: the figures and tables of the DEAP and GPC papers.

from pathshift.methods import deap
from pathshift.methods import gpc
from pathshift.evaluation.plans import paper_folders, singled_out
from pathshift.evaluation.simulation import RECONSTRUCTIONS

SIMULATION = {
    "simulations": settings.paper.simulations,
    "resamples": settings.paper.resamples,
    "seed": settings.seed,
}


rule simulate_reconstruction:
    output:
        f"{WORK}/paper/{{graph}}.trials.parquet",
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
        simulation=SIMULATION,
        stamp=stamp(),
    script:
        "../scripts/simulate_reconstruction.py"


rule gather_reconstructions:
    input:
        expand(f"{WORK}/paper/{{graph}}.trials.parquet", graph=RECONSTRUCTIONS),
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
        seed=settings.seed,
    script:
        "../scripts/gather_reconstructions.py"


rule simulate_planted:
    input:
        lambda w: f"results/pathways/{settings.paper.planted[w.planted].collection}/collection.parquet",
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
        planted=lambda w: settings.paper.planted[w.planted].model_dump(mode="json"),
        simulation=SIMULATION,
    script:
        "../scripts/simulate_planted.py"


rule present_deap:
    input:
        unpack(comparison),
        results=[f"results/studies/{FAMILY}/{name}" for name in deap.FILES],
        genes="results/studies/{study}/{contrast}/genes.tsv",
    output:
        directory(f"results/paper/studies/{FAMILY}/deap"),
    log:
        f"logs/present_deap/{FAMILY}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(),
    params:
        recipe=recipe("deap"),
        named=lambda w: singled_out(plan, w.study)["pathways"],
        draws=settings.paper.resamples,
    script:
        "../scripts/present_deap.py"


rule present_gpc:
    input:
        unpack(comparison),
        results=[f"results/studies/{FAMILY}/{name}" for name in gpc.FILES],
    output:
        directory(f"results/paper/studies/{FAMILY}/gpc"),
    log:
        f"logs/present_gpc/{FAMILY}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(),
    params:
        recipe=recipe("gpc"),
        named=lambda w: singled_out(plan, w.study),
    script:
        "../scripts/present_gpc.py"


rule paper:
    """The papers' figures and tables, as far as the config has data for them."""
    input:
        lambda w: paper_folders(plan),
