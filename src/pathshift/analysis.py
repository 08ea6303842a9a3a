"""The one way from what changed to a method's result.

The workflow, the Python API and the `validate` target all come through here.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd
from threadpoolctl import threadpool_limits

from pathshift.base.errors import InputError
from pathshift.base.networks import Network
from pathshift.config import Contrast
from pathshift.config.fields import MethodSettings
from pathshift.methods.method import Method, Task, Test
from pathshift.methods.regulators import Regulators
from pathshift.model.changes import Changes
from pathshift.model.collection import Collection
from pathshift.model.comparison import Comparison
from pathshift.model.study import Study


@dataclass(frozen=True)
class Sampled:
    """A contrast of a study's samples, with the covariates and block that apply to it."""

    study: Study
    contrast: Contrast
    _comparisons: dict[bool, Comparison] = field(default_factory=dict, init=False, repr=False)

    def comparison(self, by_feature: bool) -> Comparison:
        """Return its values and model, of genes or of features."""
        if by_feature not in self._comparisons:
            with threadpool_limits(1):
                made = Comparison.of(self.study, self.contrast, by_feature=by_feature)
            self._comparisons[by_feature] = made
        return self._comparisons[by_feature]


@dataclass(frozen=True)
class Analysis:
    """What changed in one contrast, which is modelled once for all methods and collections.

    Attributes:
        source: The samples, or the changes themselves.
        seed: Seeds every resample.
        threads: How many to use. It never changes a result.
        is_brief: Whether to leave out what only figures need.
        networks: The targets of regulators and of footprints.
    """

    source: Sampled | Changes
    seed: int = 1
    threads: int = 1
    is_brief: bool = False
    networks: Mapping[Network, Collection] = field(default_factory=dict)

    @classmethod
    def of(cls, study: Study, contrast: Contrast, seed: int = 1, **how: Any) -> Analysis:
        """Return the analysis of a study's contrast."""
        return cls(Sampled(study, contrast), seed, **how)

    @property
    def sampled(self) -> Sampled:
        """The study and the contrast, for what cannot do without samples."""
        if isinstance(self.source, Changes):
            raise InputError(self.source.name, "is a finished table", "Give a study with samples")
        return self.source

    def comparison(self, by_feature: bool = False) -> Comparison:
        """Return the contrast's values and model, of genes or of features."""
        return self.sampled.comparison(by_feature)

    def changes(self, by_feature: bool = False) -> Changes:
        """Return the contrast's genes, whether or not it has samples."""
        return self.source if isinstance(self.source, Changes) else self.comparison(by_feature)

    def genes(self) -> pd.DataFrame:
        """Test each gene by itself."""
        with threadpool_limits(1):
            return self.changes().gene_tests()

    @cached_property
    def activities(self) -> dict[Network, Regulators]:
        """The tests of each network's regulators."""
        for kind, network in self.networks.items():
            self.changes().check_against(network, kind.key)
        with threadpool_limits(1):
            return {k: Regulators.of(self.changes(), own, k) for k, own in self.networks.items()}

    def prepare(
        self, method: Method, collection: Collection, settings: MethodSettings, required: bool
    ) -> Test:
        """Make a test ready for its resamples. A `required` method that does not apply fails."""
        changes = (self.changes if method.ranks_pathways else self.comparison)(settings.by_feature)
        how = self.seed, self.threads, self.is_brief, required
        task = Task(changes, collection, settings, *how, self.activities)
        if required and (obstacle := method.steps.obstacle(task)):
            cause = f"{method.name.upper()} cannot run: {obstacle}"
            raise InputError(changes.name, cause, f"Leave {method.name} out of its methods")
        changes.check_against(collection)
        with threadpool_limits(1):
            return method.steps.prepare(task)

    def run(
        self,
        method: Method,
        collection: Collection,
        settings: MethodSettings,
        required: bool = True,
    ) -> Any:
        """Prepare a test, draw all its resamples here, and return the method's result."""
        test = self.prepare(method, collection, settings, required)
        with threadpool_limits(1):
            tally = method.steps.resample(test, range(test.blocks), self.threads)
            return method.steps.gather(test, [tally])
