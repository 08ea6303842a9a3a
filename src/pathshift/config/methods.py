"""The methods' settings."""

from typing import Literal

from pydantic import Field

from pathshift.config.fields import Auto, Choice, Section, Shards, Share, Whole

MAX_ROTATIONS = 10_000_000
MAX_PERMUTATIONS = 1_000_000


class MethodSettings(Section):
    """What every method's settings can say."""

    @property
    def by_feature(self) -> bool:
        """Whether the method keeps the probes of a gene apart."""
        return False


class DeapSettings(MethodSettings):
    """DEAP and its rotation test."""

    rotations: Whole = Field(9999, ge=1, le=MAX_ROTATIONS)
    """The smallest possible p-value is 1 / (rotations + 1)."""
    statistic: Choice[Literal["log_ratio", "moderated_t", "log_of_means"]] = "log_ratio"
    """The gene effect that is summed along a path."""
    variance: Choice[Literal["auto", "pooled", "unequal"]] = "auto"
    """Whether the two groups share one variance; `auto` decides from the data."""
    max_states: Whole = Field(200_000, ge=1, le=2_000_000)
    """A pathway that unfolds into more states is scored on a fixed subset of its paths."""
    shards: Shards = "auto"
    """How many jobs share the rotations. It never changes a result."""


class GpcSettings(MethodSettings):
    """The GPC score and its permutation test."""

    permutations: Whole = Field(999, ge=1, le=MAX_PERMUTATIONS)
    """The smallest possible p-value is 1 / (permutations + 1)."""
    min_variance: Share | Auto = "auto"
    """The share of variance that a pathway's first component must exceed (the paper: 0.6)."""
    min_alignment: Share | Auto = "auto"
    """How parallel the two groups' first components must be (the paper: 0.9)."""
    coherence_quantile: Share = 0.5
    """A candidate correlates with the pathway as well as this quantile of its members do."""
    gene_fdr: Share = 0.05
    """A gene that is differentially expressed at this FDR is no candidate."""
    level: Choice[Literal["gene", "feature"]] = "gene"
    """`feature` keeps the probes of a gene apart, as the paper does."""
    remove_components: Whole = Field(0, ge=0)
    """How many array-wide principal components to subtract first."""
    top: Whole = Field(1000, ge=1)
    """How many of the highest-scoring pairs go into `gpc.tsv`."""
    shards: Shards = "auto"
    """How many jobs share the permutations. It never changes a result."""

    @property
    def by_feature(self) -> bool:
        """Whether the method keeps the probes of a gene apart."""
        return self.level == "feature"
