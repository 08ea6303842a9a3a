# Needs: the user's config, or none for the example.
# Makes: `settings`, the validated config; `plan`, which tells each rule its files; and `jobs`, which
# says what decides each job's results. A rule that `watch`es its job reruns when any of that changes.
#
# Rules wrap the user's files in `local()`, so that a module's `prefix` does not move them.

import time
from functools import partial
from pathlib import Path

from pathshift.base.location import ROOT
from pathshift.config.loading import load_run_config
from pathshift.methods import METHODS
from pathshift.workflow.digest import Digest
from pathshift.workflow.fingerprints import watcher
from pathshift.workflow.job import repeat_errors, short_errors
from pathshift.workflow.jobs import Jobs
from pathshift.workflow.location import STATE
from pathshift.workflow.locks import note_start, release_dead_locks
from pathshift.workflow.plan import EXAMPLE, STUDY_FILES, Plan
from pathshift.workflow.resources import needs, thread_per
from pathshift.workflow.retries import give_up_on_bad_input
from pathshift.workflow.terminal import Terminal

STARTED = time.time()
ENVIRONMENT = "../envs/pathshift.yaml"

if not (workflow.overwrite_configfiles or config.keys() & {"studies", "pathways"}):

    configfile: ROOT / "config/example.yaml"


with short_errors():
    given = workflow.overwrite_configfiles
    files = [*(file for file in workflow.configfiles if Path(file).absolute() not in given), *given]
    settings = load_run_config(config, files, generated=EXAMPLE.values())
    plan = Plan(settings)
jobs, watch = Jobs(plan), watcher(workflow)

if workflow.is_main_process:
    release_dead_locks(STATE.resolve())
    logger.addFilter(give_up_on_bad_input(workflow))
    terminal, digest = Terminal(workflow, logger), Digest(Path("results"), settings, STARTED)


wildcard_constraints:
    study=plan.pattern(settings.studies),
    contrast=plan.pattern(name for s in settings.studies.values() for name in s.contrasts),
    collection=plan.pattern(settings.pathways),
    method=plan.pattern(METHODS),
    shard=r"\d+",
    shards=r"\d+",


onstart:
    terminal.start()
    note_start(STATE, is_local=workflow.local_exec)


onsuccess:
    terminal.finish(digest.reading(), digest.findings())


onerror:
    terminal.finish(digest.reading(), [f"The full log: {log[0]}"])
    repeat_errors(Path("logs"), since=STARTED)


def tested_files(study, collection, contrasts):
    """The files that some contrasts' tests of a collection are computed from."""
    return {
        "study": plan.prepared(study),
        "genes": plan.table_index(study, contrasts),
        "networks": plan.networks(),
        "files": local(plan.contrast_files(study, contrasts)),
        "collection": f"results/pathways/{collection}/collection.parquet" if collection else [],
    }


def family_files(wildcards):
    """The files of a sharded test."""
    study, contrast, collection = wildcards.family.split("/")
    return tested_files(study, collection, [contrast])


def tallies(method, wildcards):
    """Every shard of a test."""
    shards = plan.sharding(wildcards.family, method).shards
    tally = ".snakemake/pathshift/{family}/{method}.{shard}-of-{shards}.pickle"
    return expand(tally, method=method, shard=range(1, shards + 1), shards=shards, **wildcards)
