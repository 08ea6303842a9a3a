"""What the report asks of each method's saved results."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any, ClassVar, NamedTuple, Self, cast

import pandas as pd

from pathshift.config import FigureSettings
from pathshift.io.tables import read_result
from pathshift.methods import METHODS
from pathshift.report import FDR, FIGURES
from pathshift.report.atlas import Atlas
from pathshift.report.text import file_stem

BAR = f"q\N{NO-BREAK SPACE}≤\N{NO-BREAK SPACE}{FDR}"


class Answer(NamedTuple):
    """One method's answer for one family.

    Attributes:
        headline: The answer.
        detail: What stands behind it, or why there is none.
        leads: The rows of the method's table that are findings.
        is_tested: Whether any pathway was tested.
    """

    headline: str
    detail: str
    leads: tuple[Any, ...] = ()
    is_tested: bool = True

    @classmethod
    def found(cls, headline: str, detail: str, rows: pd.DataFrame) -> Answer:
        """Make the answer that leads with these rows."""
        return cls(headline, detail, tuple(SimpleNamespace(**row) for _, row in rows.iterrows()))

    @classmethod
    def untested(cls, why: str) -> Answer:
        """Make the answer of a method that tested nothing."""
        return cls("No pathway was tested", f"{why[:1].upper()}{why[1:]}.", is_tested=False)


class Backdrop(NamedTuple):
    """What a family's figures are drawn against.

    Attributes:
        source: Its study, contrast and collection, for each figure to name.
        atlas: The collection's graphs.
        genes: The contrast's `genes.tsv`.
        regulators: Its `regulators.tsv`, which is empty if the run has no regulons.
        settings: Which results get files of their own.
    """

    source: str
    atlas: Atlas
    genes: pd.DataFrame
    regulators: pd.DataFrame
    settings: FigureSettings


@dataclass(frozen=True)
class Section(ABC):
    """One method's files in `results/studies/{study}/{contrast}/{collection}`."""

    folder: Path
    method: ClassVar[str]
    title: ClassVar[str]
    """The method's name, spelt out."""

    @cached_property
    def rows(self) -> pd.DataFrame:
        """The main table, with a `rank`, a `pathway` and its `name`, or its id if it has none."""
        table = self.table(f"{self.method}.tsv")
        return table.assign(name=table["name"].where(table["name"] != "", table["pathway"]))

    @cached_property
    def applies(self) -> bool:
        """Whether the method left more than its main table and its reason."""
        return all((self.folder / file).exists() for file in METHODS[self.method].extras)

    @cached_property
    def answer(self) -> Answer:
        """What was found, or why nothing was."""
        return self._answer() if self.applies else Answer.untested(self.qc["detail"].iloc[-1])

    @abstractmethod
    def _answer(self) -> Answer:
        """Return the answer of a method that applies."""

    @abstractmethod
    def draw(self, backdrop: Backdrop) -> dict[str, Any]:
        """Save the figures of a method that tested something, and return what the page needs."""

    def draw_reasons(self) -> None:
        """Save any figure of why nothing was tested."""
        return

    @abstractmethod
    def describe(self, settings: Mapping[str, Any], sections: Sequence[Self]) -> Iterator[str]:
        """Yield the sentences of a Methods paragraph, for all of a study's `sections`."""

    @cached_property
    def qc(self) -> pd.DataFrame:
        """What the method left out."""
        return self.table(f"{self.method}_qc.tsv")

    def table(self, name: str, **where: list[str]) -> pd.DataFrame:
        """Read a table; of a Parquet file, only the rows whose columns have these values."""
        if name.endswith(".tsv"):
            return read_result(self.folder / name)
        filters = [(column, "in", values) for column, values in where.items()]
        return pd.read_parquet(self.folder / name, filters=filters or None)

    def figure(self, kind: str, row: Any = None, suffix: str = ".svg") -> Path:
        """Return the file of a figure of the whole family, or of one of `rows`."""
        stem = kind
        if row is not None:
            stem = file_stem(kind, row.rank, getattr(row, "label", ""), row.pathway)
        return self.folder / FIGURES / f"{stem}{suffix}"


def open_section(method: str, folder: Path) -> Section:
    """Return a method's section on one family's results."""
    module = import_module(f"pathshift.report.{method}.section")
    return cast(Section, getattr(module, f"{method.title()}Section")(folder))
