"""A study as every method takes it: normalised log2 values, in which a gap stays a gap."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from pathshift.base.qc import Ledger
from pathshift.io.files import read_json, write_json
from pathshift.io.tables import read_table, write_table

PLEX = "tmt_plex"
"""The sheet's column of the TMT plexes that a table shows. Every contrast allows for it."""


@dataclass(frozen=True, repr=False)
class Study:
    """One set of samples that were normalised together.

    Attributes:
        name: What to call it in errors.
        expression: Genes by samples, NaN where missing.
        samples: The sample sheet as text, with a `sample` column.
        features: Probes or proteins by samples, indexed by `feature` and by `gene`, in which `;`
            joins several genes. None if they were not loaded.
        symbols: Each gene's symbol, where one is known.
        summary: How the study was read and normalised, and its `organism`.
        distributions: The quantiles of each sample, before and after normalisation.
        qc: What was dropped or merged.
    """

    name: str
    expression: pd.DataFrame
    samples: pd.DataFrame
    features: pd.DataFrame | None = None
    symbols: Mapping[str, str] = field(default_factory=dict)
    summary: Mapping[str, str | None] = field(default_factory=dict)
    distributions: pd.DataFrame = field(default_factory=pd.DataFrame)
    qc: Ledger = field(default_factory=Ledger)

    def __repr__(self) -> str:
        size = "{:,} genes by {:,} samples".format(*self.expression.shape)
        return f"<Study {self.name}: {self.summary.get('reading', size)}>"

    @property
    def sheet_name(self) -> str:
        """What to call the sample sheet in errors."""
        return self.summary.get("sheet") or "samples"

    def write(self, folder: Path) -> None:
        """Write the study's files."""
        assert self.features is not None
        folder.mkdir(parents=True, exist_ok=True)
        matrices = {
            "expression": self.expression.reset_index(names="gene"),
            "features": self.features.reset_index(),
            "symbols": pd.DataFrame(list(self.symbols.items()), columns=["gene", "symbol"]),
        }
        for name, table in matrices.items():
            table.to_parquet(folder / f"{name}.parquet", index=False, use_dictionary=False)
        write_table(self.samples, folder / "samples.tsv")
        write_table(self.distributions, folder / "distributions.tsv")
        write_table(self.qc.table(), folder / "qc.tsv")
        write_json(self.summary, folder / "study.json")

    @classmethod
    def load(cls, folder: Path, *, features: bool = False) -> Study:
        """Load what the methods need of the files that `write` wrote."""

        def matrix(name: str, *index: str) -> pd.DataFrame:
            return pd.read_parquet(folder / f"{name}.parquet").set_index(list(index))

        symbols = matrix("symbols", "gene")["symbol"]
        return cls(
            f"study {folder.name}",
            matrix("expression", "gene"),
            read_table(folder / "samples.tsv", required=["sample"]),
            matrix("features", "feature", "gene") if features else None,
            dict(zip(symbols.index.tolist(), symbols.tolist(), strict=True)),
            read_json(folder / "study.json"),
        )
