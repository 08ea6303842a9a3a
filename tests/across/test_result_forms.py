"""One known result, as many programs write it: each form is read right, or refused."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pathshift import InputError, read_finished_table
from pathshift.io.tables import read_result

IDS = [f"G{number}X" for number in range(300)]
T = np.r_[9, np.random.default_rng(0).normal(0, 2, 299)]
LFC, P = T * np.linspace(0.4, 0.2, 300), 2 * stats.norm.sf(np.abs(T))
Q = stats.false_discovery_control(P)

EFFECTS = [
    {"log2FoldChange": LFC},
    {"avg_logFC": LFC * np.log(2)},
    {"b": LFC * np.log(2), "se_b": 0.3},
    {"log10 fold change": LFC * np.log10(2)},
    {"logFC": LFC * np.log(2), "Fold change": 2**LFC},
    {"Log2 fold change": LFC, "Linear fold change": 2**LFC, "std error (log2)": 0.4},
    {"log2FC": LFC, "abs_log2FC": np.abs(LFC), "shrunken log2FC": LFC / 2},
    {"Student's T-test Difference a_b": LFC},
]
TESTS = [
    {"stat": T, "pvalue": P, "padj": Q},
    {"-log10(pvalue)": -np.log10(P)},
    {"log10P": np.log10(P), "FDR": Q},
    {"BY.p.value": np.minimum(6 * Q, 1), "P-value": P},
    {"Student's T-test Test statistic a_b": T, "-Log Student's T-test p-value a_b": -np.log10(P)},
    {"Tvalue": T, "DF": 4},
    {"LR": T**2, "PValue": P},
]


def table_of(columns):
    return pd.DataFrame({"gene": IDS} | columns)


def assert_right(table):
    assert np.allclose(table.measured.loc[IDS, ["effect", "t"]].T, [LFC, T])


@given(st.sampled_from(EFFECTS), st.sampled_from(TESTS), st.data())
def test_each_form_is_read_right_or_refused(tmp_path_factory, effect, test, data):
    table, path = table_of(effect | test), tmp_path_factory.mktemp("form") / "table.csv"
    fault = data.draw(st.sampled_from([None, None, "stacked", "top"]))
    if fault == "stacked":
        table = pd.concat([table.assign(cluster=0), table[:200].assign(cluster=1)])
    elif fault == "top":
        table = table.iloc[np.argsort(P)[:60]]
    separator, decimal = data.draw(st.sampled_from([",.", "\t.", ";,"]))
    table.to_csv(path, index=False, sep=separator, decimal=decimal)
    if fault:
        with pytest.raises(InputError, match=r"again for each 'cluster'|not a list of hits"):
            read_finished_table(path)
    if fault != "top":
        assert_right(read_finished_table(path, where={"cluster": 0} if fault else {}))


@pytest.mark.parametrize("effect", EFFECTS)
@pytest.mark.parametrize("test", TESTS)
def test_every_effect_goes_with_every_test(effect, test):
    assert_right(read_finished_table(table_of(effect | test)))


def test_keys_name_the_columns_that_no_rule_knows():
    table = table_of({"delta": LFC, "prob": P, "other": -LFC})
    with pytest.raises(InputError, match="effect and p_value"):
        read_finished_table(table)
    assert_right(read_finished_table(table, effect="delta", p_value="prob"))
    two = table_of({"a_logFC": LFC[::-1], "a_pval": P[::-1], "b_logFC": LFC, "b_pval": P})
    with pytest.raises(InputError, match="several tests"):
        read_finished_table(two)
    assert_right(read_finished_table(two, effect="b_logFC", p_value="b_pval"))


def test_stacked_tests_are_found_behind_row_names_that_r_made_unique(run_workflow, tmp_path):
    one = table_of({"p_val": P, "avg_log2FC": LFC})
    both = pd.concat([one.assign(cluster="B cells"), one.assign(cluster="T", avg_log2FC=-LFC)])
    both.set_axis([*IDS, *(f"{id}.1" for id in IDS)]).to_csv(tmp_path / "markers.csv")
    with pytest.raises(InputError, match=r"B cells, T\). Choose one with where: \{cluster: B"):
        read_finished_table(tmp_path / "markers.csv")
    assert_right(read_finished_table(tmp_path / "markers.csv", by="cluster")["B_cells"])
    contrasts = {"all": {"table": "markers.csv", "by": "Cluster"}}
    run_workflow({"studies": {"s": {"contrasts": contrasts}}}, "all")
    for name, effect in (("all-B_cells", 3.6), ("all-T", -3.6)):
        genes = read_result(tmp_path / f"results/studies/s/{name}/genes.tsv")
        assert genes["effect"][0] == pytest.approx(effect)


def test_probes_of_one_gene_are_no_stack():
    table = table_of({"logFC": LFC, "t": T, "way": np.where(T > 0, "up", "down")})
    assert len(read_finished_table(table.assign(gene=IDS[:150] * 2)).genes) == 150


@pytest.mark.parametrize("word", ["inf", "Inf", "Infinity", "1.79769e+308", "1.#INF", "∞"])
def test_an_infinite_change_is_capped_and_counted(tmp_path, word):
    rows = [f"TOP\t{word}", f"LOW\t-{word}", *map("{}\t{}".format, IDS, T, strict=True)]
    (tmp_path / "list.rnk").write_text("\n".join(rows))
    table = read_finished_table(tmp_path / "list.rnk")
    assert table.measured["t"][["TOP", "LOW"]].tolist() == [9, -9]
    assert table.qc.table().query("action == 'changed'")["count"].tolist() == [2]


def test_a_gene_with_a_statistic_needs_no_fold_change():
    table = read_finished_table(table_of({"logFC": np.r_[np.nan, LFC[1:]], "t": T}))
    assert table.measured.loc[IDS[0], ["effect", "t"]].tolist() == pytest.approx([2.7, 9], 0.01)


def test_differences_of_unlogged_values_are_refused_and_their_t_can_be_used():
    table = table_of({"logFC": 400 * LFC, "t": T})
    with pytest.raises(InputError, match=r"no log2 change.*statistic"):
        read_finished_table(table)
    assert np.allclose(read_finished_table(table, statistic="t").measured.loc[IDS, "t"], T)


def test_naming_a_statistic_does_not_let_a_filtered_table_through():
    with pytest.raises(InputError, match="only significant"):
        read_finished_table(table_of({"a_logFC": LFC, "a_FDR": P / 50}), statistic="a_logFC")


def test_a_workbook_of_several_results_needs_its_sheet(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "supplement.xlsx") as book:
        pd.DataFrame({"About": ["Two tests"]}).to_excel(book, sheet_name="Notes", index=False)
        table_of({"logFC": -LFC, "t": -T}).to_excel(book, sheet_name="KO vs WT", index=False)
        table_of({"lfc": LFC, "z": T}).to_excel(book, sheet_name="IFN", index=False)
    for keys in ({}, {"sheet": "mock"}):
        with pytest.raises(InputError, match="KO vs WT, IFN"):
            read_finished_table(path, **keys)
    assert_right(table := read_finished_table(path, sheet="ifn"))
    assert "sheet 'IFN'" in table.reading
