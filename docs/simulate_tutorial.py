"""Write the tutorial's inputs into a folder: python simulate_tutorial.py FOLDER.

Every count is simulated. The names are those of interferon-gamma's textbook pathway, so that the
result reads as a real one would.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

TARGETS = ["IRF1", "SOCS1", "CIITA", "CXCL9", "CXCL10", "GBP1", "GBP2", "IDO1", "TAP1", "PSMB9"]
CLASS_II = ["HLA-DRA", "HLA-DRB1", "HLA-DMA", "HLA-DMB", "HLA-DPA1", "CD74"]
CASCADE = [
    ("IFNG", "IFNGR1;IFNGR2", 1),
    ("IFNGR1;IFNGR2", "JAK1;JAK2", 1),
    ("JAK1;JAK2", "STAT1", 1),
]
BRAKES = [("SOCS1", "JAK1;JAK2", -1), ("PIAS1", "STAT1", -1), ("PTPN2", "STAT1", -1)]
OTHERS = [f"GENE{number}" for number in range(1, 4001)]

random = np.random.default_rng(1)
folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)


def pathway(id, name, signalling=(), expression=()):
    """Return a pathway's rows of an edge table."""
    rows = [(*edge, "signalling") for edge in signalling]
    rows += [(factor, target, 1, "expression") for factor, target in expression]
    return [(id, name, *row) for row in rows]


def unrelated(size):
    """Return the edges of a random tree of genes."""
    genes = random.choice(OTHERS, size, replace=False)
    return [(random.choice(genes[:n]), genes[n], random.choice([1, 1, -1])) for n in range(1, size)]


edges = pathway(
    "ifng", "Interferon-gamma signalling", CASCADE + BRAKES, [("STAT1", t) for t in TARGETS]
)
edges += pathway("mhc2", "Antigen presentation", unrelated(4), [("CIITA", t) for t in CLASS_II])
edges += pathway(
    "virus", "Viral infection", CASCADE + unrelated(9), [("STAT1", t) for t in TARGETS[3:]]
)
for number in range(1, 41):
    edges += pathway(f"p{number}", f"Pathway {number}", unrelated(random.integers(8, 25)))
edges = pd.DataFrame(edges, columns=["pathway", "name", "source", "target", "sign", "kind"])
edges.to_csv(folder / "pathways.tsv", sep="\t", index=False)

regulons = {"STAT1": [*TARGETS, *OTHERS[:20]], "CIITA": CLASS_II}
regulons |= {f"FACTOR{number}": random.choice(OTHERS, 25, replace=False) for number in range(1, 31)}
rows = [(factor, target, 1) for factor, targets in regulons.items() for target in targets]
pd.DataFrame(rows, columns=["tf", "target", "sign"]).to_csv(
    folder / "regulons.tsv", sep="\t", index=False
)

samples = pd.DataFrame(
    [(d, g) for d in "ABCD" for g in ("control", "IFNg")], columns=["donor", "group"]
)
samples.insert(0, "sample", samples["donor"] + "_" + samples["group"])
samples.to_csv(folder / "samples.tsv", sep="\t", index=False)

genes = sorted({*OTHERS, *edges[["source", "target"]].stack().str.split(";").explode()})
effects = pd.Series(random.normal(0, 0.3, len(genes)), genes)  # Everything changes a little.
induced = [*TARGETS, *CLASS_II, *OTHERS[:20], "STAT1"]
effects[induced] = random.uniform(1, 3.5, len(induced))
logs = random.normal(7.5, 1.5, (len(genes), 1)) + np.outer(effects, samples["group"] == "IFNg")
logs += random.normal(0, 0.3, (len(genes), 4)).repeat(2, axis=1) + random.normal(0, 0.2, logs.shape)
depths = np.where(samples["sample"] == "C_control", 0.03, random.uniform(0.7, 1.4, len(samples)))
counts = pd.DataFrame(random.poisson(2**logs * depths), genes, samples["sample"])
counts.to_csv(folder / "counts.tsv", sep="\t", index_label="gene")
