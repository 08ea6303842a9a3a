"""The example, with names that look like markup and names that are hard to search for."""

import numpy as np
import pandas as pd
from scipy.stats import ttest_ind

from pathshift.evaluation.simulation.example import simulate_example

PATHWAY = '</script><img src=x onerror="alert(1)"> $a_b^$ & {{ 7 }} <!--key-->'
PATHWAY_ID = "../up/*a*`b`_"
GENE = "<b>$P$</b>"
CASE = "_<i>$treated$"
FAMILY = "studies/main/drug/graphs"
RISING = ["LIGAND", "RECEPTOR", "KINASE1", "KINASE2", "TARGET"]


def write_inputs(folder):
    names = {"Planted signalling path": PATHWAY, "planted_path": PATHWAY_ID}
    names |= {"PARTNER": GENE, "treated": CASE, "PHOSPHATASE": "MET", "MOD3": "METTL3"}
    names |= {"Unchanged pathway 1": "JAK-STAT signaling", "Unchanged pathway 2": "TGF-beta"}
    names |= {"Unchanged pathway 3": "Carbon metabolism"}
    example = simulate_example()
    example.samples["few"] = [*"ababab", *"c" * 34]
    example.samples["dose"] = np.arange(40) / 4
    for name, table in example._asdict().items():
        table.replace(names).to_csv(folder / f"{name}.tsv", sep="\t", index=False)
    noise = [f"G{number:03}" for number in range(1, 9)]
    sets = [["HALLMARK_NOISE", "", *noise], ["HALLMARK_RISING", "", *RISING]]
    (folder / "sets.gmt").write_text("".join("\t".join(row) + "\n" for row in sets))
    links = [("REPRESSOR", gene, -1) for gene in RISING] + [("G100", gene, 1) for gene in noise]
    rows = ["tf\ttarget\tsign", *("\t".join(map(str, link)) for link in links)]
    (folder / "regulons.tsv").write_text("\n".join(rows))

    (folder / "footprints.gmt").write_text("\t".join(["Signal", "", *RISING]) + "\n")
    (folder / "links.csv").write_text(f"footprint,pathway\nSignal,{PATHWAY_ID}\n")

    second = simulate_example(seed=3).expression.replace(names)
    values = second.set_index("gene")
    t = ttest_ind(values.iloc[:, 20:], values.iloc[:, :20], axis=1).statistic
    pd.Series(t, values.index, name="stat").to_csv(folder / "finished.csv")
    second["s03"] += np.random.default_rng(1).normal(0, 3, len(second))
    second.to_csv(folder / "stray.tsv", sep="\t", index=False)

    files = {"expression": "expression.tsv", "samples": "samples.tsv"}
    drug = {"column": "group", "case": CASE, "control": "control"}
    few = {"few": {"column": "few", "case": "a", "control": "b"}}
    brief = {"pathways": ["graphs"], "methods": ["deap"]}
    return {
        "pathways": {"graphs": {"path": "edges.tsv"}, "sets": {"path": "sets.gmt"}},
        "regulons": {"path": "regulons.tsv"},
        "footprints": {"path": "footprints.gmt", "speaks_for": "links.csv"},
        "gpc": {"permutations": 99, "min_variance": 0.7},
        "figures": {"pathways": 2, "pairs": 2, "also": ["null_07", "nul_08"]},
        "studies": {
            "main": {**files, "covariates": ["batch"], "contrasts": {"drug": drug}},
            "null": {**files, **brief, "contrasts": few},
            "odd": {
                **files,
                **brief,
                "expression": "stray.tsv",
                "contrasts": {"drug": drug, "dose": {"trend": "dose"}},
            },
            "unread": files,
            "sent": {"contrasts": {"given": {"table": "finished.csv"}}},
        },
        "combine": {"both": ["main/drug", "odd/drug"]},
    }
