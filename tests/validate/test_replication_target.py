"""GPC's replication, through the `validate` target."""

from pathshift.evaluation.simulation.example import simulate_example
from pathshift.io.tables import read_result, write_table


def test_the_planted_pair_comes_again_in_another_cohort(run_workflow, tmp_path):
    studies = {}
    for name, seed in {"a": 12, "b": 13}.items():
        example = simulate_example(seed)
        files = {table: f"{name}_{table}.tsv" for table in ("expression", "samples")}
        for table, file in files.items():
            write_table(getattr(example, table), tmp_path / file)
        contrast = {"column": "group", "case": "treated", "control": "control"}
        studies[name] = {**files, "contrasts": {"drug": contrast}}
    write_table(example.edges, tmp_path / "edges.tsv")
    replication = {"halves": "a/drug", "splits": 1, "cohorts": {"both": ["a/drug", "b/drug"]}}
    config = {"pathways": {"kegg": {"path": "edges.tsv"}}, "studies": studies}
    run_workflow(config | {"validation": {"replication": replication}}, "validate", cores=2)
    shares = read_result(tmp_path / "results/validate/replication.tsv").set_index("comparison")
    assert shares.index.tolist() == ["a/drug", "both"]
    assert shares.loc["both", ["n_findings", "findings_specific_again"]].tolist() == [2, 1]
