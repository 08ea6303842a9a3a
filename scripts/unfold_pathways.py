"""Unfold a collection's graphs, once for all studies and rotations."""

from pathlib import Path

from pathshift.methods.deap.unfold import unfold_pathways
from pathshift.model.collection import Collection
from pathshift.workflow.job import job, save

with job(snakemake.log[0]):
    pathways = Collection.load(Path(snakemake.input[0])).pathways
    max_states = int(snakemake.wildcards.max_states)
    save(unfold_pathways(pathways, max_states, snakemake.threads), snakemake.output[0])
