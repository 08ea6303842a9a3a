"""Panels, qPCR, TMT and other tables that would pass for something else."""

import numpy as np
import pandas as pd
import pytest
from studies import TWO_GROUPS, expression, sheet

from pathshift import InputError, compare_genes, prepare_study

SAMPLES = sheet(6, 6)
IS_CASE = np.arange(12) < 6


def noise(genes, sd):
    return np.random.default_rng(0).normal(0, sd, (genes, 12))


def effect_of_first(values, **settings):
    study = prepare_study(expression(values, SAMPLES), SAMPLES, **settings)
    return compare_genes(study, contrast=TWO_GROUPS).set_index("gene")["effect"]["g0"]


def test_a_narrow_linear_panel_is_asked_for_its_scale():
    values = np.linspace(5, 15, 60)[:, None] * 2 ** noise(60, 0.15)
    values[0] *= 1 + IS_CASE
    with pytest.raises(InputError, match="scale: linear"):
        effect_of_first(values)
    assert effect_of_first(values, scale="linear") == pytest.approx(1, abs=0.2)


def test_an_earlier_cycle_is_a_rise():
    values = np.linspace(20, 32, 90)[:, None] + noise(90, 0.2)
    values[0] -= 2 * IS_CASE
    with pytest.raises(InputError, match="scale: ct"):
        effect_of_first(values)
    assert effect_of_first(values, scale="ct") == pytest.approx(2, abs=0.2)


@pytest.mark.parametrize("changed", [0, 120])
def test_a_panels_loading_is_taken_out_and_its_real_changes_are_not(changed):
    values = np.linspace(4, 12, 400)[:, None] + noise(400, 0.3) + 0.25 * IS_CASE
    values[:changed] += 2 * IS_CASE
    study = prepare_study(expression(values, SAMPLES), SAMPLES)
    genes = compare_genes(study, contrast=TWO_GROUPS)
    assert (genes["p_value"][genes["gene"].str[1:].astype(int) >= changed] <= 0.05).mean() < 0.08
    assert (genes["effect"] > 1.4).sum() == changed


@pytest.mark.parametrize(
    "title", ["Reporter intensity corrected {0} P{1}", "Abundance: F{1}: 12{0}N, Sample"]
)
@pytest.mark.parametrize("block", [None, "run"])
def test_tmt_plexes_are_allowed_for(title, block):
    plexes = np.array([1, 1, 1, 1, 1, 2, 1, 2, 2, 2, 2, 2])
    names = [
        title.format(n + 1, plex)
        for n, plex in zip([0, 1, 2, 3, 4, 0, 5, 1, 2, 3, 4, 5], plexes, strict=True)
    ]
    by_plex = np.random.default_rng(1).normal(20, 1, (1000, 3))[:, plexes]
    table = pd.DataFrame(2 ** (by_plex + noise(1000, 0.2)), columns=names)
    table.insert(0, "Majority protein IDs", [f"P{10000 + n}" for n in range(1000)])
    study = prepare_study(table, SAMPLES.assign(sample=names, run=plexes), block=block)
    assert compare_genes(study, contrast=TWO_GROUPS)["q_value"].min() > 0.05


def test_a_table_of_single_cells_is_no_study_of_many_replicates():
    counts = np.random.default_rng(0).poisson(np.geomspace(0.01, 3, 3000)[:, None], (3000, 100))
    table = pd.DataFrame(counts * 30).rename(index="g{}".format, columns="cell{}".format)
    with pytest.raises(InputError, match=r"single cells.*min_cells: 1"):
        prepare_study(table)
    assert len(prepare_study(table, min_cells=1).samples) == 100


def test_a_long_table_is_refused_though_it_has_replicates():
    rows = [(kind, f"g{gene}", 50 + gene) for kind in "aabbcc" for gene in range(40)]
    with pytest.raises(InputError, match="a row for each 'gene' and 'cell_type'"):
        prepare_study(pd.DataFrame(rows, columns=["cell_type", "gene", "count"]))


def test_rs_short_header_may_end_in_a_column_that_is_mostly_blank(tmp_path):
    rows = [f"{n}\tg{n}\t{n + 5.5}\t{n + 6.5}\t{'x' * (n == 3)}" for n in range(9)]
    (tmp_path / "x.tsv").write_text("\n".join(["gene\ta\tb\tnote", *rows]))
    assert prepare_study(tmp_path / "x.tsv").expression.loc["g1"].to_dict() == {"a": 6.5, "b": 7.5}


def test_no_name_keeps_an_escape_or_takes_a_column_of_the_results(tmp_path):
    (tmp_path / "x.csv").write_text("gene,a\x1b[2J,b\nG\x1bX,5.5,6.5\nH,7.5,8.5\n")
    assert prepare_study(tmp_path / "x.csv").expression.loc["GX", "a"] == 5.5
    (tmp_path / "x.csv").write_text("gene,pathway,b\nG,5.5,6.5\nH,7.5,8.5\n")
    with pytest.raises(InputError, match="sample called 'pathway'"):
        prepare_study(tmp_path / "x.csv")
