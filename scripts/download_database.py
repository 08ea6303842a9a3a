"""Download one release of a pathway database."""

from pathlib import Path

from pathshift.workflow.job import job
from pathshift.base.organisms import find_organism
from pathshift.config import Downloads
from pathshift.sources.databases import download_database
from pathshift.sources.download import Downloader

with job(snakemake):
    downloader = Downloader(Downloads(**snakemake.config.get("downloads") or {}))
    wanted = snakemake.wildcards
    manifest = download_database(
        wanted.database,
        find_organism(wanted.organism),
        None if wanted.release == "current" else wanted.release,
        downloader,
    )
    manifest.write(Path(snakemake.output[0]))
