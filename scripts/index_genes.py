"""Merge the gene tables into one index."""

from pathlib import Path

from pathshift.workflow.job import job
from pathshift.readers.identifiers import GeneTable
from pathshift.workflow.inputs import sources

with job(snakemake):
    tables = sources(snakemake.input.tables, snakemake.input.manifests, "genes")
    GeneTable.read(tables).save(Path(snakemake.output[0]))
