"""GPC's settings."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from pathshift.config.fields import (
    Auto,
    Choice,
    Label,
    MethodSettings,
    Name,
    Section,
    Several,
    Shards,
    Share,
    Whole,
)

MAX_PERMUTATIONS = 1_000_000
MAX_COORDINATED = 500


def _split(entries: list[str]) -> list[str]:
    """Take `TP53, MYC` for two genes."""
    return [word for entry in entries for word in re.findall(r"[^\s,;]+", entry)]


class GpcSettings(MethodSettings):
    """The GPC score and its permutation test."""

    permutations: Whole = Field(999, ge=1, le=MAX_PERMUTATIONS)
    """The smallest possible p-value is 1 / (permutations + 1)."""
    min_variance: Share | Auto = "auto"
    """The share of variance that a pathway's first component must exceed (the paper: 0.6). `auto` \
takes the best summarised pathways: 2.5 for each sample, and at least 50."""
    min_alignment: Share | Auto = 0.0
    """How parallel the two groups' first components must be (the paper: 0.9), or `auto`."""
    genes: Annotated[Several[Label], AfterValidator(_split)] = []
    """Test only these genes, by symbol or id. Fewer tests can show a smaller change."""
    coordination: Whole = Field(100, ge=0, le=MAX_COORDINATED)
    """How many of the tested pathways, the best summarised first, are tested with each other."""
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


class ReplicationSettings(Section):
    """Which of the run's contrasts GPC's replication is measured on, each as `study/contrast`."""

    halves: Several[Label] = []
    """Contrasts to split in two."""
    splits: Whole = Field(3, ge=1, le=100)
    """How many times each is split."""
    cohorts: dict[Name, Annotated[Several[Label], Field(min_length=2)]] = {}
    """Lists of contrasts that ask one question of independent samples, by name."""
