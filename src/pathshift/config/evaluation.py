"""The settings of the `paper` and `validate` targets."""

from typing import Self

from pydantic import Field, model_validator

from pathshift.config.fields import File, Label, Name, Section, Several
from pathshift.config.gpc import MAX_PERMUTATIONS, ReplicationSettings
from pathshift.config.rotation import MAX_ROTATIONS


class PlantedPathway(Section):
    """A pathway of a database on which expression is simulated."""

    collection: Name
    """The collection that holds it."""
    pathway: Label
    """Its id."""
    up: Several[Label] = []
    """The genes that rise, by symbol or id."""
    down: Several[Label] = []
    """The genes that fall."""

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.up or self.down) or set(self.up) & set(self.down):
            raise ValueError("name at least one gene under up or down, and none under both")
        return self


class PaperStudy(Section):
    """What a paper shows of one study."""

    pathways: Several[Label] = []
    """DEAP: the ids of pathways to tabulate and draw, whether or not they are significant."""
    pairs: dict[Label, Label] = {}
    """GPC: genes or probes to tabulate and draw, each with the id of its pathway."""
    third_group: Label | None = None
    """GPC: a group of samples to draw beside the two that are compared."""


class PaperSettings(Section):
    """The `paper` target."""

    simulations: int = Field(1000, ge=0, le=100_000)
    """How many studies are simulated for each point of a curve; 0 leaves the simulations out."""
    resamples: int = Field(999, ge=19, le=9999)
    """The rotations of each simulated study, and the random draws of GSEA and SPIA."""
    planted: dict[Name, PlantedPathway] = {}
    """Real pathways to simulate on, beside the five built-in ones."""
    studies: dict[Name, PaperStudy] = {}
    """What to single out in the tables and figures of the run's studies."""


class ValidationSettings(Section):
    """The `validate` target."""

    targets: File | None = None
    """The benchmark's table of studies, which has their folders or signatures beside it."""
    collection: Name = "kegg"
    """The collection that holds the studies' target pathways."""
    sets: Name | None = None
    """The gene sets to test in splits and in cut-down studies; by default `collection`."""
    splits: int = Field(1, ge=0, le=100)
    """How many times each group is split at random for each size, pairing and kind of change."""
    deap_shuffles: int = Field(50, ge=0, le=10_000)
    """How many times each study's labels are shuffled for DEAP, sets, genes and regulators."""
    gpc_shuffles: int = Field(20, ge=0, le=10_000)
    """How many times they are shuffled for GPC."""
    rotations: int = Field(1999, ge=19, le=MAX_ROTATIONS)
    """DEAP's rotations of a shuffled study."""
    permutations: int = Field(199, ge=19, le=MAX_PERMUTATIONS)
    """GPC's permutations of a shuffled study."""
    peers: bool = True
    """Whether to run limma, GSEApy and decoupler, where they are installed."""
    replication: ReplicationSettings = Field(default_factory=ReplicationSettings)
    """Where to measure whether GPC's results come again in other samples."""
