"""Look GPC's results up in the other half of a cohort, or in other cohorts."""

from pathlib import Path

from pathshift.workflow.job import job
from pathshift.analysis import Analysis
from pathshift.config import Contrast, GpcSettings
from pathshift.evaluation.replication import halves, replicate
from pathshift.model.collection import Collection
from pathshift.model.study import Study

with job(snakemake) as settings:
    folders = {Path(file).parent.name: Path(file).parent for file in snakemake.input.studies}
    analyses = {
        name: Analysis.of(
            Study.load(folders[name.split("/")[0]]), Contrast(**own), settings["seed"]
        )
        for name, own in settings["contrasts"].items()
    }
    if settings["split"]:
        analyses = halves(*analyses.values(), settings["split"])
    collection = Collection.load(Path(snakemake.input.collection))
    counts = replicate(settings["name"], analyses, collection, GpcSettings(**settings["gpc"]))
    counts.to_parquet(snakemake.output[0])
