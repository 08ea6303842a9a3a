"""Download an organism's gene tables."""

from pathlib import Path

from pathshift.workflow.job import job
from pathshift.base.organisms import find_organism
from pathshift.config import Downloads
from pathshift.sources.download import Downloader
from pathshift.sources.gene_tables import download_gene_tables

with job(snakemake):
    downloader = Downloader(Downloads(**snakemake.config.get("downloads") or {}))
    organism = find_organism(snakemake.wildcards.organism)
    download_gene_tables(organism, downloader).write(Path(snakemake.output[0]))
