"""Read each regulator's signed targets."""

from pathshift.workflow.job import folder, job
from pathshift.readers.pathways.regulons import read_regulons
from pathshift.workflow.inputs import load_gene_index, sources

with job(snakemake) as settings:
    files = sources(snakemake.input.files, snakemake.input.manifests, "pathways")
    genes = load_gene_index(snakemake.input.genes)
    read_regulons(files, genes, organism=settings["organism"]).write(folder(snakemake.output))
