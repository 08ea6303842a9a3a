"""Record the settings, versions and inputs of the run."""

from pathlib import Path

from pathshift.io.files import write_json
from pathshift.workflow.job import job
from pathshift.workflow.provenance import provenance

with job(snakemake.log[0]):
    files, manifests = map(Path, snakemake.input.files), map(Path, snakemake.input.manifests)
    write_json(provenance(snakemake.params.settings, files, manifests), Path(snakemake.output[0]))
