"""Download all that a GEO accession implies."""

from pathlib import Path

from pathshift.workflow.job import job
from pathshift.config import Downloads
from pathshift.sources.download import Downloader
from pathshift.sources.geo import download_geo

with job(snakemake):
    downloader = Downloader(Downloads(**snakemake.config.get("downloads") or {}))
    wanted = snakemake.wildcards
    manifest = download_geo(
        wanted.accession,
        platform=None if wanted.platform == "any" else wanted.platform,
        raw="raw" in wanted.content,
        annotate="annotation" in wanted.content,
        downloader=downloader,
    )
    manifest.write(Path(snakemake.output[0]))
