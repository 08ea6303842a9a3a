"""The settings of the methods that are tested by rotation."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from pathshift.config.fields import Auto, Choice, MethodSettings, Shards, Whole

MAX_ROTATIONS = 10_000_000


class DeapSettings(MethodSettings):
    """DEAP and its rotation test."""

    rotations: Annotated[Whole, Field(ge=1, le=MAX_ROTATIONS)] | Auto = "auto"
    """`auto` stops where the answer is clear; a number allows p down to 1 / (rotations + 1)."""
    statistic: Choice[Literal["log_ratio", "moderated_t", "log_of_means"]] = "log_ratio"
    """The gene effect that is summed along a path."""
    variance: Choice[Literal["auto", "pooled", "unequal"]] = "auto"
    """Whether the two groups share one variance; `auto` decides from the data."""
    max_states: Whole = Field(200_000, ge=1, le=2_000_000)
    """A pathway that unfolds into more states is scored on a fixed subset of its paths."""
    shards: Shards = "auto"
    """How many jobs share the rotations. It never changes a result."""


class SetsSettings(MethodSettings):
    """The test of gene sets."""

    shards: ClassVar[int] = 1

    min_genes: Whole = Field(2, ge=1)
    """A set with fewer measured genes is not tested."""
