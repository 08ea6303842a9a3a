"""What decides the jobs that draw and write. Each method takes the wildcards of its rule."""

from pathshift.workflow.fingerprints import Job
from pathshift.workflow.jobs import Jobs
from pathshift.workflow.plan import Plan
from pathshift.workflow.sharding import methods_of


class ReportJobs:
    """The report's jobs in one plan."""

    def __init__(self, plan: Plan, jobs: Jobs) -> None:
        self._config, self._jobs = plan.config, jobs

    def figures(self, study: str, contrast: str, collection: str) -> Job:
        """Drawing one family's figures."""
        family, methods = (
            f"{study}/{contrast}/{collection}",
            methods_of(self._config.studies[study]),
        )
        settings = {"methods": methods, "figures": self._config.figures.model_dump(mode="json")}
        tests = [self._jobs.test(family, method) for method in methods]
        return Job([f"figures/{family}"], "report", settings, (), tests)

    def qc_figures(self, study: str) -> Job:
        """Drawing a study's QC figures, grouped as its first contrast is."""
        contrasts = list(self._config.studies[study].contrasts.values())[:1]
        settings = {
            "grouping": [key for first in contrasts for key in (first.column, first.control)]
        }
        return Job([f"qc_figures/{study}"], "report", settings, (), [self._jobs.study(study)])

    def report(self) -> Job:
        """Writing the page."""
        return Job(["report"], "report", upstream=[self._jobs.provenance()])
