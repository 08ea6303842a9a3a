"""What a method is: a light record for planning jobs, and three steps that load when they run."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, cast

if TYPE_CHECKING:
    from pathshift.base.networks import Network
    from pathshift.methods.regulators import Regulators
    from pathshift.model.changes import Changes
    from pathshift.model.collection import Collection
    from pathshift.model.comparison import Comparison


@dataclass(frozen=True)
class Task[Settings]:
    """One family of tests, as a method is given it.

    Attributes:
        changes: The contrast's genes.
        collection: The pathways.
        settings: The method's section of the config.
        seed: Seeds everything that is drawn.
        threads: How many the method may use. It never changes a result.
        is_brief: Whether to leave out what only figures need.
        is_required: Whether the method was asked for by name.
        activities: The contrast's regulators and footprints, for each network that the run has.
    """

    changes: Changes
    collection: Collection
    settings: Settings
    seed: int
    threads: int = 1
    is_brief: bool = False
    is_required: bool = True
    activities: Mapping[Network, Regulators] = field(default_factory=dict)

    @property
    def comparison(self) -> Comparison:
        """The contrast's values and model, for a method that takes no finished table."""
        return cast("Comparison", self.changes)


class Test(Protocol):
    """A test that is ready for its resamples."""

    @property
    def blocks(self) -> int:
        """How many blocks they come in."""


class Result(Protocol):
    """A finished test."""

    def write(self, folder: Path) -> None:
        """Write the method's `files`, or only two if it did not apply."""


class Steps(Protocol):
    """The `steps` module in a method's folder."""

    def obstacle(self, task: Task[Any]) -> str | None:
        """Say why the method does not apply, if it does not. It then gives an empty table."""

    def prepare(self, task: Task[Any]) -> Test:
        """Do all that needs no resamples."""

    def resample(self, test: Any, blocks: range, threads: int) -> Any:
        """Return the tally of some blocks of resamples."""

    def gather(self, test: Any, tallies: Iterable[Any]) -> Result:
        """Add up the tallies, which must cover every block."""


@dataclass(frozen=True)
class Method:
    """A pathway test.

    Attributes:
        name: Its folder here and in the report, and its section of the config.
        files: What its result writes if it applies. The first is its main table, `{name}.tsv`.
        seconds: A guess at its resampling time on one core, from its settings and from the sizes
            of the study and the collection, each as a multiple of the usual.
        ranks_pathways: Whether its main table has a row for each pathway, ranked from the genes'
            changes. Such a method takes a finished table, and can be combined over studies.
        is_signed: Whether the sign of that table's `score` says which way a pathway went.
        paths: The one of its files, and its result's `paths`, that lists each pathway's chosen
            genes as `pathway gene sign`, for other studies to test.
        lead: The one of its files that a summary should quote, if that is not the first.
        needs_edges: Whether it passes over a collection that has none.
    """

    name: str
    files: tuple[str, ...]
    seconds: Callable[[Any, float, float], float]
    ranks_pathways: bool = False
    is_signed: bool = False
    paths: str | None = None
    lead: str | None = None
    needs_edges: bool = False

    @property
    def always(self) -> tuple[str, str]:
        """What it writes even where it does not apply: its main table, and the reason."""
        return self.files[0], f"{self.name}_qc.tsv"

    @property
    def extras(self) -> list[str]:
        """Its other files."""
        return [file for file in self.files if file not in self.always]

    @property
    def combined_files(self) -> tuple[str, ...]:
        """What a combination of studies writes."""
        return (self.files[0], f"{self.name}_paths.tsv") if self.paths else self.files[:1]

    @property
    def steps(self) -> Steps:
        """Its code."""
        return cast(Steps, import_module(f"pathshift.methods.{self.name}.steps"))
