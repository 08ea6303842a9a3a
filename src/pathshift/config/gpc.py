"""GPC's settings."""

from typing import Literal

from pydantic import Field

from pathshift.config.fields import Auto, Choice, MethodSettings, Shards, Share, Whole

MAX_PERMUTATIONS = 1_000_000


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
