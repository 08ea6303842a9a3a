import numpy as np
import pandas as pd
import pytest
from scipy import stats
from studies import TWO_GROUPS, cycles, noise, sheet

import pathshift
from pathshift import InputError, compare_genes, read_finished_table, run_deap, run_sets
from pathshift.config.loading import load_config

IDS = [f"g{i}" for i in range(300)]
T = np.random.default_rng(0).normal(size=300) + 6 * (np.arange(300) < 5)
EFFECT, P = T * np.linspace(0.2, 0.4, 300), 2 * stats.norm.sf(np.abs(T))


def saved(tmp_path, columns, **options):
    pd.DataFrame(columns, IDS).to_csv(tmp_path / "table.csv", **options)
    return tmp_path / "table.csv"


@pytest.mark.parametrize(
    "columns",
    [
        {"baseMean": 9, "log2FoldChange": EFFECT, "lfcSE": 1, "stat": T, "pvalue": P, "padj": P},
        {"baseMean": 9, "log2FoldChange": EFFECT, "stat": T**2, "pvalue": P, "padj": 1},
        {"baseMean": 9, "log2FoldChange": EFFECT, "lfcSE": 1, "pvalue": P, "padj": 1},
        {"logFC": EFFECT, "logCPM": 3, "F": T**2, "PValue": P, "FDR": 1},
        {"logFC": EFFECT, "logCPM": 3, "LR": T**2, "PValue": P},
        {"logFC": EFFECT, "AveExpr": 3, "t": T, "P.Value": P, "adj.P.Val": 1, "B": -T},
        {"p_val": P, "avg_log2FC": EFFECT, "pct.1": 0.5, "pct.2": 0.1, "p_val_adj": 1},
        {"Fold Change": 2**EFFECT, "p-value": P, "-log10(p-value)": -np.log10(P)},
        {"FC": np.sign(T) * 2 ** np.abs(EFFECT), "p": P},
    ],
)
def test_each_program_gives_the_same_effect_and_statistic(tmp_path, columns):
    for table in saved(tmp_path, columns), pd.DataFrame(columns, IDS):
        found = compare_genes(read_finished_table(table)).set_index("gene")
        assert found.index[0] == IDS[T.argmax()]
        assert np.allclose(found.loc[IDS, ["effect", "moderated_t"]].T, [EFFECT, T])
        assert found[["p_value", "q_value"]].isna().all(axis=None)


def test_one_statistic_needs_no_header_and_one_of_many_can_be_named(tmp_path):
    tables = [
        read_finished_table(saved(tmp_path, {"x": T}, header=False, sep="\t")),
        read_finished_table(saved(tmp_path, {"IL6": T}, index_label="gene")),
        read_finished_table(saved(tmp_path, {"IL6": T, "TNF": -T}), statistic="il6"),
        read_finished_table(pd.Series(T, IDS)),
    ]
    for table in tables:
        assert np.allclose(compare_genes(table).set_index("gene").loc[IDS, "effect"], T)


def test_an_empty_row_does_not_hide_a_header_that_leaves_the_ids_unnamed(tmp_path):
    (tmp_path / "t.csv").write_text(",logFC,t,P.Value\na,1,3,0.01\n\nb,-1,-2,0.2\nc,0.1,1,0.5\n")
    found = compare_genes(read_finished_table(tmp_path / "t.csv"))
    assert found["moderated_t"].tolist() == [3, -2, 1]


def test_untested_genes_are_left_out_and_repeats_averaged():
    table = pd.DataFrame({"gene": [*"aabc"], "logFC": [1, 3, -1, 2], "t": [2, 4, -2, np.nan]})
    found = compare_genes(read_finished_table(table))
    assert found[["gene", "effect", "moderated_t"]].to_numpy().tolist() == [
        ["a", 2, 3],
        ["b", -1, -2],
    ]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"pvalue": P, "padj": P}, "which way each gene changed: it has only pvalue, padj"),
        ({"F": T**2, "P.Value": P}, "which way"),
        ({"value": P}, "one sign in 'value'"),
        ({"a": T, "b2": -T}, "could have its statistic in a, b2"),
        ({"logFC.a": T, "logFC.b": T, "F": T**2, "PValue": P}, "several tests"),
        ({"logFC": EFFECT, "t": -T}, "opposite signs"),
        ({"logFC": EFFECT, "pvalue": P / 20}, "only significant genes"),
        ({"logFC": EFFECT, "pvalue": -np.log10(P)}, "outside 0 to 1"),
        ({"FC": EFFECT}, "no fold change takes"),
    ],
)
def test_doubtful_tables_are_refused(tmp_path, columns, message):
    with pytest.raises(InputError, match=message):
        read_finished_table(saved(tmp_path, columns))


def test_a_table_ranks_as_its_samples_do_but_gives_no_rotation_p_values():
    samples = sheet(6, 6)
    values, edges = noise(1000, samples), cycles(100, 10)
    values.iloc[:10, :6] += 5
    regulons = pd.DataFrame({"tf": np.repeat(["A", "B", "C"], 10), "target": IDS[:30], "sign": 1})
    table = read_finished_table(compare_genes(values, samples, TWO_GROUPS))
    for run, own in (run_deap, ["path", "direction"]), (run_sets, []):
        tested = run(values, samples, edges, TWO_GROUPS, regulons=regulons).pathways
        ranked = run(table, pathways=edges, regulons=regulons).pathways
        same = ["score", "activity", "drivers", *own]
        both = [each.set_index("pathway").sort_index() for each in (ranked, tested)]
        pd.testing.assert_frame_equal(*(each[same] for each in both))
        assert both[0]["rank"].corr(both[1]["rank"]) > 0.99
        assert ranked.filter(regex="^[pq]_(?!stands)|z_score").isna().all(axis=None)
        assert ranked.dropna(subset="finding")[["pathway", "regulators"]].to_numpy().tolist() == [
            ["p0000", "A"]
        ]
    regulators = pathshift.run_regulators(table, regulons=regulons)
    assert regulators[["p_value", "q_value"]].isna().all(axis=None)
    assert regulators.query("stands_out")["regulator"].tolist() == ["A"]
    with pytest.raises(InputError, match="is a finished table"):
        pathshift.run_gpc(table, pathways=edges)


@pytest.mark.parametrize(
    ("contrasts", "message"),
    [
        ({"a": {"table": __file__, "block": "donor"}}, "has no samples"),
        ({"a": {"table": __file__}, "b": TWO_GROUPS}, "a table for every contrast"),
        ({"a": {"table": "absent.csv"}}, "no file absent.csv"),
    ],
)
def test_a_config_that_misuses_a_table_is_refused(contrasts, message):
    with pytest.raises(InputError, match=message):
        load_config({"studies": {"s": {"contrasts": contrasts}}})


def test_ligand_signatures_rank_their_pathways_high(data, genes, kegg, collectri):
    signatures = pd.read_table(data / "signatures/cytosig.tsv.gz", index_col="gene")
    places = []
    for name, target, _ in pd.read_table(data / "signatures/targets.tsv").to_numpy():
        table = read_finished_table(signatures[name], genes=genes)
        found = run_deap(table, pathways=kegg, regulons=collectri).pathways.set_index("pathway")
        places.append(found.loc[target, "rank"] / len(found))
    assert np.median(places) <= 0.03
