"""The test of gene sets in words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

from pathshift.report.findings import standing_out
from pathshift.report.section import Answer, Backdrop, Section


class SetsSection(Section):
    """One family's gene sets."""

    method = "sets"
    title = "the test of gene sets"

    def _answer(self) -> Answer:
        """Say which sets stand out, or why none does."""
        if self.rows.empty:
            return Answer.untested(self.qc["detail"].iloc[-1])
        return standing_out(self.rows, "gene set")

    def describe(self, settings: Mapping[str, Any], sections: Sequence[Self]) -> Iterator[str]:
        """Yield the sentences of a Methods paragraph."""
        is_rotated = any(section.rows["p_value"].notna().any() for section in sections)
        yield (
            "Gene sets were scored by the weighted sum of their members' t statistics, and"
            f" {tested_as_sets(is_rotated)}."
        )

    def draw(self, backdrop: Backdrop) -> dict[str, Any]:
        """The page shows each set's genes and samples from the tables."""
        return {"pathways": {}}


def tested_as_sets(is_rotated: bool) -> str:
    """Say how gene sets, regulons or footprints were tested."""
    fry = " and by an exact rotation test, as in limma's fry (Wu et al. 2010; Ritchie et al. 2015)"
    return f"tested against random sets of genes{fry * is_rotated}"
