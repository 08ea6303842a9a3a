"""What a run finds, writes and refuses."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from pathshift.base.errors import InputError
from pathshift.io.tables import read_result
from pathshift.methods.gpc import GPC, permute, prepare, ranks, scores
from pathshift.methods.gpc.permute import resample
from pathshift.methods.gpc.results import gather
from pathshift.model.pathway import Pathway
from pathshift.stats.resampling import shard_blocks
from pathshift.steps.shards import save_test

PAIR_COLUMNS = (
    "feature gene symbol pathway score rho_case rho_control p_value q_value p_fwer gene_q_value"
    " candidate name specific"
)


def read(path):
    return read_result(path) if path.suffix == ".tsv" else pd.read_parquet(path)


def test_planted_pair_comes_first(simulate):
    study = simulate(1, 25, 25, genes=300, sizes=(8, 10, 12))
    activity = study.values[study.rows(study.pathways[1])].mean(axis=0)
    study.values[200] += 3 * np.where(study.is_case, -1, 1) * (activity - activity.mean())
    best = study.run(permutations=199).top.iloc[0]
    assert (best.gene, best.pathway, best.candidate) == ("g0200", "p1", True)
    assert best.rho_case < -0.8 < 0.8 < best.rho_control
    assert max(best.p_value, best.q_value, best.p_fwer) < 0.05


def test_files_are_identical_for_any_shards_and_threads(simulate, tmp_path):
    study, written = simulate(2, genes=700), []
    for shards, threads in [(1, 1), (3, 2), (9, 1)]:
        test = pickle.loads(pickle.dumps(study.prepare(permutations=100, threads=threads)))
        parts = (
            resample(test, shard_blocks(test.blocks, s, shards), threads) for s in range(shards)
        )
        folder = tmp_path / str(shards)
        gather(test, (pickle.loads(pickle.dumps(part)) for part in parts)).write(folder)
        written.append({path.name: path.read_bytes() for path in folder.iterdir()})
    assert sorted(written[0]) == sorted(GPC.files)
    assert written[0] == written[1] == written[2]


@pytest.mark.parametrize("sizes", [(12, 15), (60, 50), (380, 20)])
def test_a_pathway_does_not_depend_on_the_others(simulate, sizes):
    study = simulate(3, *sizes, genes=600, sizes=(4, 6, 10, 30, 7, 9, 40))
    together = study.run()
    own = ["feature", "score", "rho_case", "rho_control", "p_value", "candidate", "specific"]
    assert together.pathways.tested.sum() > 3
    for number, pathway in enumerate(study.pathways):
        study.pathways = [pathway]
        alone = study.run()
        expected = together.pairs[together.pairs.pathway == pathway.id].reset_index()
        assert_frame_equal(alone.pairs[own], expected[own], check_exact=True)
        assert_frame_equal(
            alone.pathways.drop(columns="summary_p_bonferroni").set_axis([number]),
            together.pathways.drop(columns="summary_p_bonferroni").iloc[[number]],
            check_exact=True,
            check_index_type=False,
        )


def test_working_in_pieces_changes_nothing(simulate, monkeypatch, tmp_path):
    study = simulate(4, 6, 6)
    whole = study.run_unfiltered(top=25)
    pairs = whole.pairs
    assert " ".join(pairs.columns) == PAIR_COLUMNS
    best = pairs.sort_values("score", ascending=False, kind="stable", ignore_index=True).head(25)
    monkeypatch.setattr(permute, "PATHWAYS_AT_ONCE", 3)
    monkeypatch.setattr(ranks, "PAIRS_AT_ONCE", 100)
    monkeypatch.setattr(scores, "PAIRS_AT_ONCE", 100)
    study.run_unfiltered(top=25).write(tmp_path)
    assert_frame_equal(read(tmp_path / "gpc.parquet"), pairs, check_exact=True)
    assert_frame_equal(read(tmp_path / "gpc.tsv"), best, check_dtype=False)
    values = read(tmp_path / "gpc_values.parquet").pivot(
        index="feature", columns="sample", values="value"
    )
    assert values.index.tolist() == sorted(set(best.feature))
    assert (values.to_numpy() == study.values[np.isin(study.genes, best.feature)]).all()


def test_every_excluded_pathway_has_its_reason(simulate):
    study = simulate(5, 20, 20, genes=100, sizes=(10, 10))
    study.values[10:15, study.is_case] = 16 - study.values[10:15, study.is_case]
    study.values[10:20, ~study.is_case] = 2 * study.values[10:20, ~study.is_case] - 8
    study.values[30:32] = 7.1
    study.values[32:34, study.is_case] = 7.1
    study.pathways.append(Pathway.build("absent", "", [], ["x", "y", "g0050"]))
    for name, rows in {"still": (30, 31, 50), "flat": (32, 33), "noise": range(60, 90)}.items():
        study.add(name, rows)
    study.add("everything", range(100))
    result = study.run(min_variance=0.4, min_alignment=0.8)
    assert result.pathways.reason.tolist() == [
        "",
        prepare.LOW_ALIGNMENT,
        prepare.TOO_FEW_GENES,
        prepare.TOO_FEW_VARYING,
        prepare.FLAT_SUMMARY,
        prepare.LOW_VARIANCE,
        prepare.NO_OUTSIDERS,
    ]
    assert set(result.pairs.pathway) == {"p0"}
    assert result.qc.query("item == 'pathways'")["count"].sum() == 7


@pytest.mark.parametrize("adjusted", [False, True])
def test_genes_constant_in_a_group_have_no_score(simulate, adjusted):
    study = simulate(6)
    study.values[70], study.values[71, study.is_case], study.values[3, ~study.is_case] = 2.3, 5.1, 1
    study.covariates = np.random.default_rng(6).normal(size=(27, 1)) if adjusted else None
    result = study.run_unfiltered(remove_components=int(adjusted))
    assert set(study.genes) - set(result.pairs.gene) == {"g0003", "g0070", "g0071"}
    assert result.qc.query("item == 'features'")["count"].tolist() == [3]
    assert result.pairs.notna().all(axis=None)
    assert result.pathways.notna().all(axis=None)
    assert result.null.permuted.sum() == 39 * len(result.pairs)


def test_no_probe_of_a_member_is_paired_with_its_pathway(simulate):
    study = simulate(7, sizes=(5,))
    study.features = [f"{row}_at" for row in range(80)]
    study.genes[40], study.genes[41], study.genes[42] = "g0000", "", ""
    study.genes[43], study.genes[44] = "g0001;g0002;other", "one;two"
    study.pathways.append(Pathway.build("one probe", "", [], ["one", "two"]))
    result = study.run_unfiltered(level="feature")
    assert result.pathways[["n_genes", "n_features"]].values.tolist() == [[5, 7], [2, 1]]
    assert result.pathways.reason.tolist() == ["", prepare.TOO_FEW_GENES]
    assert set(study.features) - set(result.pairs.feature) == {
        f"{r}_at" for r in [*range(5), 40, 43]
    }


def test_labels_move_only_within_blocks(simulate):
    study = simulate(8)
    study.blocks = np.random.default_rng(8).integers(0, 4, 27)
    cases, controls = permute.relabel(study.prepare().design, 50, np.random.default_rng(8))
    assert (np.sort(np.hstack([cases, controls])) == np.arange(27)).all()
    assert (np.sort(study.blocks[cases]) == np.sort(study.blocks[study.is_case])).all()
    assert len(np.unique(cases, axis=0)) == 50


def test_only_the_named_genes_are_tested(simulate):
    study = simulate(9)
    study.genes[70] = "Tp53"
    whole = study.run_unfiltered().pairs.set_index(["pathway", "gene"])
    result = study.run_unfiltered(genes=["TP53, g0003", "g0060", "absent"])
    pairs = result.pairs.set_index(["pathway", "gene"])
    assert set(pairs.feature) == {"Tp53", "g0003", "g0060"}
    assert len(pairs) == 3 * 4 - 1  # g0003 is in a pathway.
    own = ["score", "p_value", "gene_q_value", "candidate", "specific"]
    assert_frame_equal(pairs[own], whole.loc[pairs.index, own])
    assert result.qc.query("action == 'warning'").detail.item().endswith(": absent")
    assert set(study.run(genes="absent").pathways.reason) == {prepare.NONE_ASKED}


def test_a_named_gene_can_show_a_change_that_is_lost_among_all(simulate):
    study = simulate(9, 10, 10, genes=3000, sizes=(8, 10, 12))
    activity = study.values[study.rows(study.pathways[1])].mean(axis=0)
    study.values[200] += np.where(study.is_case, -1.5, 1.5) * (activity - activity.mean())
    everything, named = (study.run(permutations=199, genes=genes) for genes in ([], ["g0200"]))
    assert everything.genes.empty
    assert named.genes.pathway.tolist() == ["p1"]
    assert named.detectable < named.genes.score.item() < everything.detectable


@pytest.mark.parametrize("cause", ["two groups", "5 or more", "filters", "unmeasured", "constant"])
def test_what_is_written_when_nothing_is_tested(simulate, tmp_path, cause):
    simulate(10).run().write(tmp_path / "full")
    study = simulate(10, 4, 23) if cause == "5 or more" else simulate(10)
    if cause == "two groups":
        study.is_case = None
    if cause == "unmeasured":
        study.genes = [f"other{gene}" for gene in study.genes]
    if cause == "constant":
        study.values[:] = 1
    result = study.run(min_variance=1)
    result.write(tmp_path / "none")
    assert result.test.blocks == 0
    assert result.pairs.empty
    assert (result.pathways.reason != "").all()
    [skip] = result.qc.query("action == 'skipped'").detail
    assert ("filters" if cause in ("unmeasured", "constant") else cause) in skip
    names = GPC.always if cause in ("two groups", "5 or more") else GPC.files
    assert {file.name for file in (tmp_path / "none").iterdir()} == set(names)
    for name in names:
        assert list(read(tmp_path / "none" / name)) == list(read(tmp_path / "full" / name))


def test_a_missing_shard_is_noticed(simulate):
    test = simulate(11).prepare()
    with pytest.raises(ValueError, match="16 permutations were counted, not 39"):
        gather(test, [resample(test, range(1))])


def test_limits_are_refused(simulate, monkeypatch):
    with pytest.raises(InputError, match=r"remove_components.*Set it to 23 or less"):
        simulate().prepare(remove_components=24)
    with pytest.raises(InputError, match="5,002 samples"):
        simulate(0, 2501, 2501).prepare()
    monkeypatch.setattr(prepare, "MAX_PAIRS", 319)
    with pytest.raises(InputError, match="80 features and 4 pathways"):
        simulate().prepare()


def test_a_shard_imports_neither_pandas_nor_scipy_stats(simulate, tmp_path):
    code = (
        "import sys; from pathshift.steps.shards import draw_shard;"
        "draw_shard('test', 1, 1, 1, 'tally');"
        "print(sorted({'pandas', 'scipy.stats'} & set(sys.modules)))"
    )
    save_test(GPC.steps, simulate().prepare(), tmp_path / "test")
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path).strip() == b"[]"
