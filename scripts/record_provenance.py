"""Record the settings, versions and inputs of the run, and set other runs' results aside."""

from pathlib import Path

from pathshift.workflow.job import folder, job
from pathshift.config import Config
from pathshift.io.files import write_json
from pathshift.workflow.outdated import set_aside
from pathshift.workflow.provenance import provenance

with job(snakemake) as settings:
    files, manifests = map(Path, snakemake.input.files), map(Path, snakemake.input.manifests)
    record = provenance(settings["config"], files, settings["inputs"], manifests)
    set_aside(folder(snakemake.output), Config(**settings["config"]))
    write_json(record, Path(snakemake.output[0]))
