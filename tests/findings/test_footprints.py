"""Footprints: how they are read, which maps they speak for, and the drugs that they find."""

import numpy as np
import pandas as pd
import pytest
from findings.maps import cascade, footprints_of, names, run
from studies import TWO_GROUPS

from pathshift import (
    InputError,
    compare_genes,
    prepare_study,
    read_finished_table,
    run_deap,
    run_regulators,
)
from pathshift.methods.ranking.activity import MEMBERS_DISAGREE
from pathshift.model.curated import borrows, speaks_for
from pathshift.model.pathway import Pathway
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.pathways.footprints import read_footprints


@pytest.mark.parametrize(
    ("footprint", "titles"),
    [
        ("EGFR", ["ErbB signaling pathway", "Signaling by EGFR", "EGF/EGFR Signaling Pathway"]),
        ("JAK.STAT", ["JAK/STAT signaling pathway", "Jak-STAT signaling pathway"]),
        ("HALLMARK_MTORC1_SIGNALING", ["mTOR signaling pathway", "MTOR signalling"]),
        ("My_own", ["My own pathway"]),
    ],
)
def test_a_footprint_speaks_for_its_pathway_in_any_database(footprint, titles):
    others = ["Signaling by EGFR in Cancer", "Signaling pathway", "Amino acids regulate mTORC1"]
    pathways = [Pathway.build(f"p{n}", title, []) for n, title in enumerate(titles + others)]
    marks = speaks_for([footprint], pathways).toarray().ravel().tolist()
    assert marks == [1] * len(titles) + [0] * len(others)


def test_diseases_and_overviews_borrow_and_growth_hormone_does_not():
    ids = ["hsa04934", "mmu04936", "hsa05200", "hsa01100", "hsa04935", "hsa04010"]
    assert [borrows(id, "") for id in ids] == [True] * 4 + [False] * 2
    assert borrows("WP1", "Viral Infection") and not borrows("WP2", "Wnt signaling")


def test_a_footprint_ranks_and_calls_its_map_against_the_members(changed):
    footprints = footprints_of(MAPK=range(500, 600), WNT=range(600, 700), p53=range(700, 800))
    maps = [
        cascade("a", range(30), name="MAPK signaling pathway"),
        cascade("b", range(30)),
        cascade("c", range(100, 130), name="Signaling by WNT"),
    ]
    table = run(changed([(range(500, 600), -1), (range(30), 0.3)], footprints=footprints), *maps)
    said = table.loc["a", ["rank", "activity", "activity_from", "own_footprint", "caveat"]]
    assert said.tolist() == [1, "down", "footprint", "MAPK", MEMBERS_DISAGREE]
    assert table["rank_own"].gt(0).to_dict() == {"a": True, "b": False, "c": False}


def test_a_treatment_that_moves_every_footprint_favours_no_map(changed):
    titles = ["MAPK", "WNT", "p53", "VEGF", "EGFR", "TNFa", "NFkB", "PI3K", "TGFb", "Trail"]
    footprints = footprints_of(**{t: range(40 * n, 40 * n + 40) for n, t in enumerate(titles)})
    maps = [cascade(title, range(1000, 1010)) for title in titles]
    everything, one = (changed([(range(n), 1)], footprints=footprints) for n in (400, 40))
    assert run(everything, *maps)["rank_own"].max() < 2 < 10 < run(one, *maps)["rank_own"].max()


@pytest.mark.parametrize(
    "header", ["pathway,gene,weight", "source,target,weight", "Pathway;GeneSymbol;Weight"]
)
def test_sources_of_any_spelling_make_one_table(changed, tmp_path, header):
    mark = header[-7]
    rows = [header, *(mark.join(["Mine", gene, "-2"]) for gene in names(range(20)))]
    (tmp_path / "a.csv").write_text("\n".join(rows))
    plain = pd.DataFrame({"gs_name": "Plain", "gene_symbol": names(range(10, 40))})
    study = changed([(range(20), 1)]).sampled.study
    table = run_regulators(study, contrast=TWO_GROUPS, footprints=[tmp_path / "a.csv", plain])
    assert table[["regulator", "activity"]].to_numpy().tolist() == [
        ["Mine", "down"],
        ["Plain", "up"],
    ]


@pytest.mark.parametrize(
    ("second", "links", "message"),
    [
        ("pathway,gene\nA,g2", "A,p", "different footprints named A"),
        ("pathway,source,target,sign\nB,g1,g2,1", "A,p", "has edges"),
        ("pathway,gene\nB,g2", "C,p", "no footprint C"),
    ],
)
def test_faulty_footprints_are_refused(tmp_path, second, links, message):
    files = [tmp_path / name for name in ("a.csv", "b.csv", "links.csv")]
    for file, text in zip(
        files, ["pathway,gene\nA,g1", second, f"footprint,pathway\n{links}"], strict=True
    ):
        file.write_text(text)
    with pytest.raises(InputError, match=message):
        read_footprints(files[:2], GeneTable.empty(), links=files[2:])


@pytest.mark.parametrize(
    ("study", "target", "within", "activity"),
    [
        ("egf_mcf10a", "hsa04010", 1, "up"),
        ("braf_inhibitor_melanoma", "hsa04010", 1, "down"),
        ("pi3k_inhibitor_mcf10a", "hsa04151", 3, "down"),
    ],
)
def test_a_kinase_pathway_leads(real, known, study, target, within, activity):
    prepared = prepare_study(*real(f"perturbation/{study}"))
    table = run_deap(prepared, None, known.kegg, TWO_GROUPS, **known.networks).pathways
    row = table.set_index("pathway").loc[target]
    assert row["rank"] <= within and row["finding"] <= within
    assert (row["activity"], row["finding_name"]) == (activity, row["name"])


def signatures(folder, known, chosen):
    """Yield the row of targets.tsv and the table of maps of each chosen signature."""
    values = pd.read_table(folder / "signatures.tsv.gz", index_col=0)
    for row in pd.read_table(folder / "targets.tsv").query(chosen).itertuples():
        table = read_finished_table(values[row.experiment].dropna(), genes=known.genes)
        yield (
            row,
            run_deap(table, pathways=known.kegg, **known.networks).pathways.set_index("pathway"),
        )


def test_the_drugs_targets_and_their_directions(data, known):
    rows = []
    for row, table in signatures(data / "drugs/geo", known, "kegg == kegg"):
        rank, activity = table.loc[row.kegg.split()[0], ["rank", "activity"]]
        is_wrong = activity not in ("", row.direction)
        rows.append(
            (row.accession + row.label, rank <= 3, rank <= 10, activity == row.direction, is_wrong)
        )
    three, ten, right, wrong = pd.DataFrame(rows).groupby(0).mean().mean()
    assert three >= 0.65 and ten >= 0.75
    assert right >= 0.78 and wrong <= 0.08


def test_no_responding_line_has_mtor_up_after_rapamycin(data, known):
    tables = signatures(data / "drugs/tahoe", known, "label == 'mTOR' and marker_z >= 3")
    assert {table["activity"]["hsa04150"] for _, table in tables} == {"down"}


@pytest.mark.parametrize("is_listed", [False, True])
def test_a_regulator_whose_gene_a_finished_table_hardly_counts_does_not_lead(
    real, known, is_listed
):
    values, samples = real("perturbation/dex_airway")
    genes = compare_genes(prepare_study(values, samples), None, TWO_GROUPS | {"block": "block"})
    table = genes.set_index("gene")[["effect", "moderated_t"]].set_axis(
        ["log2FoldChange", "stat"], axis=1
    )
    if is_listed:
        table.loc["5241"] = [0.1, 0.1]  # PGR
        table["baseMean"] = values.mean(axis=1).rename(str)
    found = run_regulators(read_finished_table(table), regulons=known.networks["regulons"])
    assert found["regulator"][0] == "NR3C1"
    assert "PGR" not in set(found["regulator"]) and "AP1" in set(found["regulator"])
    assert np.isfinite(found["q_stands_out"]).all()
