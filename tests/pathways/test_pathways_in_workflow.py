"""Pathways from a download or a database's files, through the workflow, to results."""

import gzip
import io
import zipfile

import numpy as np
import pandas as pd
from loopback import serve

from pathshift.io.tables import read_result

GENES = 40


def mouse_site(server):
    """Serve tables of the genes Abc0, Abc1..., and a chain of the first six by UniProt id."""
    info = "".join(f"10090\t{100 + n}\tAbc{n}\t-\n" for n in range(GENES))
    links = "".join(f"Q000{n:02}\tGeneID\t{100 + n}\n" for n in range(GENES))
    server.add(
        "/ncbi_gene/DATA/GENE_INFO/Mammalia/Mus_musculus.gene_info.gz",
        gzip.compress(f"#tax_id\tGeneID\tSymbol\tSynonyms\n{info}".encode()),
    )
    server.add(
        "/uniprot/current_release/knowledgebase/idmapping/by_organism/MOUSE_10090_idmapping.dat.gz",
        gzip.compress(links.encode()),
    )
    boxes = "".join(
        f'<DataNode GraphId="{n}"><Xref Database="Uniprot-TrEMBL" ID="Q000{n:02}"/></DataNode>'
        for n in range(6)
    )
    lines = "".join(
        f'<Interaction><Point GraphRef="{n}"/><Point GraphRef="{n + 1}" ArrowHead="Arrow"/>'
        "</Interaction>"
        for n in range(2)
    )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for id, inside in (("WP1", boxes + lines), ("WP2", boxes)):
            archive.writestr(f"{id}.gpml", f'<Pathway Organism="Mus musculus">{inside}</Pathway>')
    name = "wikipathways-20250110-gpml-Mus_musculus.zip"
    server.add("/wikipathways/current/gpml/", f'<a href="./{name}">{name}</a>')
    server.add(f"/wikipathways/current/gpml/{name}", buffer.getvalue())


def test_mouse_symbols_score_on_a_downloaded_pathway_and_on_its_edge_table(run_workflow, tmp_path):
    samples = pd.DataFrame({"sample": [f"s{n}" for n in range(12)], "group": list("ab") * 6})
    values = np.random.default_rng(1).normal(8, 1, (GENES, 12))
    values[:3, ::2] += 3
    symbols = pd.Index([f"Abc{n}" for n in range(GENES)], name="gene")
    pd.DataFrame(values, symbols, list(samples["sample"])).to_csv(tmp_path / "values.csv")
    samples.to_csv(tmp_path / "samples.csv", index=False)
    contrast = {"column": "group", "case": "a", "control": "b"}
    study = {"expression": "values.csv", "samples": "samples.csv", "contrasts": {"c": contrast}}
    with serve() as server:
        mouse_site(server)
        config = {
            "organism": "mouse",
            "downloads": {"mirrors": server.mirrors()},
            "pathways": {"wiki": {"database": "wikipathways"}},
            "studies": {"s": study | {"normalize": "none"}},
            "deap": {"rotations": 999},
            "gpc": {"permutations": 99, "min_variance": 0, "min_alignment": 0},
        }
        run_workflow(config, "results/pathways/wiki/edges.tsv")
    (tmp_path / "back.tsv").write_bytes((tmp_path / "results/pathways/wiki/edges.tsv").read_bytes())
    config["pathways"]["back"] = {"path": "back.tsv"}
    run_workflow(config, "tables")

    wiki, back = (tmp_path / "results/studies/s/c" / name for name in ("wiki", "back"))
    (row,) = read_result(wiki / "deap.tsv").query("path != ''").itertuples()
    assert (row.pathway, row.path) == ("WP1", "Abc0 -> Abc1 -> Abc2")
    assert row.p_value <= 0.01
    assert set(read_result(wiki / "gpc.tsv")["pathway"]) == {"WP1", "WP2"}
    for name in ("deap.tsv", "gpc.tsv", "gpc_pathways.tsv"):
        assert (wiki / name).read_bytes() == (back / name).read_bytes()


def test_interferon_gamma_shows_in_panther(run_workflow, data, tmp_path):
    folder = data / "expression/interferon_GSE161664"
    study = {
        "expression": str(folder / "counts.tsv.gz"),
        "samples": str(folder / "samples.tsv"),
        "contrasts": {"c": {"column": "group", "case": "IFNg", "control": "Control"}},
    }
    config = {
        "genes": str(data / "pathways/idmaps/hgnc_complete_set.txt.gz"),
        "pathways": {"panther": {"path": str(data / "pathways/panther-3.01")}},
        "studies": {"s": study},
    }
    target = "results/studies/s/c/panther/deap.tsv"
    run_workflow(config, target)
    p_values = read_result(tmp_path / target).set_index("name")["p_value"]
    assert len(p_values) >= 110
    assert p_values["Interferon-gamma signaling pathway"] <= 0.05
    assert p_values["JAK/STAT signaling pathway"] <= 0.05
