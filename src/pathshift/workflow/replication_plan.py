"""The `validate` target's jobs that measure GPC's replication, on the run's own studies."""

from pathshift.workflow.job import short_errors
from pathshift.base.errors import InputError, examples
from pathshift.config.gpc import ReplicationSettings
from pathshift.workflow.fingerprints import Job
from pathshift.workflow.jobs import Jobs
from pathshift.workflow.location import WORK
from pathshift.workflow.plan import STUDY_FILES, Plan


class ReplicationPlan:
    """Answers the questions of the replication rules. A `comparison` is one job's name."""

    def __init__(self, plan: Plan, jobs: Jobs, settings: ReplicationSettings) -> None:
        self._config, self._jobs = plan.config, jobs
        self._collection = plan.config.validation.collection
        self._comparisons = {
            f"halves/{contrast}/{split + 1}": (contrast, split + 1, [contrast])
            for contrast in settings.halves
            for split in range(settings.splits)
        } | {f"cohorts/{name}": (name, 0, own) for name, own in settings.cohorts.items()}

    def results(self) -> list[str]:
        """Return the two tables, if any replication was asked for."""
        names = ("replication", "replication_counts") if self._comparisons else ()
        return [f"results/validate/{name}.tsv" for name in names]

    def counts(self) -> list[str]:
        """Return every comparison's counts."""
        with short_errors():
            self._check()
        return [f"{WORK}/replication/{comparison}.parquet" for comparison in self._comparisons]

    def files(self, comparison: str) -> dict[str, str | list[str]]:
        """Return the pathways, and the files of each study in turn."""
        studies = [contrast.split("/")[0] for contrast in self._comparisons[comparison][2]]
        return {
            "studies": [f"results/studies/{s}/{name}" for s in studies for name in STUDY_FILES],
            "collection": f"results/pathways/{self._collection}/collection.parquet",
        }

    def replicating(self, comparison: str) -> Job:
        """Comparing the halves of one split, or one list of cohorts."""
        name, split, contrasts = self._comparisons[comparison]
        tests = [self._jobs.test(f"{each}/{self._collection}", "gpc") for each in contrasts]
        permutations = {"permutations": self._config.validation.permutations}
        settings = {
            "name": name,
            "split": split,
            "contrasts": {
                each: test.settings["contrasts"][each.split("/")[1]]
                for each, test in zip(contrasts, tests, strict=True)
            },
            "gpc": tests[0].settings["methods"]["gpc"] | permutations,
            "seed": self._config.seed,
        }
        return Job([f"replication/{comparison}"], "evaluation", settings, (), tests)

    def gathering(self) -> Job:
        """Pooling the comparisons."""
        with short_errors():
            self._check()
        upstream = list(map(self.replicating, self._comparisons))
        return Job(["validate/replication"], "evaluation", upstream=upstream)

    def _check(self) -> None:
        key = "config key validation.replication"
        known = [f"{s}/{c}" for s, study in self._config.studies.items() for c in study.contrasts]
        for name, _, contrasts in self._comparisons.values():
            if unknown := [contrast for contrast in contrasts if contrast not in known]:
                remedy = f"Use one of: {examples(known)}" if known else "Add it to `studies`"
                raise InputError(key, f"the run has no contrast '{unknown[0]}'", remedy)
            if len(set(contrasts)) < len(contrasts):
                raise InputError(key, f"{name} lists a contrast twice", "List each one once")
        if self._collection not in self._config.pathways:
            cause = f"the run has no '{self._collection}'"
            raise InputError("config key validation.collection", cause, "Name one of `pathways`")
