"""Which files the `paper` and `validate` targets make, and what their jobs read.

The rules import this module on every run, so it reads nothing until a target asks.
"""

import math
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from pathshift.workflow.job import short_errors
from pathshift.base.errors import InputError, examples
from pathshift.config import StudySettings
from pathshift.config.evaluation import PaperStudy
from pathshift.evaluation.benchmark import Entry, read_targets, study_files
from pathshift.methods import METHODS
from pathshift.workflow.fingerprints import Job
from pathshift.workflow.jobs import Jobs
from pathshift.workflow.location import WORK
from pathshift.workflow.plan import EXAMPLE, Plan

_SHUFFLES_PER_JOB = {"deap": 25, "gpc": 10}


def paper_folders(plan: Plan) -> list[str]:
    """Return a folder for the simulations, for each planted pathway, and for each real study."""
    config = plan.config
    with short_errors():
        _require("paper.studies", config.paper.studies, config.studies)
        for name, planted in config.paper.planted.items():
            _require(f"paper.planted.{name}.collection", [planted.collection], config.pathways)
    simulated = ["simulated", *(f"planted/{name}" for name in config.paper.planted)]
    studies = [
        f"studies/{'/'.join(family)}/{method}"
        for method in ("deap", "gpc")
        for family in plan.families(method)
        if config.studies[family.study].expression != Path(EXAMPLE["expression"])
        and (method == "deap" or _has_two_groups(config.studies[family.study], family.contrast))
    ]
    folders = [*(simulated if config.paper.simulations else []), *studies]
    return [f"results/paper/{folder}" for folder in folders]


class PaperJobs:
    """What decides the `paper` target's jobs. Each method takes the wildcards of its rule."""

    def __init__(self, plan: Plan, jobs: Jobs) -> None:
        self._config, self._jobs = plan.config, jobs
        paper = plan.config.paper.model_dump(include={"simulations", "resamples"})
        self._simulation = {"simulation": {**paper, "seed": plan.config.seed}}

    def reconstruction(self, graph: str = "") -> Job:
        """Simulating one built-in pathway, or gathering all."""
        return Job([f"paper/simulated.{graph}"], "evaluation", self._simulation)

    def planted(self, planted: str) -> Job:
        """Simulating on a real pathway."""
        own = self._config.paper.planted[planted]
        settings = {**self._simulation, "planted": own.model_dump(mode="json")}
        collection = self._jobs.collection(own.collection)
        return Job([f"paper/planted/{planted}"], "evaluation", settings, (), [collection])

    def presentation(self, method: str, study: str, contrast: str, collection: str) -> Job:
        """Showing a family's results as the method's paper does."""
        family = f"{study}/{contrast}/{collection}"
        test, paper = self._jobs.test(family, method), self._config.paper
        named = paper.studies.get(study, PaperStudy()).model_dump(mode="json")
        settings = {**test.settings, "named": named, "draws": paper.resamples}
        return Job([f"paper/studies/{family}/{method}"], "evaluation", settings, (), [test])


class BenchmarkPlan:
    """Answers the questions of the `validate` target's rules."""

    def __init__(self, plan: Plan, jobs: Jobs) -> None:
        self._plan, self._config, self._jobs = plan, plan.config, jobs

    def ranks(self) -> list[str]:
        """Return each study's ranks."""
        return [f"{WORK}/validate/{study}.ranks.parquet" for study in self._entries()]

    def shuffles(self) -> list[str]:
        """Return every shard of every study's shuffles."""
        shards = {
            method: math.ceil(getattr(self._config.validation, f"{method}_shuffles") / size)
            for method, size in _SHUFFLES_PER_JOB.items()
        }
        return [
            f"{WORK}/validate/{study}.{method}.{shard + 1}-of-{count}.parquet"
            for study in self._sampled()
            for method, count in shards.items()
            for shard in range(count)
        ]

    def verdicts(self) -> list[str]:
        """Return each study's splits and cuts."""
        return [f"{WORK}/validate/{study}.verdicts.parquet" for study in self._sampled()]

    def study_files(self, study: str) -> list[Path]:
        """Return the user's tables of a study."""
        assert self._config.validation.targets
        with short_errors():
            return list(study_files(self._config.validation.targets, study).values())

    def sets_file(self) -> str:
        """Return the gene sets of the splits and cuts."""
        return f"results/pathways/{self._sets}/collection.parquet"

    def pathway_files(self) -> dict[str, Any]:
        """Return what all studies are tested with."""
        name = self._config.validation.collection
        return {
            "genes": self._plan.gene_index(),
            "networks": self._plan.networks(),
            "collection": f"results/pathways/{name}/collection.parquet",
        }

    def ranking(self, trial: str) -> Job:
        """Ranking one study's target."""
        return self._job(f"{trial}.ranks", trial, "collection", "peers")

    def shuffling(self, trial: str, method: str, shard: str, shards: str) -> Job:
        """Running one shard of a study's shuffles."""
        keys = f"{method}_shuffles", "rotations", "permutations"
        return self._job(f"{trial}.{method}.{shard}-of-{shards}", trial, *keys)

    def trying(self, trial: str) -> Job:
        """Splitting one study, and cutting it down."""
        job = self._job(f"{trial}.verdicts", trial, "splits", "peers")
        return replace(job, upstream=[*job.upstream, self._jobs.collection(self._sets)])

    def all_verdicts(self) -> Job:
        """Turning the splits and cuts into rates."""
        return Job(
            ["validate/verdicts"], "evaluation", upstream=[*map(self.trying, self._sampled())]
        )

    def all_ranks(self) -> Job:
        """Comparing the ranks."""
        rankings = list(map(self.ranking, self._entries()))
        entries = {"entries": list(self._entries().values())}
        return Job(["validate/ranks"], "evaluation", entries, (), rankings)

    def all_shuffles(self) -> Job:
        """Turning the shuffles into rates."""
        shuffles = [
            self.shuffling(t, m, "", "") for t in self._sampled() for m in _SHUFFLES_PER_JOB
        ]
        return Job(["validate/shuffles"], "evaluation", upstream=shuffles)

    def _job(self, name: str, study: str, *keys: str) -> Job:
        """Give a job a study's row, and the part of the config with these `validation` keys."""
        wanted: Any = {"seed": True, **dict.fromkeys(METHODS, True), "validation": set(keys)}
        settings = {
            "entry": self._entries()[study],
            "config": self._config.model_dump(mode="json", include=wanted),
        }
        files = self.study_files(study)
        collection = self._jobs.collection(self._config.validation.collection)
        above = [collection, *self._jobs.networks()]
        return Job([f"validate/{name}"], "evaluation", settings, files, above)

    @property
    def _sets(self) -> str:
        return self._config.validation.sets or self._config.validation.collection

    def _sampled(self) -> list[str]:
        return [study for study in self._entries() if len(self.study_files(study)) > 1]

    def _entries(self) -> dict[str, Entry]:
        settings = self._config.validation
        with short_errors():
            entries = read_targets(settings.targets)
            _require("validation.collection", [settings.collection], self._config.pathways)
            _require("validation.sets", [self._sets], self._config.pathways)
        return entries


def _has_two_groups(study: StudySettings, name: str) -> bool:
    contrast = study.contrasts[name]
    return bool(contrast.case) or (len(contrast.weights) == 2 and not contrast.design)


def _require(key: str, names: Iterable[str], known: Collection[str]) -> None:
    if unknown := [name for name in names if name not in known]:
        remedy = f"Use one of: {examples(known)}" if known else "Add it to the config"
        raise InputError(f"config key {key}", f"the run has no '{unknown[0]}'", remedy)
