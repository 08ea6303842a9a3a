"""One contrast of one study, checked against a collection and handed to a method.

The rules and the Python API both come through here.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.config import DeapSettings, GpcSettings
from pathshift.model.collection import Collection
from pathshift.stats.design.model import Design

if TYPE_CHECKING:  # A job imports only the method that it runs.
    from pathshift.methods.deap.circuit import Unfolded
    from pathshift.methods.deap.model import DeapTest
    from pathshift.methods.gpc.model import GpcTest

_CHANCE_OVERLAP = 0.01


@dataclass(frozen=True)
class Comparison:
    """Complete log2 values and their model.

    Attributes:
        name: What to call the study in errors.
        values: Genes or features by the design's samples.
        genes: Each row's genes, joined by `;`.
        design: The contrast's model.
        symbols: Each gene's symbol, where one is known.
        organism: The study's species, if known.
    """

    name: str
    values: pd.DataFrame
    genes: list[str]
    design: Design
    symbols: Mapping[str, str] = field(default_factory=dict)
    organism: str | None = None

    def prepare_deap(
        self,
        collection: Collection,
        unfolded: "Unfolded",
        settings: DeapSettings,
        *,
        seed: int,
        required: bool,
        describe_nodes: bool = True,
    ) -> "DeapTest":
        """Prepare the rotation test. A lack of edges is an error only if it is `required`."""
        from pathshift.methods.deap.prepare import obstacle, prepare

        self._check(collection, "deap", obstacle(collection.pathways) if required else None)
        symbols = {**self.symbols, **collection.symbols}
        return prepare(
            self.values,
            self.design,
            unfolded,
            settings,
            seed=seed,
            symbols=symbols,
            describe_nodes=describe_nodes,
        )

    def prepare_gpc(
        self,
        collection: Collection,
        settings: GpcSettings,
        *,
        seed: int,
        required: bool,
        threads: int,
    ) -> "GpcTest":
        """Prepare the permutation test. An unfit design is an error only if it is `required`."""
        from pathshift.methods.gpc.prepare import obstacle, prepare

        self._check(collection, "gpc", obstacle(self.design) if required else None)
        return prepare(
            self.values,
            self.genes,
            self.design,
            collection.pathways,
            settings,
            seed=seed,
            symbols=self.symbols,
            threads=threads,
        )

    def _check(self, collection: Collection, method: str, obstacle: str | None) -> None:
        if obstacle:
            cause = f"{method.upper()} cannot run: {obstacle}"
            raise InputError(self.name, cause, f"Leave {method} out of its methods")
        if self.organism and collection.organism and self.organism != collection.organism:
            raise InputError(
                self.name,
                f"its samples are {self.organism}, and the pathways are {collection.organism}",
                "Use pathways of the study's species",
            )
        measured = {gene for row in self.genes for gene in row.split(";") if gene}
        members = {gene for pathway in collection.pathways for gene in pathway.genes}
        shared = len(measured & members)
        if shared <= _CHANCE_OVERLAP * min(len(measured), len(members)):
            raise InputError(
                self.name,
                f"its ids ({_spread(measured or self.values.index)}) do not overlap the pathways'"
                f" ({_spread(members)}): {shared} are shared",
                "Translate both with a gene table (genes or organism); probes need an annotation",
            )


def _spread(ids: Iterable[str]) -> str:
    """Show ids from all over the alphabet, since the first few are often controls."""
    ordered = sorted(ids)
    return examples(ordered[len(ordered) // 8 :: max(1, len(ordered) // 4)][:4])
