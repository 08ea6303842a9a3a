"""From a study as it was read to its normalised log2 matrix of genes by samples."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from pathshift.base.errors import InputError
from pathshift.model.raw_study import RawStudy
from pathshift.model.study import Study
from pathshift.preparation import collapse
from pathshift.preparation.normalise import normalise

QUANTILES = {
    "minimum": 0,
    "q05": 0.05,
    "q25": 0.25,
    "median": 0.5,
    "q75": 0.75,
    "q95": 0.95,
    "maximum": 1,
}


def prepare_study(raw: RawStudy, normalisation: str = "auto", sheet: Path | None = None) -> Study:
    """Normalise a study, and merge its replicates and probes. Errors will name its `sheet`."""
    source, scale, genes_of, qc = raw.source, raw.scale, raw.genes_of, raw.qc
    samples, specimens, values = raw.samples, pd.Index(raw.specimens), raw.values
    merged = "summed" if scale == "counts" else "averaged"
    detail = f"technical replicates, {merged} into {len(samples)} samples"
    qc.record("samples", "merged", specimens.duplicated(keep=False).sum(), detail)
    if scale == "counts" and not specimens.equals(values.columns):
        values, specimens = (
            values.T.groupby(specimens, sort=False).sum(min_count=1).T,
            specimens.unique(),
        )
    amounts = pd.DataFrame({"detected": (values.notna() & (values != 0)).sum()})
    amounts["total"] = values.sum() if scale == "counts" else np.nan

    before, values, method, libraries = normalise(values, raw, normalisation)
    before = before if raw.unnormalised is None else raw.unnormalised
    distributions = _distributions({"before": before, "after": values}).join(amounts, "sample")
    del before
    if not specimens.equals(values.columns):
        values = values.T.groupby(specimens, sort=False).mean().T
    features = collapse.average_repeats(values, qc)
    is_unseen = features.isna().all(axis=1)
    qc.record("features", "dropped", is_unseen.sum(), "missing in every sample")
    features = features[~is_unseen]
    first_leads = scale == "counts" or raw.assay != "expression"
    expression = collapse.average_measured(
        features, genes_of, qc, first_leads=first_leads, ratios=raw.are_ratios
    )
    if expression.empty:
        raise InputError(source, "has no measured feature with a gene", "Check its annotation")
    qc.record("values", "kept", expression.isna().sum().sum(), "missing, and left to each contrast")
    qc.record("genes", "kept", len(expression), "in the expression matrix")
    qc.record("samples", "kept", len(samples), "in the expression matrix")

    summary = {
        "source": source,
        "sheet": str(sheet or source),
        "assay": raw.assay,
        "reading": _describe(raw, len(expression), method),
        "scale": scale,
        "normalisation": method,
        "organism": raw.organism,
    }
    ids = features.index.tolist()
    genes = [";".join(genes_of.get(feature, ())) for feature in ids]
    features.index = pd.MultiIndex.from_arrays([ids, genes], names=["feature", "gene"])
    if libraries:
        listed = {gene for id in raw.values.index.tolist() for gene in genes_of.get(id, ())}
        libraries = libraries._replace(uncounted=sorted(listed - set(";".join(genes).split(";"))))
        libraries.attach(expression)
        libraries.attach(features)
    return Study(source, expression, samples, features, raw.symbols, summary, distributions, qc)


def _describe(raw: RawStudy, genes: int, normalisation: str) -> str:
    """Say in one line how the study was read."""
    ids = raw.values.index.unique().tolist()
    mapped = sum(
        any(g != id or raw.symbols.get(g, g) != g for g in raw.genes_of.get(id, ())) for id in ids
    )
    named = f"{mapped:,} of {len(ids):,} ids mapped" if mapped else f"{len(ids):,} ids as written"
    facts = [
        raw.layout + (f", ids in '{raw.id_column}'" if raw.id_column else ""),
        f"{named}, {genes:,} genes kept",
        f"{len(raw.samples):,} samples",
        f"scale {raw.scale} ({raw.assay.replace('_', ' ')})",
        f"normalisation {normalisation}",
    ]
    return "; ".join(facts)


def _distributions(stages: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    rows = [
        (sample, stage, *np.quantile(np.sort(column[~np.isnan(column)]), list(QUANTILES.values())))
        for stage, values in stages.items()
        for sample, column in zip(values.columns, values.to_numpy().T, strict=True)
    ]
    return pd.DataFrame(rows, columns=["sample", "stage", *QUANTILES])
