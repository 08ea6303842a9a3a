"""Read a collection's files into signed graphs."""

from pathshift.workflow.job import folder, job
from pathshift.readers.pathways.assembly import read_collection
from pathshift.workflow.inputs import load_gene_index, sources

with job(snakemake) as settings:
    collection = read_collection(
        sources(snakemake.input.files, snakemake.input.manifests, "pathways"),
        load_gene_index(snakemake.input.genes),
        organism=settings["organism"],
        threads=snakemake.threads,
    )
    collection.write(folder(snakemake.output))
