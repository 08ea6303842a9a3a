# Needs: the user's config, or none for the example.
# Makes: `settings`, the validated config, and `plan`, which tells each rule its files.
#
# Rules wrap the user's files in `local()`, so that a module's `prefix` does not move them.

import time
from pathlib import Path

from pathshift.config.loading import check_yaml, load_config
from pathshift.workflow.fingerprints import stamp
from pathshift.workflow.job import repeat_errors, short_errors
from pathshift.workflow.location import ROOT
from pathshift.workflow.plan import EXAMPLE, STUDY_FILES, WORK, Plan
from pathshift.workflow.recovery import give_up_on_bad_input, release_dead_locks
from pathshift.workflow.resources import needs, thread_per

STARTED = time.time()
ENVIRONMENT = "../envs/pathshift.yaml"
FAMILY = "{study}/{contrast}/{collection}"

if not (workflow.overwrite_configfiles or config.keys() & {"studies", "pathways"}):

    configfile: ROOT / "config/example.yaml"


with short_errors():
    for path in workflow.overwrite_configfiles:
        check_yaml(Path(path))
    settings = load_config(config, generated=EXAMPLE.values())
    plan = Plan(settings)

if workflow.is_main_process:
    release_dead_locks(Path(".snakemake").resolve())
    logger.addFilter(give_up_on_bad_input(workflow))


wildcard_constraints:
    study=plan.pattern(settings.studies),
    contrast=plan.pattern(name for s in settings.studies.values() for name in s.contrasts),
    collection=plan.pattern(settings.pathways),
    shard=r"\d+",
    shards=r"\d+",


onerror:
    repeat_errors(Path("logs"), since=STARTED)


def comparison(wildcards):
    """The files that one family of tests is computed from."""
    study = f"results/studies/{wildcards.study}"
    return {
        "study": [f"{study}/{name}" for name in STUDY_FILES],
        "design": local(plan.design_file(wildcards.study, wildcards.contrast)),
        "collection": f"results/pathways/{wildcards.collection}/collection.parquet",
    }


def shards(method):
    """The tallies that a method's gather job adds up."""

    def tallies(w):
        count = plan.sharding(w.study, w.collection, method).shards
        tally = f"{WORK}/{FAMILY}/{method}.{{shard}}-of-{count}.pickle"
        return expand(tally, shard=range(1, count + 1), **w)

    return tallies


def shard_threads(method):
    """The threads of one of a method's shards."""
    return lambda w: plan.sharding(w.study, w.collection, method).threads


def shard_minutes(method):
    """The time limit of one of a method's shards."""
    return lambda w: plan.sharding(w.study, w.collection, method).minutes


def recipe(method):
    """The settings that decide a method's tables."""
    return lambda wildcards: plan.recipe(wildcards.study, wildcards.contrast, method)
