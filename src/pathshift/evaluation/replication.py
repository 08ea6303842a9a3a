"""Whether GPC's results come again: in the other half of a cohort, and in another cohort."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import permutations

import numpy as np
import pandas as pd

from pathshift.analysis import Analysis
from pathshift.base.errors import InputError
from pathshift.config import GpcSettings
from pathshift.methods import GPC
from pathshift.methods.gpc.prepare import obstacle
from pathshift.methods.gpc.results import GpcResult
from pathshift.methods.gpc.verdicts import SPECIFIC
from pathshift.model.collection import Collection
from pathshift.stats.resampling import generator

TOP = 200

_SETS = "top", "specific", "findings"


def halves(analysis: Analysis, split: int) -> dict[str, Analysis]:
    """Divide a contrast's samples at random: each group evenly, and no block between the two."""
    design, source = analysis.comparison().design, analysis.sampled
    sheet = source.study.samples
    samples = pd.DataFrame({"sample": design.samples, "group": design.groups})
    samples["unit"] = samples.index if design.blocks is None else design.blocks
    units = samples.groupby("unit")["group"].agg(lambda groups: "\t".join(sorted(groups)))
    shuffled = units.iloc[generator(analysis.seed, "halves", split).permutation(len(units))]
    dealt = shuffled.sort_values(kind="stable").index
    found = {}
    for start, name in enumerate(("one half", "other half")):
        own = sheet["sample"].isin(samples["sample"][samples["unit"].isin(dealt[start::2])])
        found[name] = replace(
            analysis, source=replace(source, study=replace(source.study, samples=sheet[own]))
        )
        if why := obstacle(found[name].comparison().design):
            remedy = "Leave it out of validation.replication.halves"
            raise InputError(analysis.sampled.study.name, f"it cannot be halved: {why}", remedy)
    return found


def replicate(
    comparison: str, analyses: Mapping[str, Analysis], collection: Collection, settings: GpcSettings
) -> pd.DataFrame:
    """Run GPC on each set of samples, and look its results up in each of the others."""
    settings = settings.model_copy(update={"level": "gene", "top": TOP, "coordination": 0})
    results = {name: analysis.run(GPC, collection, settings) for name, analysis in analyses.items()}
    tested = {name: set(result.test.tested("pathway")) for name, result in results.items()}
    rows = []
    for one, other in permutations(analyses, 2):
        row = {
            "comparison": comparison,
            "found_in": one,
            "checked_in": other,
            "either_tested": len(tested[one] | tested[other]),
            "both_tested": len(tested[one] & tested[other]),
        }
        rows.append(row | dict(_follow(results[one], analyses[other], collection, settings)))
    return pd.DataFrame(rows)


def summarise(counts: pd.DataFrame) -> pd.DataFrame:
    """Pool each comparison's splits and directions into shares."""
    total = counts.groupby("comparison", sort=False).sum(numeric_only=True)
    shares = {"shared_pathways": total["both_tested"] / total["either_tested"]}
    for name in _SETS:
        shares[f"n_{name}"] = total[name]
        for outcome in ("same_sign", "specific_again"):
            shares[f"{name}_{outcome}"] = total[f"{name}_{outcome}"] / total[name]
    return pd.DataFrame(shares).reset_index()


def _follow(
    result: GpcResult, other: Analysis, collection: Collection, settings: GpcSettings
) -> Iterator[tuple[str, int]]:
    """Count a result's pairs that the other samples measure, whichever pathways those choose."""
    top, genes = result.top, result.genes
    sets = top, top[top["specific"]], genes[genes["verdict"] == SPECIFIC]
    wanted, again = pd.concat(sets), top[:0]
    if len(wanted):
        unfiltered = {"min_variance": 0, "min_alignment": 0, "permutations": 1}
        named = settings.model_copy(update=unfiltered | {"genes": list(wanted["feature"].unique())})
        again = other.run(GPC, collection, named).pairs
    for name, pairs in zip(_SETS, sets, strict=True):
        both = pairs.merge(again, on=["feature", "pathway"], suffixes=("", "_again"))
        first, second = (both[f"rho_case{s}"] - both[f"rho_control{s}"] for s in ("", "_again"))
        is_same = np.sign(first) == np.sign(second)
        yield name, len(both)
        yield f"{name}_same_sign", int(is_same.sum())
        yield f"{name}_specific_again", int((is_same & both["specific_again"]).sum())
