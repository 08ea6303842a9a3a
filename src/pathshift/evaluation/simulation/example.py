"""The example: a small study with one planted path and one planted gene-pathway pair."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from pathshift.stats.resampling import generator

GROUP_SIZE = 20
NULL_PATHWAYS = 22
BACKGROUND_GENES = 400

# The planted path is LIGAND -> RECEPTOR -> KINASE1;KINASE2 -| REPRESSOR -| TARGET, whose
# expression is its output.
_EFFECTS = {
    "LIGAND": 1,
    "RECEPTOR": 1,
    "KINASE1": 0.6,
    "KINASE2": 0.6,
    "REPRESSOR": -1,
    "TARGET": 1,
}
_SIGNALLING = [
    ("LIGAND", "RECEPTOR", 1),
    ("RECEPTOR", "KINASE1;KINASE2", 1),
    ("KINASE1;KINASE2", "REPRESSOR", -1),
    ("REPRESSOR", "TARGET", -1),
    ("RECEPTOR", "ADAPTOR", 1),
    ("ADAPTOR", "GTPASE", 1),
    ("GTPASE", "EFFECTOR", 1),
    ("EFFECTOR", "RECEPTOR", -1),
    ("PHOSPHATASE", "KINASE1;KINASE2", -1),
    ("COFACTOR", "REPRESSOR", 1),
]
_MODULE = [f"MOD{number}" for number in range(1, 9)]


class Example(NamedTuple):
    """The three tables that a user would bring."""

    expression: pd.DataFrame
    samples: pd.DataFrame
    edges: pd.DataFrame


def simulate_example(seed: int = 12) -> Example:
    """Simulate two groups in two batches.

    Treatment shifts the genes along one path of `planted_path`. The genes of `planted_module` move
    together in both groups, and PARTNER follows them in controls and opposes them after treatment.
    The default seed is one with which nothing else is significant by chance.
    """
    random = generator(seed, "example")
    treated = np.repeat([False, True], GROUP_SIZE)
    second_batch = np.arange(len(treated)) % 2 == 1
    samples = pd.DataFrame(
        {
            "sample": [f"s{number + 1:02}" for number in range(len(treated))],
            "group": np.where(treated, "treated", "control"),
            "batch": np.where(second_batch, "second", "first"),
        }
    )

    background = [f"G{number + 1:03}" for number in range(BACKGROUND_GENES)]
    edges = _edge_table(background, random)
    nodes = pd.concat([edges["source"], edges["target"]])
    genes = sorted({"PARTNER", *background, *nodes.str.split(";").explode()})
    shape = (len(genes), len(treated))
    values = pd.DataFrame(random.normal(0, 0.5, shape), genes, samples["sample"].tolist())
    values += random.uniform(6, 12, (len(genes), 1))
    values += random.normal(0, 0.3, (len(genes), 1)) * second_batch

    for gene, effect in _EFFECTS.items():
        values.loc[gene] += effect * treated
    activity = random.normal(0, 1, len(treated))
    values.loc[_MODULE] += activity
    values.loc["PARTNER"] += 2 * np.where(treated, -activity, activity)
    return Example(values.round(4).reset_index(names="gene"), samples, edges)


def _edge_table(background: list[str], random: np.random.Generator) -> pd.DataFrame:
    rows = [("planted_path", "Planted signalling path", *edge) for edge in _SIGNALLING]
    rows += [("planted_module", "Planted module", _MODULE[0], gene, 1) for gene in _MODULE[1:]]
    for number in range(1, NULL_PATHWAYS + 1):
        members = random.choice(background, random.integers(6, 16), replace=False)
        for position, gene in enumerate(members[1:], start=1):
            source, sign = random.choice(members[:position]), random.choice([1, 1, 1, -1])
            rows.append(
                (f"null_{number:02}", f"Unchanged pathway {number}", source, gene, int(sign))
            )
    edges = pd.DataFrame(rows, columns=["pathway", "name", "source", "target", "sign"])
    return edges.assign(kind=np.where(edges["target"] == "TARGET", "expression", "signalling"))
