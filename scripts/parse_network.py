"""Read the targets of each regulator, or of each footprint."""

from pathlib import Path

from pathshift.workflow.job import folder, job
from pathshift.readers.pathways.footprints import read_footprints
from pathshift.readers.pathways.regulons import read_regulons
from pathshift.workflow.inputs import load_gene_index, sources

with job(snakemake) as settings:
    files = sources(snakemake.input.files, snakemake.input.manifests, "pathways")
    genes, organism = load_gene_index(snakemake.input.genes), settings["organism"]
    if snakemake.wildcards.network == "regulons":
        network = read_regulons(files, genes, organism=organism)
    else:
        links = list(map(Path, snakemake.input.links))
        network = read_footprints(files, genes, organism=organism, links=links)
    network.write(folder(snakemake.output))
