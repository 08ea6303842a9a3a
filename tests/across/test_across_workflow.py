"""Finished tables, scores, single cells and combinations in one run, against the API."""

import numpy as np
import pandas as pd
from studies import TWO_GROUPS, cycles, noise, sheet

import pathshift
from pathshift.io.tables import read_result, write_table


def test_the_workflow_gives_what_the_api_does_and_follows_changes(
    run_workflow, write_h5ad, tmp_path
):
    def check(table, name):
        write_table(table, tmp_path / "expected.tsv")
        expected = read_result(tmp_path / "expected.tsv")
        pd.testing.assert_frame_equal(read_result(tmp_path / "results" / name), expected)

    samples, random = sheet(5, 5), np.random.default_rng(0)
    values, edges = noise(200, samples), cycles(40)
    values.iloc[:5, :5] += 4
    obs = samples.loc[samples.index.repeat(12)].set_axis([f"c{i}" for i in range(120)])
    counts = random.poisson(5 + 20 * np.outer(obs["group"] == "case", np.arange(200) < 5))
    cells = write_h5ad(counts, obs, pd.DataFrame(index=values.index))
    given = pathshift.compare_genes(values, samples, TWO_GROUPS)
    files = {"x": values.reset_index(names="gene"), "s": samples, "e": edges, "t": given}
    for name, table in files.items():
        write_table(table, tmp_path / f"{name}.tsv")
    table, bulk = {"table": "t.tsv"}, {"expression": "x.tsv", "samples": "s.tsv"}
    studies = {
        "bulk": bulk
        | {"methods": ["deap", "sets", "gpc"], "contrasts": {"c": TWO_GROUPS, "t": table}},
        "cells": {"expression": cells.name, "pseudobulk": "sample", "contrasts": {"c": TWO_GROUPS}},
        "sent": {"contrasts": {"t": table}},
        "plain": bulk,
    }
    config = {"pathways": {"p": {"path": "e.tsv"}}, "studies": studies, "gpc": {"permutations": 9}}
    run_workflow(config | {"combine": {"both": ["bulk/c", "cells/c"]}})

    prepared = pathshift.prepare_study(tmp_path / "x.tsv", samples)
    summed = pathshift.prepare_study(cells, pseudobulk="sample")
    combined = pathshift.combine(
        {"bulk/c": (prepared, TWO_GROUPS), "cells/c": (summed, TWO_GROUPS)}, edges
    )
    assert combined.pathways.query("replicated")["pathway"].tolist() == ["p0000"]
    check(combined.pathways, "combined/both/p/deap.tsv")
    check(combined.paths, "combined/both/p/deap_paths.tsv")
    assert read_result(tmp_path / "results/combined/both/p/sets.tsv").empty
    ranked = pathshift.run_deap(pathshift.read_finished_table(tmp_path / "t.tsv"), pathways=edges)
    for study in "bulk", "sent":
        check(ranked.pathways, f"studies/{study}/t/p/deap.tsv")
    for study in "bulk", "plain":
        check(pathshift.score_samples(prepared, edges), f"studies/{study}/p.scores.tsv")

    write_table(given.assign(effect=2 * given["effect"]), tmp_path / "t.tsv")
    run_workflow(config | {"studies": {"sent": studies["sent"], "plain": studies["sent"]}})
    doubled = read_result(tmp_path / "results/studies/sent/t/p/deap.tsv")
    assert np.allclose(doubled["score"], 2 * ranked.pathways["score"])
    [aside] = (tmp_path / "results/outdated").iterdir()
    for name in "combined/both", "studies/plain/p.scores.tsv", "studies/plain/samples.tsv":
        assert (aside / name).exists()
        assert not (tmp_path / "results" / name).exists()
