"""Read a collection's files into signed graphs."""

from pathshift.readers.pathways.assembly import read_collection
from pathshift.workflow.inputs import gene_table, sources
from pathshift.workflow.job import folder, job

with job(snakemake.log[0]):
    collection = read_collection(
        sources(snakemake.input.files, snakemake.input.manifests, "pathways"),
        gene_table(snakemake.input.genes),
        organism=snakemake.params.organism,
        threads=snakemake.threads,
    )
    collection.write(folder(snakemake.output))
