"""The test of gene sets in words."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import pandas as pd

from pathshift.config import FigureSettings
from pathshift.report.findings import standing_out
from pathshift.report.section import Answer, Section


class SetsSection(Section):
    """One family's gene sets."""

    method = "sets"

    @cached_property
    def rows(self) -> pd.DataFrame:
        """The sets, by rank."""
        return self.table("sets.tsv")

    @cached_property
    def answer(self) -> Answer:
        """Say which sets stand out, or why none does."""
        if self.rows.empty:
            return Answer.untested(self.qc["detail"].iloc[-1])
        return standing_out(self.rows, "set")

    def describe(self, settings: Mapping[str, Any], sections: Sequence[Self]) -> Iterator[str]:
        """Yield the sentences of a Methods paragraph."""
        yield (
            "Gene sets were scored by the weighted sum of their members' moderated t, and tested"
            " both by rotation (Langsrud 2005) and against random sets of genes."
        )

    def draw(self, collection: Path, settings: FigureSettings) -> None:
        """The table says it all."""
