"""How each gene changed in one contrast: all that ranking pathways and regulators needs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from pathshift.base.arrays import Floats
from pathshift.base.errors import InputError, examples
from pathshift.base.networks import SET_CORRELATION
from pathshift.base.qc import Ledger
from pathshift.base.significance import FDR, TYPICAL_GENES, TYPICAL_SETS
from pathshift.model.collection import Collection
from pathshift.stats.resampling import benjamini_hochberg
from pathshift.stats.set_correlation import GeneStatistics

_CHANCE_OVERLAP = 0.01
_TABLE_NOISE = 1.5
"""The variance of t on 6 degrees of freedom, as in the smallest studies."""


@dataclass(frozen=True, repr=False)
class Changes(ABC):
    """A contrast's genes, from its samples or from a finished table.

    Attributes:
        name: What to call their source in errors.
        measured: What is known of each gene or feature. Equal rows are one measurement.
        genes: Each row's genes, joined by `;`.
        symbols: Each gene's symbol, where one is known.
        organism: The species, if known.
    """

    name: str
    measured: pd.DataFrame
    genes: list[str]
    symbols: Mapping[str, str]
    organism: str | None

    def __repr__(self) -> str:
        about = self.describe().get("reading", f"{len(self.genes):,} genes")
        return f"<Contrast of {self.name}: {about}>"

    @property
    @abstractmethod
    def effect(self) -> Floats:
        """Each row's log2 fold change."""

    @property
    @abstractmethod
    def t(self) -> Floats:
        """Each row's signed test statistic."""

    @property
    @abstractmethod
    def statistics(self) -> GeneStatistics:
        """What the competitive test needs of the rows."""

    @property
    @abstractmethod
    def qc(self) -> Ledger:
        """What the contrast left out, and any doubts of the rest."""

    @abstractmethod
    def gene_tests(self) -> pd.DataFrame:
        """Return `genes.tsv`."""

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """Return the contrast as it was understood, in plain values."""

    @cached_property
    def labels(self) -> list[str]:
        """Each row's symbol, or its id if it has none."""
        return [self.symbols.get(gene, gene) for gene in self.measured.index.tolist()]

    @property
    def least_shift(self) -> float | None:
        """The log2 change that a typical set needs to stand out, if that can be known."""
        return self.statistics.least_shift(TYPICAL_GENES, SET_CORRELATION, FDR / TYPICAL_SETS)

    @abstractmethod
    def silent(self, genome: Iterable[str]) -> frozenset[str]:
        """Return the genes that are known not to be expressed. `genome` has ids that are genes."""

    def check_against(self, collection: Collection, what: str = "pathways") -> None:
        """Refuse pathways of another species, or with other ids."""
        if self.organism and collection.organism and self.organism != collection.organism:
            raise InputError(
                self.name,
                f"its samples are {self.organism}, and the {what} are {collection.organism}",
                f"Use {what} of the study's species",
            )
        measured, members = set(";".join(self.genes).split(";")) - {""}, collection.members.genes
        shared = len(measured.intersection(members.tolist()))
        if shared <= _CHANCE_OVERLAP * min(len(measured), len(members)):
            raise InputError(
                self.name,
                f"its ids ({_spread(measured or self.measured.index)}) do not overlap the {what}'"
                f" ({_spread(members)}): {shared} are shared",
                "Translate both with a gene table (genes or organism); probes need an annotation",
            )

    def _gene_table(self, p: Floats, mean: Floats) -> pd.DataFrame:
        columns = {"gene": self.measured.index, "symbol": self.labels, "effect": self.effect}
        tests = {"moderated_t": self.t, "p_value": p, "q_value": benjamini_hochberg(p)}
        return pd.DataFrame(columns | tests | {"mean": mean})


@dataclass(frozen=True, repr=False)
class FinishedTable(Changes):
    """Another program's test of each gene. Without samples, nothing can be rotated.

    `measured` has the columns `effect`, `t`, `mean` and `row`, which is the place in the file.

    Attributes:
        reading: How the table was read, in one line.
        ledger: What was dropped or merged.
        has_scale: Whether the statistic is a t or a z, whose size says how much of it is noise.
        expressed: All the genes that are expressed, if the table is complete enough to tell.
    """

    reading: str
    ledger: Ledger
    has_scale: bool
    expressed: frozenset[str] | None

    @property
    def effect(self) -> Floats:
        """The table's fold changes, or its statistic if it has none."""
        return self.measured["effect"].to_numpy()

    @property
    def t(self) -> Floats:
        """The table's statistic, or its fold changes if it has none."""
        return self.measured["t"].to_numpy()

    @cached_property
    def statistics(self) -> GeneStatistics:
        """The table's statistic, with the standard errors that its fold changes imply."""
        t, effect, errors = self.t, self.effect, None
        if (t != effect).any() and (is_known := t * effect != 0).any():
            errors = np.abs(effect / np.where(is_known, t, 1))
            errors[~is_known] = np.median(errors[is_known])
        return GeneStatistics(t, _TABLE_NOISE if self.has_scale else np.inf, errors)

    @property
    def qc(self) -> Ledger:
        """What was dropped or merged."""
        return self.ledger

    def silent(self, genome: Iterable[str]) -> frozenset[str]:
        """Return the genes that a table of the whole genome lacks, or hardly counts."""
        return frozenset() if self.expressed is None else frozenset(genome) - self.expressed

    def gene_tests(self) -> pd.DataFrame:
        """Return the genes without p-values, the largest statistic first."""
        table = self._gene_table(np.full(len(self.genes), np.nan), self.measured["mean"].to_numpy())
        return table.iloc[np.argsort(-np.abs(self.t), kind="stable")].reset_index(drop=True)

    def describe(self) -> dict[str, Any]:
        """Return an empty model, with the table and how it was read."""
        model = dict.fromkeys(("residual_df", "variance_model"))
        return {
            "groups": {},
            "adjusted_for": [],
            **model,
            "table": self.name,
            "reading": self.reading,
            "has_scale": self.has_scale,
        }


def summary_of(tables: Mapping[str, FinishedTable]) -> dict[str, str | None]:
    """Return the `study.json` of a study that has nothing but these contrasts."""
    return {
        **dict.fromkeys(("sheet", "scale", "normalisation")),
        "source": ", ".join(dict.fromkeys(table.name for table in tables.values())),
        "assay": "finished_tables",
        "reading": ". ".join(f"{name}: {table.reading}" for name, table in tables.items()),
        "organism": next((table.organism for table in tables.values() if table.organism), None),
    }


def _spread(ids: Iterable[str]) -> str:
    """Show ids from all over the alphabet, since the first few are often controls."""
    ordered = sorted(ids)
    return examples(ordered[len(ordered) // 8 :: max(1, len(ordered) // 4)][:4])
