"""Test each gene for one contrast."""

from pathlib import Path

from pathshift.io.files import write_json
from pathshift.io.tables import write_table
from pathshift.stats.genewise import compare_rows
from pathshift.workflow.inputs import load_comparison
from pathshift.workflow.job import folder, job

with job(snakemake.log[0]):
    comparison = load_comparison(folder(snakemake.input.study), snakemake.params.recipe)
    genes = compare_rows(comparison.values, comparison.design, comparison.symbols)
    write_table(genes, Path(snakemake.output.genes))
    write_json(comparison.design.describe(), Path(snakemake.output.design))
