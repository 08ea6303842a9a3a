"""Keep the accepted spectrum matches of one file or PeptideAtlas sample."""

from pathlib import Path

from pathshift.workflow.job import job
from pathshift.config import ProteomicsSettings
from pathshift.readers.proteomics.matches import extract_matches
from pathshift.steps.references import sources

with job(snakemake) as settings:
    extract_matches(
        sources(snakemake.input.files, snakemake.input.manifests, "results"),
        ProteomicsSettings(**settings),
        Path(snakemake.output[0]),
        snakemake.threads,
    )
