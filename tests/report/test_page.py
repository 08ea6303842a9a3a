"""What the report says before any script runs, and the files beside it."""

import base64
import json
import shutil
import zlib

import networkx as nx
from lxml import etree, html
from report.inputs import CASE, FAMILY, GENE, PATHWAY

from pathshift.io.tables import read_result
from pathshift.report import archive, page, study
from pathshift.report.run import Run


def text_of(results, id):
    tree = html.parse(results / "report.html").getroot()
    return " ".join(tree.get_element_by_id(id).text_content().split())


def test_the_summary_leads_with_regulators_and_findings(results):
    summary = text_of(results, "summary/main/drug")
    genes = read_result(results / "studies/main/drug/genes.tsv").query("q_value <= 0.05")
    up, down = (genes["effect"] > 0).sum(), (genes["effect"] < 0).sum()
    in_order = [
        f"drug: {CASE} against control",
        f"{CASE} (n = 20) and control (n = 20), allowing for batch",
        f"{up} went up ({genes.loc[genes['moderated_t'].idxmax(), 'symbol']}, ",
        f"and {down} down (REPRESSOR",
        "Footprints 1 of 1 footprint stands out",
        "▲ More active Signal",
        "Regulators 1 of 2 transcription factors stands out",
        "▼ Less active REPRESSOR",
        "REPRESSOR leads, through its targets",
        f"graphs: 1 finding 1 of 24 pathways stands out. {PATHWAY} ▲ up q =",
        "Up by its footprint, Signal. Driven by",
        "TARGET↑",
        "explained by REPRESSOR (down)",
        "Best path: LIGAND → RECEPTOR → KINASE1/2 ⊣ REPRESSOR ⊣ TARGET",
        "It reaches REPRESSOR: its 5 targets show it less active",
        "HALLMARK_RISING ▲ up",
        f"{GENE} with Planted module",
    ]
    for words in in_order:
        assert words in summary
        summary = summary.partition(words)[2]


def test_a_method_that_does_not_apply_is_passed_over(results):
    assert "No pathway was tested" not in text_of(results, "summary")
    assert "No pathway of the collection has an edge" in text_of(results, "record")
    assert (results / "studies/main/drug/sets/figures/gpc_filters.svg").exists()


def test_the_summary_says_why_nothing_was_found(results):
    null, summary = text_of(results, "summary/null/few"), text_of(results, "summary")
    assert "No pathway stands out Of 24 pathways" in null and "where chance gives 1.2" in null
    first = read_result(results / "studies/null/few/graphs/deap.tsv")["name"][0]
    assert f"Ranked first, but not significant: {first} (" in null
    assert "a typical set of 100 genes stands out once they move together by about 1." in null
    assert "Nothing was compared. The study has 40 samples" in summary
    assert "has the id nul_08, so it was not drawn" in summary
    assert "has the id null_07" not in summary


def test_an_outlier_is_named_in_words_above_the_findings(results):
    above = text_of(results, "summary").partition(" odd Read as: ")[2].partition("drug: ")[0]
    assert "Warning" in above and "s03" in above
    assert "Far from all others on the first two components: s03" in text_of(results, "samples/odd")
    assert "No check raised a doubt" in text_of(results, "samples/main")


def test_a_finished_table_has_findings_and_says_what_its_q_values_assume(results):
    summary = text_of(results, "summary/sent/given")
    assert "Without samples, its genes are taken to have a typical correlation" in summary
    assert f"{PATHWAY} ▲ up" in summary and "Less active REPRESSOR" in summary
    assert "q =" in summary and "nan" not in text_of(results, "summary").split()
    assert "no samples to check" in text_of(results, "samples/sent")


def test_what_replicates_comes_first(results):
    first = text_of(results, "summary").partition(" main Read as")[0]
    assert f"graphs: 1 of 24 pathways replicated {PATHWAY} ▲ up" in first
    assert "Benjamini Y, Heller R" in text_of(results, "methods")


def test_methods_and_record_come_from_the_run(results):
    methods = text_of(results, "methods")
    for fact in (
        *("99 label permutations", "than 70%", "Haynes WA", "Braun R", "Besag J", "limma's fry"),
        *("targets in regulons.tsv", "MSigDB hallmark sets", "Liberzon A", "per unit of dose"),
    ):
        assert fact in methods
    assert methods.count("(GPC) score") == 1
    assert "Bolstad" not in methods and "Kanehisa" not in methods
    for file in json.loads((results / "provenance.json").read_bytes())["inputs"]:
        assert file["sha256"] in text_of(results, "record")


def test_names_stay_text_in_figures_and_graphml(results):
    figures = results / FAMILY / "figures"
    texts = {
        file.name: list(etree.parse(file).getroot().itertext()) for file in figures.glob("*.svg")
    }
    assert PATHWAY in texts["deap_graph-01-up_a_b.svg"]
    assert f"{GENE}, log2" in texts["gpc_pair-01-b_P_b-planted_module.svg"]
    assert CASE in texts["gpc_coherence.svg"]
    assert any(name.endswith("null_07.svg") for name in texts)
    assert len(list(figures.glob("deap_graph*.svg"))) == 3

    graph = nx.read_graphml(figures / "deap_graph-01-up_a_b.graphml")
    names = nx.get_node_attributes(graph, "name")
    best = {(names[a], names[b], e["sign"]) for a, b, e in graph.edges(data=True) if e["on_path"]}
    assert graph.graph["title"] == PATHWAY
    assert best == {
        ("LIGAND", "RECEPTOR", 1),
        ("RECEPTOR", "KINASE1;KINASE2", 1),
        ("KINASE1;KINASE2", "REPRESSOR", -1),
        ("REPRESSOR", "TARGET", -1),
    }


def test_one_process_gives_the_same_page_as_two(results, tmp_path):
    copy = shutil.copytree(results, tmp_path / "results")
    page.write_page(copy / "report.html")
    assert (copy / "report.html").read_bytes() == (results / "report.html").read_bytes()


def test_a_file_that_is_too_large_is_named_and_left_out(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "LARGEST_FILE", 3)
    (tmp_path / "a.tsv").write_text("abc")
    (tmp_path / "b.tsv").write_text("abcd")
    files = archive.Archive(tmp_path)
    files.add_files(tmp_path.iterdir())
    assert (list(files.entries), files.left_out) == (["a.tsv"], ["b.tsv"])
    files.add_files([tmp_path / "b.tsv"], are_needed=True)
    assert "b.tsv" in files.entries


def test_a_large_study_keeps_its_leading_genes_values(results, tmp_path, monkeypatch):
    monkeypatch.setattr(study, "STUDY_VALUES", 5 * 40)
    run = Run.read(shutil.copytree(results, tmp_path / "results"))
    entries = study.draw_study(run, run.studies[0]).archive.entries
    about = json.loads(zlib.decompress(base64.b64decode(entries["studies/main/values.page.json"])))
    assert (
        about["genes"] == read_result(results / "studies/main/drug/genes.tsv")["gene"][:5].tolist()
    )


def test_snakemake_reports_every_figure_with_its_caption(results, run_workflow, tmp_path):
    folder = results.parent
    arguments = "--configfile", "config.yaml", "--report", tmp_path / "own.html"
    run_workflow(None, *arguments, folder=folder)
    own = (tmp_path / "own.html").read_text(encoding="utf-8")
    assert all(file.name in own for file in results.rglob("*.svg"))
    assert "Solid lines are loess fits" in own
    assert "the boxes should be level" in own
