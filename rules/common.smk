# Needs: the user's config, or none for the example.
# Makes: `settings`, the validated config; `plan`, which tells each rule its files; and `jobs`, which
# says what decides each job's results. A rule with its job's `stamp` reruns when any of that changes.
#
# Rules wrap the user's files in `local()`, so that a module's `prefix` does not move them.

import time
from functools import partial
from pathlib import Path

from pathshift.base.location import ROOT
from pathshift.config.loading import load_run_config
from pathshift.methods import METHODS
from pathshift.report.digest import Digest
from pathshift.workflow.checksums import replace_file
from pathshift.workflow.expansion import expanded
from pathshift.workflow.fingerprints import Watcher
from pathshift.workflow.job import repeat_errors, short_errors
from pathshift.workflow.jobs import Jobs
from pathshift.workflow.location import STAMP
from pathshift.workflow.plan import COLLECTION_FILES, EXAMPLE, STUDY_FILES, Plan
from pathshift.workflow.resources import needs, thread_per
from pathshift.workflow.terminal import Terminal

STARTED = time.time()
ENVIRONMENT = "../envs/pathshift.yaml"

if not (workflow.overwrite_configfiles or config.keys() & {"studies", "pathways"}):

    configfile: ROOT / "config/example.yaml"


with short_errors():
    given = workflow.overwrite_configfiles
    files = [*(file for file in workflow.configfiles if Path(file).absolute() not in given), *given]
    settings = expanded(load_run_config(config, files, generated=EXAMPLE.values()))
    plan = Plan(settings)
jobs = Jobs(plan)
watch = Watcher(lambda: Path(rules.record_provenance.output[0]).parents[1])

if workflow.is_main_process:
    replace_file(STAMP, str(STARTED))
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


onsuccess:
    terminal.finish(digest.reading(), digest.findings())


onerror:
    terminal.finish(digest.reading(), [f"The full log: {log[0]}"])
    repeat_errors(Path("logs"), since=STARTED)


def tested_files(study, collection, contrasts):
    """The files that some contrasts' tests of a collection are computed from."""
    files = local(plan.contrast_files(study, contrasts))
    return {**plan.tested_files(study, collection, contrasts), "files": files}


def family_files(wildcards):
    """The files of a sharded test."""
    study, contrast, collection = wildcards.family.split("/")
    return tested_files(study, collection, [contrast])


def tallies(method, wildcards):
    """Every shard of a test."""
    shards = plan.sharding(wildcards.family, method).shards
    tally = ".snakemake/pathshift/{family}/{method}.{shard}-of-{shards}.pickle"
    return expand(tally, method=method, shard=range(1, shards + 1), shards=shards, **wildcards)
