"""Write the example's inputs."""

from pathlib import Path

from pathshift.workflow.job import job
from pathshift.evaluation.simulation.example import simulate_example
from pathshift.io.tables import write_table

with job(snakemake):
    for name, table in simulate_example()._asdict().items():
        write_table(table, Path(snakemake.output[name]))
