"""Proteomics studies through the whole workflow."""

import tarfile

import numpy as np
import pandas as pd
from loopback import serve


def test_accessions_are_downloaded_and_finish_without_the_server(run_workflow, pepxml, tmp_path):
    rng = np.random.default_rng(1)
    sheet = pd.DataFrame({"sample": range(4), "group": ["a", "b"] * 2})
    sheet["accession"] = [f"PAe{number:06}" for number in range(4)]
    sheet.to_csv(tmp_path / "runs.csv", index=False)
    for accession, group in zip(sheet["accession"], sheet["group"], strict=True):
        means = [300 if group == "b" and protein < 2 else 50 for protein in range(30)]
        proteins = np.repeat(range(30), rng.poisson(means))
        matches = [(n + 1, "K" * (p + 1), f"P{p}", 1) for n, p in enumerate(proteins)]
        folder = tmp_path / "site/peptideatlas" / accession
        folder.mkdir(parents=True)
        with tarfile.open(
            folder / f"{accession}_Search_Results_1_201101010000.tar.gz", "w:gz"
        ) as tar:
            tar.add(pepxml("interact.xml", matches), "interact.xml")
    (tmp_path / "edges.csv").write_text("pathway,source,target,sign\nup,P0,P1,1\nflat,P2,P3,-1\n")
    contrasts = {"b": {"column": "group", "case": "b", "control": "a"}}
    with serve(tmp_path / "site") as server:
        config = {
            "downloads": {"mirrors": server.mirrors()},
            "pathways": {"mine": {"path": "edges.csv"}},
            "studies": {
                "atlas": {"samples": "runs.csv", "contrasts": contrasts, "methods": "deap"}
            },
        }
        run_workflow(config, "download")
    run_workflow(config, "tables", cores=2)
    log = "".join(file.read_text() for file in tmp_path.glob(".snakemake/log/*.log"))
    assert 8 < log.count("Finished jobid") < 8 + 20  # two for each accession, and a fixed number
    deap = pd.read_csv(tmp_path / "results/summary/deap.tsv", sep="\t", index_col="pathway")
    assert deap.loc["up", "p_value"] < 0.02 < deap.loc["flat", "p_value"]


def test_interferon_raises_jak_stat_signalling(run_workflow, data, tmp_path):
    folder = data / "proteomics/ifn_dbtrg"
    sheet = pd.read_csv(folder / "a172_dbtrg_sample.csv.gz").rename(columns={"File Name": "sample"})
    sheet["file"] = [folder / f"{name}_protein_groups.tsv.gz" for name in sheet["sample"]]
    sheet[sheet["SampleID"].str.startswith("DBTRG")].to_csv(tmp_path / "runs.csv", index=False)
    contrasts = {"ifn": {"column": "SampleID", "case": "DBTRG_I", "control": "DBTRG_K"}}
    config = {
        "downloads": {"offline": True},
        "genes": str(data / "pathways/idmaps/hgnc_complete_set.txt.gz"),
        "pathways": {"kegg": {"path": str(data / "pathways/kegg-hsa")}},
        "deap": {"rotations": 999},
        "studies": {"dbtrg": {"samples": "runs.csv", "contrasts": contrasts, "methods": "deap"}},
    }
    run_workflow(config, "results/summary/deap.tsv")
    deap = pd.read_csv(tmp_path / "results/summary/deap.tsv", sep="\t", index_col="pathway")
    assert deap.loc["hsa04630", "q_value"] <= 0.05
    assert "STAT1" in deap.loc["hsa04630", "path"]
