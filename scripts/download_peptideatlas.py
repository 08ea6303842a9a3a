"""Download the search results of a PeptideAtlas sample."""

from pathlib import Path

from pathshift.workflow.job import job
from pathshift.config import Downloads
from pathshift.sources.download import Downloader
from pathshift.sources.peptideatlas import download_peptideatlas

with job(snakemake):
    downloader = Downloader(Downloads(**snakemake.config.get("downloads") or {}))
    manifest = download_peptideatlas(snakemake.wildcards.accession, downloader)
    manifest.write(Path(snakemake.output[0]))
