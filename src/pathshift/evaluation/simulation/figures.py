"""Drawing the simulations: the graphs, and curves of power, type I error and recovery."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pathshift.evaluation.simulation.planted import Planted
from pathshift.evaluation.simulation.power import METHODS
from pathshift.report import style, svg
from pathshift.report.atlas import Atlas, fill
from pathshift.report.gpc import figures as gpc_figures
from pathshift.report.graph import Painting, pathway_figure
from pathshift.report.svg import Drawing
from pathshift.report.text import shorten
from pathshift.stats.resampling import generator

_AXES = {"effect": "Pathway effect μ", "variance": "Gene variance σ²", "samples": "Samples"}
_GSEA_NOTE = "GSEA asks if a pathway changed more than other genes; DEAP, if it changed."
_KEY = "Reconstructions. Orange: +μ. Blue: \N{MINUS SIGN}μ. White: unchanged. A bar inhibits."
_GAP = 22


def graphs_figure(graphs: Sequence[Planted]) -> Drawing:
    """Draw some small pathways one below another, each with its changed genes."""
    parts, top, width = [], _GAP, svg.text_width(_KEY)
    for planted in graphs:
        atlas = Atlas.of([planted.pathway], planted.symbols)
        drawn, painting = (
            atlas.maps[planted.pathway.id],
            Painting(atlas, _effects(planted), limit=1.5),
        )
        parts.append(svg.heading(_GAP, top - 4, planted.pathway.name))
        parts.append(svg.moved(_GAP, top, fill("".join(drawn.parts.values()), painting.parts)))
        top, width = top + int(drawn.height) + _GAP, max(width, drawn.width)
    parts.append(svg.text(_GAP, top - 8, _KEY, fill=svg.MUTED))
    return svg.Drawing.of(width + 2 * _GAP, top, "Reconstructed pathways", parts)


def graph_figure(planted: Planted) -> Drawing:
    """Draw a real pathway with its changed genes."""
    return pathway_figure(
        planted.pathway,
        _effects(planted),
        symbols=planted.symbols,
        subtitle="Simulated change",
        limit=2,
        unit="multiples of μ",
    )


@style.styled
def power_figure(power: pd.DataFrame, curves: Sequence[str], methods: Sequence[str]) -> Figure:
    """Draw a panel for each of these curves of each pathway in `power.tsv`."""
    panels = [(name, curve) for name in power["pathway"].unique() for curve in curves]
    figure, grid = _grid(len(panels))
    for axes, (name, curve) in zip(grid, panels, strict=True):
        own = power[(power["pathway"] == name) & (power["curve"] == curve)]
        _draw_methods(axes, own, curve, "power", methods)
        axes.set(title=shorten(name, 28), xlabel=_AXES[curve], ylabel="Power", ylim=(-0.03, 1.03))
        if curve == "samples":
            axes.set_xticks(own[curve].unique())
    figure.suptitle(_GSEA_NOTE, x=0.01, ha="left", size=7, color=style.MUTED)
    return _with_key(figure, [METHODS[method] for method in methods])


@style.styled
def error_figure(errors: pd.DataFrame, methods: Sequence[str]) -> Figure:
    """Draw each pathway's type I error against the nominal one, from `type_one_error.tsv`."""
    figure, grid = _grid(errors["pathway"].nunique())
    for axes, (name, own) in zip(grid, errors.groupby("pathway", sort=False), strict=True):
        _draw_methods(axes, own, "nominal", "rate", methods)
        level = np.linspace(0, own["nominal"].max())
        margin = 2 * np.sqrt(level * (1 - level) / own["simulations"].max())
        axes.fill_between(level, level - margin, level + margin, color=style.FAINT, lw=0, alpha=0.6)
        axes.set(title=shorten(str(name), 28), xlabel="Nominal level", ylabel="Type I error")
        axes.set_ylim(0, max(0.13, errors["rate"].max() * 1.05))
    return _with_key(figure, [*(METHODS[m] for m in methods), "nominal ± 2 SE"])


@style.styled
def recovery_figure(recovery: pd.DataFrame) -> Figure:
    """Draw how often DEAP's path is the planted one, from `recovery.tsv`."""
    figure, (axes,) = _grid(1)
    pathways = recovery.groupby("pathway", sort=False)
    _draw_lines(axes, ((own["effect"], own["recovered"]) for _, own in pathways))
    axes.set(title="The best path is the planted one", xlabel=_AXES["effect"])
    axes.set(ylabel="Share of studies", ylim=(-0.03, 1.03))
    return _with_key(figure, list(recovery["pathway"].unique()))


@style.styled
def correlation_figure(seed: int) -> Figure:
    """Simulate and draw what GPC looks for: a lost correlation, and a reversed one."""
    figure, both = style.panels(2, height=3.4)
    random = generator(seed, "correlations")
    for axes, (title, in_cases) in zip(both, {"Loss": 0, "Reversal": -0.9}.items(), strict=True):
        groups = {}
        for name, rho in {"control": 0.9, "case": in_cases}.items():
            summary, noise = random.standard_normal((2, 50))
            groups[name] = summary, rho * summary + np.sqrt(1 - rho**2) * noise
        gpc_figures.draw_pair(axes, groups)
        axes.set(title=f"{title} of correlation", xlabel="Pathway summary", ylabel="Gene")
    style.legend(figure, *both[0].get_legend_handles_labels())
    return figure


def _effects(planted: Planted) -> dict[str, float]:
    return {gene: planted.directions.get(gene, 0) for gene in planted.pathway.genes}


def _grid(count: int) -> tuple[Figure, list[Axes]]:
    columns = min(count, 3)
    rows = math.ceil(count / columns)
    width, height = (4.4, 3.4) if count == 1 else (style.WIDTH, 2.2 * rows + 0.6)
    return style.panels(columns, rows=rows, width=width, height=height)


def _draw_methods(axes: Axes, table: pd.DataFrame, x: str, y: str, methods: Sequence[str]) -> None:
    own = (table[table["method"] == method] for method in methods)
    _draw_lines(axes, ((rows[x], rows[y]) for rows in own))


def _draw_lines(axes: Axes, lines: Iterable[tuple[pd.Series[float], pd.Series[float]]]) -> None:
    """Draw the first line boldest and beneath the others, so that one that equals it shows."""
    for number, ((x, y), (colour, marker)) in enumerate(zip(lines, style.LOOKS, strict=False)):
        width, size = (0.9, 3) if number else (2.2, 5)
        axes.plot(x, y, color=colour, marker=marker, mew=0, lw=width, ms=size)


def _with_key(figure: Figure, labels: list[str]) -> Figure:
    style.legend(figure, [*figure.axes[0].lines, *figure.axes[0].collections], labels)
    return figure
