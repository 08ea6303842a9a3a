"""From a study's files to its complete, normalised log2 matrix of genes by samples."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from pathshift.base.errors import InputError
from pathshift.base.qc import Ledger
from pathshift.io.files import write_json
from pathshift.io.tables import write_table
from pathshift.model.raw_study import RawStudy
from pathshift.preparation import collapse, missing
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


@dataclass
class PreparedStudy:
    """A study as both methods take it.

    Attributes:
        expression: Genes by samples.
        gaps: Which of those values were filled, for the genes that have any.
        features: Features by samples, those without a gene included.
        feature_gaps: Which of those values were filled, for the features that have any.
        genes_of: The genes of each feature that has any.
        symbols: Each gene's symbol.
        samples: The sample sheet, with a row for each column of the matrices.
        distributions: The quantiles of each sample, before and after normalisation.
        summary: The source, assay, scale, normalisation and organism.
        qc: What was dropped, merged or filled.
    """

    expression: pd.DataFrame
    gaps: pd.DataFrame
    features: pd.DataFrame
    feature_gaps: pd.DataFrame
    genes_of: Mapping[str, tuple[str, ...]]
    symbols: Mapping[str, str]
    samples: pd.DataFrame
    distributions: pd.DataFrame
    summary: Mapping[str, str | None]
    qc: Ledger

    def write(self, folder: Path) -> None:
        """Write the study's files. In `features.parquet`, `;` joins a feature's several genes."""
        folder.mkdir(parents=True, exist_ok=True)
        ids = self.features.index.tolist()
        genes = [";".join(self.genes_of.get(feature, ())) for feature in ids]
        features = self.features.set_axis(pd.MultiIndex.from_arrays([ids, genes]), axis=0)
        matrices = {
            "expression": self.expression.reset_index(names="gene"),
            "expression.gaps": self.gaps.reset_index(names="gene"),
            "features.gaps": self.feature_gaps.reset_index(names="feature"),
            "features": features.reset_index(names=["feature", "gene"]),
            "symbols": pd.DataFrame(list(self.symbols.items()), columns=["gene", "symbol"]),
        }
        for name, table in matrices.items():
            table.to_parquet(folder / f"{name}.parquet", index=False, use_dictionary=False)
        write_table(self.samples, folder / "samples.tsv")
        write_table(self.distributions, folder / "distributions.tsv")
        write_table(self.qc.table(), folder / "qc.tsv")
        write_json(self.summary, folder / "study.json")


def prepare_study(raw: RawStudy, normalisation: str = "auto") -> PreparedStudy:
    """Normalise a study, and merge its replicates and probes."""
    source, scale, genes_of, qc = raw.source, raw.scale, raw.genes_of, raw.qc
    before, values, method = normalise(raw, normalisation)
    if raw.unnormalised is not None:
        before = raw.unnormalised
    distributions = _distributions({"before": before, "after": values})
    del before

    samples, specimens = raw.samples, pd.Index(raw.specimens)
    detail = f"technical replicates, averaged into {len(samples)} samples"
    qc.record("samples", "merged", specimens.duplicated(keep=False).sum(), detail)
    if not specimens.equals(values.columns):
        values = values.T.groupby(specimens, sort=False).mean().T
    values = collapse.average_repeats(values, qc)
    features = missing.complete(values, source, qc, ratios=raw.are_ratios)
    first_leads = scale == "counts" or raw.assay != "expression"
    is_gap = values.isna().loc[features.index]
    expression, gaps = collapse.average_measured(
        features, is_gap, genes_of, qc, first_leads=first_leads, ratios=raw.are_ratios
    )
    if expression.empty:
        raise InputError(source, "has no measured feature with a gene", "Check its annotation")
    qc.record("genes", "kept", len(expression), "in the expression matrix")
    qc.record("samples", "kept", len(samples), "in the expression matrix")

    summary = {
        "source": source,
        "assay": raw.assay,
        "scale": scale,
        "normalisation": method,
        "organism": raw.organism,
    }
    return PreparedStudy(
        expression,
        gaps[gaps.any(axis=1)],
        features,
        is_gap[is_gap.any(axis=1)],
        genes_of,
        raw.symbols,
        samples,
        distributions,
        summary,
        qc,
    )


def _distributions(stages: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    rows = [
        (sample, stage, *np.quantile(np.sort(column[~np.isnan(column)]), list(QUANTILES.values())))
        for stage, values in stages.items()
        for sample, column in zip(values.columns, values.to_numpy().T, strict=True)
    ]
    return pd.DataFrame(rows, columns=["sample", "stage", *QUANTILES])
