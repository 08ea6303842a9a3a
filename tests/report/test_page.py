"""The report of one run that holds every kind of study, with names that look like markup."""

import json
import shutil
from pathlib import Path

import networkx as nx
import pytest
from lxml import etree, html
from selenium.webdriver.common.by import By

from pathshift.evaluation.simulation.example import simulate_example
from pathshift.io.tables import read_result
from pathshift.report import page

PATHWAY = '</script><img src=x onerror="alert(1)"> $a_b^$ & {{ 7 }}'
PATHWAY_ID = "../up/*a*`b`_"
GENE = "<b>$P$</b>"
CASE = "_<i>$treated$"
FAMILY = "studies/main/drug/graphs"


@pytest.fixture
def results(run_workflow, tmp_path_factory):
    """The run's results, which the first test to ask for them makes."""
    folder = tmp_path_factory.getbasetemp() / "report"
    if not (folder / "results/report.html").exists():
        folder.mkdir(exist_ok=True)
        run_workflow(write_inputs(folder), "all", cores=2, folder=folder)
    return folder / "results"


def write_inputs(folder):
    names = {"Planted signalling path": PATHWAY, "planted_path": PATHWAY_ID}
    names |= {"PARTNER": GENE, "treated": CASE}
    example = simulate_example()
    example.samples["few"] = [*"ababab", *"c" * (len(example.samples) - 6)]
    for name, table in example._asdict().items():
        table.replace(names).to_csv(folder / f"{name}.tsv", sep="\t", index=False)
    (folder / "sets.gmt").write_text("noise\t\tG001\tG002\tG003\tG004\n")
    files = {"expression": "expression.tsv", "samples": "samples.tsv"}
    drug = {"drug": {"column": "group", "case": CASE, "control": "control"}}
    few = {"few": {"column": "few", "case": "a", "control": "b"}}
    return {
        "pathways": {"graphs": {"path": "edges.tsv"}, "sets": {"path": "sets.gmt"}},
        "deap": {"rotations": 1999},
        "gpc": {"permutations": 99, "min_variance": 0.7},
        "figures": {"pathways": 2, "pairs": 2, "also": ["null_07", "nul_08"]},
        "studies": {
            "main": {**files, "covariates": ["batch"], "contrasts": drug},
            "null": {**files, "contrasts": few, "pathways": ["graphs"], "methods": ["deap"]},
            "unread": files,
        },
    }


def text_of(results, id):
    tree = html.parse(results / "report.html").getroot()
    return " ".join(tree.get_element_by_id(id).text_content().split())


def test_the_first_screen_says_what_was_compared_and_found(results):
    summary = text_of(results, "summary")
    found = (read_result(results / FAMILY / "deap.tsv")["q_value"] <= 0.05).sum()
    assert f"main: {CASE} against control" in summary
    assert f"{CASE} (n = 20) and control (n = 20), allowing for batch" in summary
    assert f"{found} of 24 pathways changed" in summary
    assert f"{PATHWAY} LIGAND → RECEPTOR → KINASE" in summary
    assert f"{GENE} with Planted module" in summary


def test_the_first_screen_says_why_nothing_was_found(results):
    summary = text_of(results, "summary")
    assert "No pathway was tested No pathway of the collection has an edge." in summary
    assert "No pathway was tested Variance explained is too low." in summary
    assert "No pathway changed significantly Of 24 pathways tested" in summary
    assert "unread: nothing was compared" in summary
    assert "has the id nul_08, so it was not drawn" in summary
    assert "has the id null_07" not in summary
    assert "GPC" not in text_of(results, "studies/null/few/graphs")


def test_methods_and_record_come_from_the_run(results):
    methods = text_of(results, "methods")
    for fact in ("1,999 rotations", "99 label permutations", "than 70%", "Haynes WA", "Braun R"):
        assert fact in methods
    assert methods.count("GPC score") == 1
    assert "Bolstad" not in methods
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


def test_sorting_searching_and_choosing_in_a_browser(results, browser, tmp_path):
    alone = Path(shutil.copy(results / "report.html", tmp_path))
    browser.get("about:blank")
    for log in ("browser", "performance"):  # Forget the browser's own start.
        browser.get_log(log)
    browser.get(alone.as_uri())
    deap = browser.find_element(By.ID, f"{FAMILY}/deap")
    table = read_result(results / FAMILY / "deap.tsv").set_index("rank")

    def shown(selector):
        found = deap.find_elements(By.CSS_SELECTOR, f"{selector}[data-rank]:not([hidden])")
        return {int(element.get_attribute("data-rank")): element for element in found}

    def choose(row):
        browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", row)
        row.click()

    assert list(shown("tr")) == table.index.tolist()
    assert list(shown(".viewer div")) == [1]

    heading = deap.find_element(By.XPATH, ".//th[.='Score']")
    for direction in (1, -1):
        heading.click()
        scores = [float(f"{score:.3g}") * direction for score in table["score"][list(shown("tr"))]]
        assert scores == sorted(scores)

    box = deap.find_element(By.CSS_SELECTOR, "input")
    box.send_keys("kinase2")
    assert list(shown("tr")) == [1]
    box.clear()
    box.send_keys("null_")
    ranks = dict(zip(table["pathway"], table.index, strict=True))
    assert len(shown("tr")) == 22

    choose(shown("tr")[ranks["null_07"]])
    ((rank, figures),) = shown(".viewer div").items()
    images = figures.find_elements(By.TAG_NAME, "img")
    assert rank == ranks["null_07"]
    assert [i.is_displayed() and i.get_property("naturalWidth") > 0 for i in images] == [True] * 2

    choose(deap.find_element(By.CSS_SELECTOR, "tr[data-rank]:not(.drawn, [hidden])"))
    assert not shown(".viewer div")
    assert deap.find_element(By.CLASS_NAME, "undrawn").is_displayed()

    assert browser.get_log("browser") == []
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    sent = [e["params"]["request"] for e in events if e["method"] == "Network.requestWillBeSent"]
    assert {r["url"] for r in sent if not r["url"].startswith("data:")} == {alone.as_uri()}


def test_a_large_run_links_to_what_does_not_fit(results, monkeypatch):
    monkeypatch.setattr(page, "FIGURE_BYTES", 100_000)
    monkeypatch.setattr(page, "TABLE_ROWS", 90)
    page.write_page(results / "small.html")
    tree = html.parse(results / "small.html")
    links = tree.xpath("//figure[not(.//img)]//a/@href")
    assert sum(map(len, tree.xpath("//img/@src"))) < 140_000
    assert links and all((results / link).is_file() for link in links)
    assert len(tree.xpath(f"//*[@id='{FAMILY}/gpc']//tr[@data-rank]")) == 90 // 4


def test_the_same_results_give_the_same_page(results):
    page.write_page(results / "again.html")
    assert (results / "again.html").read_bytes() == (results / "report.html").read_bytes()


def test_snakemake_reports_every_figure_with_its_caption(results, run_workflow, tmp_path):
    folder = results.parent
    arguments = "--configfile", "config.yaml", "--report", tmp_path / "own.html"
    run_workflow(None, *arguments, folder=folder)
    own = (tmp_path / "own.html").read_text(encoding="utf-8")
    assert all(file.name in own for file in results.rglob("*.svg"))
    assert "Solid lines are loess fits" in own
    assert "the boxes should be level" in own
