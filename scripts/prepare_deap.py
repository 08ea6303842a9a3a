"""Score the observed data, and run the pilot rotations."""

from pathlib import Path

from pathshift.config import DeapSettings
from pathshift.model.collection import Collection
from pathshift.workflow.inputs import load_comparison
from pathshift.workflow.job import folder, job, load, save

with job(snakemake.log[0]):
    recipe = snakemake.params.recipe
    test = load_comparison(folder(snakemake.input.study), recipe).prepare_deap(
        Collection.load(Path(snakemake.input.collection)),
        load(snakemake.input.unfolded),
        DeapSettings(**recipe["settings"]),
        seed=recipe["seed"],
        required=recipe["required"],
    )
    save(test, snakemake.output[0])
