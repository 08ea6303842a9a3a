"""One family's saved results, and the names of their figures."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from pathshift.io.files import read_json
from pathshift.io.tables import read_result
from pathshift.report import FIGURES
from pathshift.report.text import file_stem


@dataclass(frozen=True)
class Results:
    """The files in `results/studies/{study}/{contrast}/{collection}`, each read when needed."""

    folder: Path

    @cached_property
    def deap(self) -> pd.DataFrame:
        """DEAP's pathways, by rank."""
        table = self.table("deap.tsv").sort_values("rank")
        return table.assign(name=table["name"].where(table["name"] != "", table["pathway"]))

    @cached_property
    def deap_method(self) -> dict[str, Any]:
        """DEAP's settings, as they were resolved."""
        return read_json(self.folder / "deap.json")

    @cached_property
    def gpc_pathways(self) -> pd.DataFrame:
        """Every pathway, whether GPC tested it or not."""
        return self.table("gpc_pathways.tsv")

    @cached_property
    def gpc(self) -> pd.DataFrame:
        """GPC's top pairs, with their `rank`, the pathway's `name` and the gene's `label`."""
        pairs = self.table("gpc.tsv")
        names = dict(self.gpc_pathways[["pathway", "name"]].to_numpy())
        labels = [
            f"{symbol} ({feature})" if symbol and feature != gene else symbol or feature
            for feature, gene, symbol in pairs[["feature", "gene", "symbol"]].to_numpy()
        ]
        titles = [names[pathway] or pathway for pathway in pairs["pathway"]]
        return pairs.assign(rank=range(1, len(pairs) + 1), name=titles, label=labels)

    def table(self, name: str, **where: list[str]) -> pd.DataFrame:
        """Read a table; of a Parquet file, only the rows whose columns have these values."""
        if name.endswith(".tsv"):
            return read_result(self.folder / name)
        filters = [(column, "in", values) for column, values in where.items()]
        return pd.read_parquet(self.folder / name, filters=filters or None)

    def figure(self, kind: str, row: Any = None, suffix: str = ".svg") -> Path:
        """Return the file of a figure of the whole family, or of a row of `deap` or `gpc`."""
        stem = kind
        if row is not None:
            stem = file_stem(kind, row.rank, getattr(row, "label", ""), row.pathway)
        return self.folder / FIGURES / f"{stem}{suffix}"
