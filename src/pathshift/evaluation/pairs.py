"""Single gene-pathway pairs, scored and drawn whether or not the pathway passed GPC's filters."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from pathshift.analysis import Analysis
from pathshift.base.arrays import Floats
from pathshift.config import Contrast, GpcSettings
from pathshift.methods.gpc.study import adjust
from pathshift.methods.gpc.summary import summarise
from pathshift.model.comparison import Comparison
from pathshift.model.pathway import Pathway
from pathshift.model.study import Study
from pathshift.report import style
from pathshift.report.gpc.figures import draw_pair
from pathshift.report.text import shorten


class Variable(NamedTuple):
    """A feature's values or a pathway's summary, by sample."""

    label: str
    values: Floats


class Samples:
    """A contrast's features, adjusted as GPC adjusts them.

    Attributes:
        groups: The controls' name, the cases', and then any third group's.
        is_case: Which samples are cases.
    """

    def __init__(self, comparison: Comparison, groups: Sequence[str], components: int) -> None:
        self.groups, self._comparison = groups, comparison
        self._labels = np.array(comparison.design.groups)
        self.is_case = self._labels == groups[1]
        measured, covariates = comparison.values.to_numpy(), comparison.design.covariates
        self._values = adjust(measured, self.is_case, covariates, components)
        self._genes = dict(
            zip(comparison.values.index, (g.split(";") for g in comparison.genes), strict=True)
        )

    def find(self, word: str) -> list[str]:
        """Return the features that have this id, gene or symbol, in any letter case."""
        return [
            feature
            for feature, genes in self._genes.items()
            if word.upper() in map(str.upper, [feature, *genes, *self._symbols(feature)])
        ]

    def members(self, pathway: Pathway) -> list[str]:
        """Return the features that measure a pathway's genes."""
        members = set(pathway.genes)
        return [feature for feature, genes in self._genes.items() if members.intersection(genes)]

    def feature(self, feature: str) -> Variable:
        """Return a feature's values, labelled with its symbol."""
        symbol = ";".join(self._symbols(feature))
        is_probe = symbol and self._genes[feature] != [feature]
        return Variable(
            f"{symbol} ({feature})" if is_probe else symbol or feature, self._rows([feature])[0]
        )

    def summary(self, pathway: Pathway) -> Variable:
        """Return the first principal component of a pathway's features, over all samples."""
        return Variable(pathway.name or pathway.id, summarise(self._rows(self.members(pathway))))

    @style.styled
    def figure(self, panels: Sequence[tuple[Variable, Variable]]) -> Figure:
        """Draw each y against its x, by group, with fits and rugs."""
        columns = min(len(panels), 3)
        rows = math.ceil(len(panels) / columns)
        size = {"width": 4.8, "height": 4} if len(panels) == 1 else {"height": 2.5 * rows + 0.3}
        figure, grid = style.panels(columns, rows=rows, **size)
        for axes, (x, y) in zip(grid, panels, strict=False):
            sides = {group: self._labels == group for group in self.groups}
            draw_pair(axes, {name: (x.values[own], y.values[own]) for name, own in sides.items()})
            axes.set(xlabel=shorten(x.label, 32), ylabel=shorten(y.label, 32))
        for axes in grid[len(panels) :]:
            axes.remove()
        style.legend(figure, grid[0].lines[:: len(grid[0].lines) // len(self.groups)], self.groups)
        return figure

    def _rows(self, features: list[str]) -> Floats:
        return self._values[self._comparison.values.index.get_indexer(pd.Index(features))]

    def _symbols(self, feature: str) -> list[str]:
        return [self._comparison.symbols.get(gene, gene) for gene in self._genes[feature]]


def load_samples(
    study: Study, contrast: Contrast, settings: GpcSettings, third_group: str | None = None
) -> Samples:
    """Load the two groups of a contrast, and a third beside them if one is named."""
    comparison = Analysis.of(study, contrast).comparison(settings.by_feature)
    labels, is_case = np.array(comparison.design.groups), comparison.design.is_case
    assert is_case is not None
    groups = [str(labels[~is_case][0]), str(labels[is_case][0])]
    if third_group:
        weights = {third_group: 0, groups[0]: -1, groups[1]: 1}
        contrast = contrast.model_copy(update={"case": None, "control": None, "weights": weights})
        comparison = Analysis.of(study, contrast).comparison(settings.by_feature)
        groups += sorted(set(comparison.design.groups) - set(groups))
    return Samples(comparison, groups, settings.remove_components)
