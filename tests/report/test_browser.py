"""The report in a browser, after it has been copied alone into an empty folder."""

import base64
import json
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import pytest
from lxml import etree
from report.inputs import FAMILY, GENE, PATHWAY
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from pathshift.io.tables import read_result
from pathshift.model.collection import Collection

SHOWN = "main > section:not([hidden])"


class Reader:
    """Does what a reader does, in the view that is showing."""

    def __init__(self, browser, file):
        self.browser, self.address = browser, file.as_uri()

    def open(self, width=1300, **place):
        self.browser.set_window_size(width, 900)
        self.browser.get("about:blank")
        self.browser.get(f"{self.address}#{urlencode(place)}")
        self.settle()

    def settle(self):
        self.browser.execute_async_script("setTimeout(arguments[0], 50)")
        self.until(lambda: self.browser.find_elements(By.CSS_SELECTOR, "body[aria-busy=false]"))

    def until(self, condition):
        return WebDriverWait(self.browser, 10, 0.02).until(lambda _: condition())

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, f"{SHOWN} {selector}")

    def each(self, selector, expression="e.textContent"):
        script = f"return [...document.querySelectorAll(arguments[0])].map((e) => {expression})"
        return self.browser.execute_script(script, f"{SHOWN} {selector}")

    def column(self, number):
        return self.each(f"> div > .table > .scroll td:nth-child({number})")

    def click(self, element):
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()
        self.settle()

    def press(self, words, within=""):
        choices = self.browser.find_elements(By.CSS_SELECTOR, f"{SHOWN} {within} :is(a, button)")
        self.click(choices[self.each(f"{within} :is(a, button)").index(words)])

    def search(self, words):
        box = self.find("input[type=search]")
        box.clear()
        box.send_keys(words)
        self.settle()

    def sees(self, heading):
        return self.until(lambda: "".join(self.each(".detail h2")).startswith(heading))

    def save(self, words, name, within=""):
        file = self.browser.downloads / name
        self.press(words, within)
        self.until(lambda: file.exists() and file.stat().st_size)
        return file.read_bytes()


@pytest.fixture
def reader(results, browser, tmp_path):
    reader = Reader(browser, Path(shutil.copy(results / "report.html", tmp_path)))
    yield reader
    if browser.name == "chrome":  # which keeps logs
        assert browser.get_log("browser") == []
        events = [json.loads(e["message"])["message"] for e in browser.get_log("performance")]
        sent = [e["params"] for e in events if e["method"] == "Network.requestWillBeSent"]
        own = {p["request"]["url"] for p in sent if p["documentURL"].startswith(reader.address)}
        assert {url for url in own if not url.startswith(("data:", "blob:"))} == {reader.address}


def test_every_pathway_has_its_graph_and_evidence_by_keyboard(reader, results):
    reader.open(view="pathways")
    reader.browser.execute_script("arguments[0].focus()", reader.find("tr[tabindex='0']"))
    for row in read_result(results / FAMILY / "deap.tsv").itertuples():
        reader.sees(f"{row.name} ")
        assert reader.each(".graph svg > text")[0] == row.name
        assert len(reader.each(".node > text")) == row.n_nodes
        assert len(reader.each(".path circle")) == row.path_length
        assert "Against chance" in reader.each("figure text")
        assert ("no finding" in reader.find(".detail").text) == (row.q_stands_out > 0.05)
        reader.browser.switch_to.active_element.send_keys(Keys.DOWN)
    assert reader.find(".graph .frame").get_attribute("tabindex") == "0"


def test_search_knows_genes_and_spellings_and_leaves_no_stale_graph(reader):
    reader.open(view="pathways")
    for words, name in {
        "JAK/STAT": "JAK-STAT signaling",
        "met": PATHWAY,  # not metabolism, nor the pathway of METTL3
        "signalling": "JAK-STAT signaling",
        "TARGET": PATHWAY,
        "TGFβ": "TGF-beta",
        "metab": "Carbon metabolism",
    }.items():
        reader.search(words)
        (found,) = reader.column(2)
        assert found.startswith(name) and reader.sees(name)
    reader.search("nothing such")
    assert not reader.column(2) and not reader.each(".detail svg")


def test_sorting(reader, results):
    reader.open(view="pathways")
    q = read_result(results / FAMILY / "deap.tsv").set_index("rank")["q_value"]
    for direction in (1, -1):
        reader.press("q, changed", "th")
        assert (direction * q[list(map(int, reader.column(1)))]).is_monotonic_increasing


def test_a_gene_has_its_change_its_samples_and_its_place_in_the_volcano(reader, results):
    reader.open(view="genes")
    reader.search("repressor")
    reader.sees("REPRESSOR")
    genes = read_result(results / "studies/main/drug/genes.tsv").set_index("gene")
    assert f"{2 ** -genes['effect']['REPRESSOR']:.2g} times lower" in reader.find(".detail").text
    values = pd.read_parquet(results / "studies/main/expression.parquet").set_index("gene")
    heights = dict(reader.each("circle[opacity]", "[e.textContent, e.cy.baseVal.value]"))
    own = values.loc["REPRESSOR"]
    assert np.corrcoef(own, [heights[sample] for sample in own.index])[0, 1] < -0.9999
    ticks = reader.each("figure:first-child text[x='40']", "[+e.textContent, +e.getAttribute('y')]")
    line = np.polyfit(*np.array(ticks).T, 1)
    assert np.polyval(line, own["s01"]) - 3 == pytest.approx(heights["s01"], abs=1)
    (ring,) = reader.each(".data + circle", "[e.cx.baseVal.value, e.cy.baseVal.value]")
    assert f"M{ring[0]:.0f} {ring[1]:.0f}h0" in "".join(reader.each("path", "e.getAttribute('d')"))
    reader.search("LIGAND, TARGET")
    assert sorted(map(str.strip, reader.column(1))) == ["LIGAND", "TARGET"]


def test_a_trend_is_plotted_along_its_column(reader):
    reader.open(view="genes", genes="LIGAND")
    Select(reader.browser.find_element(By.ID, "contrast")).select_by_value("odd/dose")
    reader.until(lambda: "for each unit of dose" in "".join(reader.each(".detail")))
    across = reader.each("circle[opacity]", "e.cx.baseVal.value")
    assert np.corrcoef(across, np.arange(40))[0, 1] > 0.9999


def test_tables_and_figures_save_under_their_studys_name(reader, results):
    reader.open(view="pathways")
    table = reader.save("Save table", "main_drug_graphs_deap.tsv")
    assert table == (results / FAMILY / "deap.tsv").read_bytes()
    file = results / FAMILY / "figures/deap_graph-01-up_a_b.graphml"
    assert reader.save("Save GraphML", f"main_drug_graphs_{file.name}") == file.read_bytes()

    def drawn(svg):
        return [(e.tag, e.text, dict(e.attrib)) for e in etree.fromstring(svg).iter()]

    name = "main_drug_graphs_deap_graph-_up_a_b_"
    saved = reader.save("Save SVG", f"{name}.svg")
    assert drawn(saved) == drawn(file.with_suffix(".svg").read_bytes())
    assert reader.save("Save PNG", f"{name}.png").startswith(b"\x89PNG")
    reader.open(view="paper")
    sheet = reader.save("samples.tsv", "main_samples.tsv")
    assert sheet == (results / "studies/main/samples.tsv").read_bytes()
    assert all(reader.each("a", "e.getAttribute('href').startsWith('#')"))


def test_links_reloading_and_going_back_keep_the_place(reader):
    reader.open()
    reader.press("HALLMARK_RISING")
    reader.sees("HALLMARK_RISING ▲ up")
    reader.search("noise")
    reader.browser.refresh()
    reader.sees("HALLMARK_NOISE")
    assert len(reader.column(2)) == 1
    reader.press("G001", ".detail")
    reader.sees("G001")
    reader.browser.back()
    reader.sees("HALLMARK_NOISE")
    reader.open()
    reader.press("REPRESSOR", ".regulators + .regulators")
    reader.sees("REPRESSOR ▼ down")
    reader.open()
    reader.press(f"{GENE} with Planted module")
    reader.sees(f"{GENE} with Planted module")
    reader.until(lambda: reader.find(".detail img").get_property("naturalWidth"))


def test_a_studys_link_opens_its_samples_and_a_reload_stays_there(reader):
    reader.open()
    reader.click(reader.find("a[href$='study=null']"))
    reader.until(lambda: "Samples of null" in reader.each("svg text"))
    reader.open(view="paper")
    reader.browser.execute_script("scrollTo(0, 500)")
    reader.until(lambda: reader.browser.execute_script("return history.state?.top == 500"))
    reader.browser.refresh()
    reader.settle()
    assert reader.browser.execute_script("return scrollY") == 500


def test_a_rank_explains_itself_and_leads_to_its_footprint(reader):
    reader.open(view="pathways", contrast="main/drug")
    detail = reader.find(".detail").text
    assert "= members" in detail and "+ own factor or footprint" in detail
    assert "up, by its footprint." in detail and "TARGET↑" in detail
    reader.press("Signal", ".detail")
    reader.sees("Signal")


def test_contrasts_are_compared(reader):
    reader.open(view="compare")
    assert {"main/drug", "odd/dose", "REPRESSOR"} <= set(reader.each("svg text"))
    assert PATHWAY in reader.each("[data-table] td")
    reader.click(reader.find("details:has([data-across]) summary"))
    reader.until(lambda: reader.each("[data-across] td"))
    reader.press("▲ up 1", "[data-across]")
    reader.sees(PATHWAY)


def test_a_finished_table_shows_no_test_and_no_samples(reader):
    for view in ("regulators", "genes", "pathways"):
        reader.open(view=view, contrast="sent/given")
        assert {t for t in reader.each("th") if t.startswith("q")} <= {"q, stands out"}
        assert "NaN" not in reader.find("> div").text and not reader.each("circle[opacity]")
    assert "It stands out" in reader.find(".detail").text
    assert reader.each(".path circle") and "Against chance" not in reader.each("figure text")


def test_each_sample_has_its_score(reader, results):
    reader.open(view="pathways", pathways="planted_module")
    scores = read_result(results / "studies/main/graphs.scores.tsv").set_index("pathway")
    points = ".beside > :first-child circle"
    heights = pd.Series(dict(reader.each(points, "[e.textContent, e.cy.baseVal.value]")))
    assert heights.corr(scores.loc["planted_module"][heights.index].astype(float)) < -0.9999
    # The sign of a path's first node must not look like the pathway's direction.
    table = read_result(results / FAMILY / "deap.tsv").query("direction < 0")
    reader.open(view="pathways", pathways=table["pathway"].iloc[0])
    heights = reader.each(".beside > :last-child circle", "e.cy.baseVal.value")
    assert np.mean(heights[20:]) < np.mean(heights[:20])
    reader.open(view="samples")
    assert {"Pathway scores by sample", "Planted module", "s40"} <= set(reader.each("svg text"))


def test_a_phone_has_the_menu_and_labels_that_can_be_read(reader):
    size = "parseFloat(getComputedStyle(e).fontSize) * e.ownerSVGElement.getScreenCTM().a"
    reader.open(width=400)
    for entry in reader.browser.find_elements(By.CSS_SELECTOR, "nav a"):
        reader.click(entry)
        assert reader.each("h1") and min(reader.each("svg text", size), default=9) >= 9
        page = reader.browser.find_element(By.TAG_NAME, "html")
        assert page.get_property("scrollWidth") <= page.get_property("clientWidth")
    reader.open(width=400, view="pathways")
    reader.press("Enlarge")
    assert min(reader.each(".graph text", size)) > 14


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_printing_shows_every_row_and_the_methods(reader, results):
    reader.open()
    pdf = base64.b64decode(reader.browser.print_page())
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True).stdout.decode()
    assert all(f"null_{number:02}" in text for number in range(1, 23))
    assert "Haynes" in text


def test_hypoxia_reads_as_in_a_textbook(browser, data, run_workflow, tmp_path_factory):
    folder, study = (
        tmp_path_factory.getbasetemp() / "hypoxia",
        data / "perturbation/hypoxia_fibroblast",
    )
    files = {"expression": str(study / "expression.tsv.gz"), "samples": str(study / "samples.tsv")}
    contrast = {"column": "group", "case": "case", "control": "control", "block": "block"}
    config = {
        "genes": str(data / "pathways/idmaps/hgnc_complete_set.txt.gz"),
        "pathways": {"kegg": {"path": str(data / "pathways/kegg-hsa")}},
        "regulons": {"path": str(data / "regulons/collectri_human.tsv.gz")},
        "studies": {"cells": {**files, "contrasts": {"hypoxia": contrast}}},
    }
    run_workflow(config, "all", cores=2, folder=folder)
    file = Path(shutil.copy(folder / "results/report.html", tmp_path_factory.mktemp("alone")))
    assert file.stat().st_size < 10e6
    reader = Reader(browser, file)
    reader.open()
    assert reader.find(".regulators p").text.startswith("▲ More active HIF1A")
    assert reader.find(".finding").text.startswith("HIF-1 signaling pathway ▲ up")
    assert "It reaches HIF1A" in reader.find(".finding").text

    reader.open(view="pathways")
    reader.search("MET")
    tested = set(read_result(folder / "results/studies/cells/hypoxia/kegg/deap.tsv")["pathway"])
    kegg = Collection.load(folder / "results/pathways/kegg/collection.parquet")
    holders = {pathway.id for pathway in kegg.pathways if "4233" in pathway.genes}
    assert {name.split()[-1] for name in reader.column(2)} == holders & tested
    reader.search("metabolic pathways")
    assert reader.sees("Metabolic pathways") and reader.each(".path circle")
