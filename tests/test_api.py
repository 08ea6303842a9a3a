import gzip

import numpy as np
import pandas as pd
import pytest
from loopback import serve
from studies import TWO_GROUPS, cycles, noise, sheet

import pathshift
from pathshift import InputError, read_pathways, run_deap, run_gpc
from pathshift.evaluation.simulation.example import simulate_example

SAMPLES = sheet(3, 3)
VALUES = noise(10, SAMPLES)


def test_ids_may_be_columns_or_the_index_and_pathways_a_table_or_a_file(tmp_path):
    cycles(2).to_csv(tmp_path / "edges.csv", index=False)
    first = run_deap(VALUES, SAMPLES, cycles(2), TWO_GROUPS, rotations=99)
    second = run_deap(
        VALUES.iloc[::-1, ::-1].reset_index(names="gene"),
        SAMPLES.set_index("sample"),
        read_pathways(tmp_path / "edges.csv"),
        TWO_GROUPS,
        rotations=99,
    )
    pd.testing.assert_frame_equal(first.pathways, second.pathways)


def test_id_columns_may_be_capitalised_and_pathways_a_path(tmp_path):
    cycles(2).to_csv(tmp_path / "edges.csv", index=False)
    values, samples = VALUES.reset_index(names="Gene"), SAMPLES.rename(columns=str.title)
    found = run_deap(values, samples, str(tmp_path / "edges.csv"), TWO_GROUPS, rotations=9)
    expected = run_deap(VALUES, SAMPLES, cycles(2), TWO_GROUPS, rotations=9)
    pd.testing.assert_frame_equal(found.pathways, expected.pathways)


@pytest.mark.parametrize(
    "adjustment", [{"covariates": "patient"}, {"block": "patient", "covariates": "age"}]
)
def test_gpc_never_subtracts_the_pairs(adjustment):
    samples = sheet(6, 6, patient=list("abcdef") * 2, age=[30, 41, 52, 63, 35, 47] * 2)
    inputs = noise(20, samples), samples, cycles(2)
    settings = {"permutations": 19, "min_variance": 0, "min_alignment": 0}
    found = run_gpc(*inputs, TWO_GROUPS | adjustment, **settings).top
    paired = run_gpc(*inputs, TWO_GROUPS | {"block": "patient"}, **settings).top
    assert found["score"].max() > 0.5
    pd.testing.assert_frame_equal(found, paired)


def test_an_edited_edge_table_is_read_again():
    edges = cycles(1)
    before = run_deap(VALUES, SAMPLES, edges, TWO_GROUPS, rotations=9).pathways
    edges["sign"] *= -1
    after = run_deap(VALUES, SAMPLES, edges, TWO_GROUPS, rotations=9).pathways
    assert before["score"][0] != after["score"][0]


@pytest.mark.parametrize(
    ("values", "settings", "message"),
    [
        (VALUES.T, {}, "no column for s000"),
        (VALUES.mask(VALUES.iloc[3, 2] == VALUES, np.inf), {}, "text or infinite values for g3"),
        (VALUES.rename({"g1": "g0"}), {}, "g0 twice"),
        (VALUES * 1000, {}, "not on a log2 scale"),
        (VALUES.rename(str.upper), {}, r"\(G1, .*do not overlap.*\(g1, "),
        (VALUES, {"rotation": 9}, "Write 'rotations'"),
    ],
)
def test_bad_arguments_are_refused(values, settings, message):
    with pytest.raises(InputError, match=message):
        run_deap(values, SAMPLES, cycles(2), TWO_GROUPS, **settings)


def test_a_raw_table_with_symbols_gives_the_same_from_memory_as_from_a_file(tmp_path):
    symbols = [f"GENE{i}" for i in range(200)]
    table = {"entrez_id": range(1001, 1201), "symbol": symbols, "hgnc_id": "HGNC:1"}
    pd.DataFrame(table).to_csv(tmp_path / "genes.tsv", sep="\t", index=False)
    counts = np.random.default_rng(0).poisson(np.geomspace(20, 900, 200)[:, None], (200, 6))
    counts = pd.DataFrame(counts, symbols, list(SAMPLES["sample"]))
    counts.to_csv(tmp_path / "counts.csv")
    SAMPLES.to_csv(tmp_path / "sheet.csv", index=False)
    genes = tmp_path / "genes.tsv"
    expected = pathshift.prepare_study(tmp_path / "counts.csv", tmp_path / "sheet.csv", genes=genes)
    assert (expected.summary["normalisation"], expected.expression.index[-1]) == ("tmm", "1200")
    for values, samples in (
        (counts, SAMPLES.set_index("sample")),
        (counts.reset_index(names="Symbol"), SAMPLES.iloc[[0, 1, 2, 3, 4, 5]]),
        (counts.astype(float), SAMPLES.set_index("sample").rename_axis("library")),
    ):
        study = pathshift.prepare_study(values, samples, genes=genes)
        pd.testing.assert_frame_equal(study.expression, expected.expression)
    edges = cycles(40).replace("^g", "GENE", regex=True)
    result = run_deap(study, pathways=edges, contrast=TWO_GROUPS, rotations=9)
    assert result.pathways["path"].str.startswith("GENE").all()
    assert len(result.pathways) == 40


def test_a_prepared_study_hands_its_block_to_its_contrasts():
    samples = SAMPLES.assign(pair=list("abcabc"))
    study = pathshift.prepare_study(VALUES, samples, block="pair", scale="log2")
    expected = pathshift.compare_genes(VALUES, samples, TWO_GROUPS | {"block": "pair"})
    found = pathshift.compare_genes(study, contrast=TWO_GROUPS)
    pd.testing.assert_frame_equal(found, expected, check_dtype=False)


def test_a_design_may_be_a_dataframe():
    design = pd.DataFrame({"one": 1, "case": SAMPLES["group"] == "case"}).set_axis(
        SAMPLES["sample"]
    )
    expected = pathshift.compare_genes(VALUES, SAMPLES, TWO_GROUPS)
    for matrix in design.iloc[::-1], design.astype(int).reset_index():
        found = pathshift.compare_genes(VALUES, SAMPLES, {"design": matrix, "weights": {"case": 1}})
        pd.testing.assert_frame_equal(found, expected)


def test_results_are_short_to_print_and_the_functions_can_be_listed(tmp_path):
    cycles(200).to_csv(tmp_path / "edges.csv", index=False)
    pathways = read_pathways(tmp_path / "edges.csv")
    study = pathshift.prepare_study(noise(1000, sheet(5, 5)), sheet(5, 5), scale="log2")
    arguments = study, None, pathways, TWO_GROUPS
    table = pathshift.read_finished_table(pathshift.compare_genes(study, contrast=TWO_GROUPS))
    results = [run_deap(*arguments, rotations=9), pathshift.run_sets(*arguments)]
    results += [gpc := run_gpc(*arguments, permutations=9), gpc.test]
    assert max(len(repr(thing)) for thing in (pathways, study, table, *results)) < 300
    assert {"run_deap", "prepare_study", "combine"} <= set(dir(pathshift))
    assert all(callable(getattr(pathshift, name)) for name in dir(pathshift))


def test_an_organism_alone_brings_its_gene_tables(tmp_path):
    info = "#tax_id\tGeneID\tSymbol\tSynonyms\tdbXrefs\n10090\t20846\tStat1\t-\t-\n"
    uniprot = "uniprot/current_release/knowledgebase/idmapping/by_organism"
    for name, text in {
        "ncbi_gene/DATA/GENE_INFO/Mammalia/Mus_musculus.gene_info.gz": info,
        f"{uniprot}/MOUSE_10090_idmapping.dat.gz": "P42225\tGeneID\t20846\n",
    }.items():
        (file := tmp_path / "served" / name).parent.mkdir(parents=True)
        file.write_bytes(gzip.compress(text.encode()))
    with serve(tmp_path / "served") as server:
        downloads = server.downloads(tmp_path / "cache").model_dump()
        table = pd.Series({"Stat1": 2.0, "other": -1.0})
        found = pathshift.read_finished_table(table, organism="mouse", downloads=downloads)
    assert found.genes == ["20846", "other"]


def test_results_are_drawn(tmp_path):
    example = simulate_example()
    contrast = {"column": "group", "case": "treated", "control": "control"}
    arguments = example.expression, example.samples, example.edges, contrast
    deap, gpc = run_deap(*arguments, rotations=99), run_gpc(*arguments, permutations=19)
    scores = pathshift.score_samples(pathshift.prepare_study(*arguments[:2]), example.edges)
    figures = {
        "REPRESSOR": pathshift.plot_pathway(deap),
        "MOD3": pathshift.plot_pathway(deap, "planted MODULE"),
        "PARTNER": pathshift.plot_pair(gpc, "partner"),
        "control": pathshift.plot_heat_map(scores, example.samples.set_index("sample")["group"]),
        "Planted signalling path": pathshift.plot_heat_map({"one": deap, "two": deap}),
    }
    for number, (word, figure) in enumerate(figures.items()):
        figure.save(tmp_path / f"{number}.svg")
        assert word in (tmp_path / f"{number}.svg").read_text()
    with pytest.raises(InputError, match=r"no p53\. Name one such as Planted"):
        pathshift.plot_pathway(deap, "p53")
