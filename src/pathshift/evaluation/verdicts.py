"""How often something stands out: in random splits of one group, and in studies cut down to size.

In a split, no set is special, whether or not random genes are changed, so any finding is false.
"""

from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np
import pandas as pd

from pathshift.analysis import Analysis
from pathshift.base.networks import REGULONS
from pathshift.base.progress import progress
from pathshift.base.significance import FDR
from pathshift.config import Config
from pathshift.evaluation import peers
from pathshift.evaluation.trial import Trial
from pathshift.methods import SETS
from pathshift.methods.ranking.terms import rank_pathways
from pathshift.model.collection import Collection
from pathshift.stats.resampling import benjamini_hochberg, generator

SIZES, CUTS = (2, 3, 5, 10, 25), (2, 3)
CHANGES = {"unchanged": (0.0,), "a fifth raised": (1.0,), "a fifth changed": (1.0, -1.0)}
"""What may be added to a fifth of the genes, in log2."""
CUT = "cut down"
ALL = "all"

_COLUMNS = ["study", "trial", "size", "paired", "method", "found"]


def try_verdicts(trial: Trial, sets: Collection, config: Config) -> pd.DataFrame:
    """Say for each run and method if anything stood out of a split, or the answer out of a cut."""
    rows = [*_splits(trial, sets, config), *_cuts(trial, sets, config)]
    return pd.DataFrame([(trial.entry.study, *row) for row in rows], columns=_COLUMNS)


def joined(studies: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Stack the runs of any number of studies."""
    runs = pd.concat([own for own in studies if len(own)] or [pd.DataFrame(columns=_COLUMNS)])
    return runs.astype({"found": bool})


def summarise(runs: pd.DataFrame) -> pd.DataFrame:
    """Return each method's share of runs with a finding, by trial and size, and over all splits."""
    runs, splits = runs.astype({"size": str}), runs[runs["trial"] != CUT]
    pooled = [splits.assign(trial="any split", size=ALL), splits.assign(size=ALL)]
    pooled.append(splits.assign(trial="any split").astype({"size": str}))
    rates = pd.concat([*pooled, runs]).groupby(["trial", "size", "method"], sort=False)["found"]
    return rates.agg(runs="count", rate="mean").reset_index()


def _splits(trial: Trial, sets: Collection, config: Config) -> Iterator[tuple[object, ...]]:
    assert trial.raw
    design = trial.analysis.comparison().design
    samples, groups = np.array(design.samples), np.array(design.groups)
    features, repeats = len(trial.raw.values), range(config.validation.splits)
    plans = [
        (group, size, is_paired, name, repeat)
        for group, size in product(("control", "case"), SIZES)
        if 2 * size <= (groups == group).sum()
        for is_paired, name, repeat in product((False, True), CHANGES, repeats)
    ]
    for group, size, is_paired, name, repeat in progress(plans, len(plans), "Splits"):
        random = generator(
            config.seed, f"{trial.entry.study} {group} {size} {is_paired} {name}", repeat
        )
        cases, controls = random.choice(samples[groups == group], (2, size), False).tolist()
        raised = random.choice(CHANGES[name], features) * (random.random(features) < 1 / 5)
        analysis = trial.restaged(cases, controls, is_paired, raised)
        for method, q in _q_values(analysis, trial.collection, sets, config):
            yield name, size, is_paired, method, (q <= FDR).any()


def _cuts(trial: Trial, sets: Collection, config: Config) -> Iterator[tuple[object, ...]]:
    """Keep the first pairs of a paired study that has a known answer."""
    assert trial.raw
    entry, design = trial.entry, trial.analysis.comparison().design
    if design.blocks is None or not (entry.target or entry.regulators or entry.gene_set):
        return
    sheet = pd.DataFrame({"sample": design.samples, "group": design.groups, "block": design.blocks})
    pairs = sheet.groupby(["block", "group"])["sample"].first().unstack().dropna()
    first = trial.analysis.run(SETS, sets, config.sets).pathways["pathway"][:1].tolist()
    answers = {"maps": entry.target.split()[:1], REGULONS.table: entry.regulator_names}
    for size in (size for size in CUTS if size <= len(pairs)):
        cases, controls = (pairs[group][:size].tolist() for group in ("case", "control"))
        analysis = trial.restaged(cases, controls, True, np.zeros(len(trial.raw.values)))
        for method, q in _q_values(analysis, trial.collection, sets, config):
            kind = method.partition(",")[0]
            wanted = [entry.gene_set] if entry.gene_set else first
            if wanted := wanted if kind == "sets" else answers.get(kind, []):
                is_wanted = q.index.str.upper().isin([name.upper() for name in wanted])
                yield CUT, size, True, method, (q[is_wanted] <= FDR).any()


def _q_values(
    analysis: Analysis, maps: Collection, sets: Collection, config: Config
) -> Iterator[tuple[str, pd.Series[float]]]:
    """Yield each method's q-values by name: from the samples, from their t alone, and by peers."""
    comparison = analysis.comparison()
    finished = Analysis(comparison.as_table(), networks=analysis.networks)
    for suffix, own in (("", analysis), (", finished table", finished)):
        table = own.run(SETS, sets, config.sets).pathways.set_index("pathway")
        yield f"sets{suffix}", table["q_stands_out"]
        ranked = rank_pathways(own.changes(), maps, own.activities, {}).columns
        yield f"maps{suffix}", pd.Series(ranked["q_stands_out"], ranked["pathway"])
        for kind, tested in own.activities.items():
            yield f"{kind.table}{suffix}", tested.table.set_index("regulator")["q_stands_out"]
    if config.validation.peers:
        members = sets.members.on(comparison.genes).tolil().rows
        rows = {
            p.id: own for p, own in zip(sets.pathways, members, strict=True) if p.id in table.index
        }
        for name, (p, _) in peers.limma(comparison, [*rows.values()]).items():
            yield f"sets, {name}", pd.Series(benjamini_hochberg(p), rows.keys())
        if (q := peers.prerank(comparison, [*rows.values()], config.seed)) is not None:
            yield "sets, GSEApy prerank", pd.Series(q, rows.keys())
