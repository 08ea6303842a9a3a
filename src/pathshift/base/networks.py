"""The kinds of prior knowledge from which an activity is read off what it acts on."""

from typing import NamedTuple

SET_CORRELATION = 0.05
"""The usual correlation of two genes in a set that was chosen for moving together."""


class Network(NamedTuple):
    """One kind.

    Attributes:
        key: Its key in the config, and its argument in the API.
        table: The stem of each contrast's table, and its view in the report.
        noun: What each row of that table is.
        correlation: The usual correlation of two signed targets.
        is_curated: Whether the targets come from the literature, which favours some genes.
        is_of_genes: Whether each regulator is a gene, which has to be expressed to act.
    """

    key: str
    table: str
    noun: str
    correlation: float
    is_curated: bool = False
    is_of_genes: bool = False

    @property
    def file(self) -> str:
        """The name of each contrast's table."""
        return f"{self.table}.tsv"


FOOTPRINTS = Network("footprints", "footprints", "footprint", SET_CORRELATION)
REGULONS = Network(
    "regulons", "regulators", "transcription factor", 0.005, is_curated=True, is_of_genes=True
)
NETWORKS = {network.key: network for network in (FOOTPRINTS, REGULONS)}
