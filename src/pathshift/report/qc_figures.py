"""A study's quality: its distributions, its samples by PCA, and what became of its ids."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from pathshift.base.arrays import Flags, Floats
from pathshift.report import svg
from pathshift.report.svg import FAINT, MUTED, PALETTE, Drawing, Scale
from pathshift.report.text import keep_ends, shorten

MOST_GROUPS = 2 * len(PALETTE)

_NAMED_SAMPLES, _MOST_SAMPLES = 40, 400
_ISOLATION, _FURTHER = 4, 1.5
_MARKERS = (
    *("m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0", "m0-4 3.6 6.4h-7.2z", "m-2.7-2.7h5.4v5.4h-5.4z"),
    *("m0-4 3.6 4-3.6 4-3.6-4z", "m0 4 3.6-6.4h-7.2z", "m-3-3.6 6.4 3.6-6.4 3.6z"),
)


def distributions_figure(distributions: pd.DataFrame, study: str = "") -> Drawing:
    """Show each sample's depth, and its quantiles before and after, from `distributions.tsv`."""
    samples, parts = distributions["sample"].nunique(), []
    for top, stage, colour in (135, "before", MUTED), (245, "after", svg.ACCENT):
        table = distributions[distributions["stage"] == stage].reset_index()
        x = Scale(-0.7, len(table) - 0.3, 55, 510)
        # Of very many samples, an even choice by median keeps the two extremes.
        ranks = np.linspace(0, len(table) - 1, min(len(table), _MOST_SAMPLES)).round().astype(int)
        table = table.sort_values("median", kind="stable").iloc[ranks].sort_index()
        at, width = [x(place) for place in table.index], round(min(300 / len(table), 12), 2)
        y = Scale(table["q05"].min(), table["q95"].max(), top + 82, top)
        half = (y.high - y.low) / 150
        parts += [
            svg.heading(55, top - 8, f"{stage.capitalize()} normalisation"),
            svg.y_axis(y, 55, "log2 value"),
            _spans(at, y, table["q05"], table["q95"], colour, min(width / 2, 0.7)),
            _spans(at, y, table["q25"], table["q75"], colour, width),
            _spans(at, y, table["median"] - half, table["median"] + half, "#fff", width),
        ]
    is_counted = table["total"].notna().all()
    depths = table["total" if is_counted else "detected"]
    unit, size = ("Millions", 1e6) if depths.max() > 1e6 else ("Thousands", 1e3)
    y = Scale(0, depths.max() / size, 107, 25)
    parts += [
        svg.heading(55, 17, "Library size" if is_counted else "Features with a value"),
        svg.text(510, 17, study, fill=MUTED, text_anchor="end"),
        svg.y_axis(y, 55, unit),
        _spans(at, y, depths * 0, depths / size, svg.CONTROL, width),
    ]
    names = list(map(keep_ends, table["sample"])) if samples <= _NAMED_SAMPLES else []
    parts += [svg.upright(x + 3, 333, name, "end") for x, name in zip(at, names, strict=False)]
    if not names:
        parts.append(svg.text(55, 341, f"{samples:,} samples, in the order of distributions.tsv"))
    height = 348 + max(map(svg.text_width, [*names, ""]))
    return Drawing.of(svg.WIDTH, height, "Each sample's depth and values", parts)


def samples_figure(
    scores: Floats, shares: Floats, groups: pd.Series[str], named: Collection[str], study: str
) -> Drawing:
    """Show the samples, which `groups` lists, on their first two principal components."""
    low, high = (end(scores, axis=0) for end in (np.min, np.max))
    low, high = low - (high - low) * 0.06, high + (high - low) * 0.06
    x, y = Scale(low[0], high[0], 55, 340), Scale(low[1], high[1], 225, 28)
    places = [(x(across), y(down)) for across, down in scores.tolist()]
    tall = Scale(0, 100 * max(shares[0], 0.01), 100, 28)
    parts = [
        svg.heading(55, 18, shorten(f"Samples of {study}", 60)),
        svg.x_axis(x, 225, f"PC1 ({shares[0]:.0%})"),
        svg.y_axis(y, 55, f"PC2 ({shares[1]:.0%})"),
        svg.heading(400, 18, "Variance explained"),
        svg.y_axis(tall, 400, "%"),
    ]
    for number, share in enumerate(shares.tolist()):
        bar = svg.box(404 + 13 * number, 100, 10, tall(100 * share) - 100)
        parts += [svg.shape(bar, FAINT), svg.text(407 + 13 * number, 110, str(number + 1))]
    names = list(groups.sort_values().unique())
    for number, name in enumerate(names):
        marker, colour = _MARKERS[number % len(_MARKERS)], PALETTE[number % len(PALETTE)]
        own = [place for place, group in zip(places, groups, strict=True) if group == name]
        if len(names) > 1:
            own.append((370, 130 + 11 * number))
            parts.append(svg.text(378, 133 + 11 * number, shorten(name or "(blank)", 30)))
        outline = "".join(f"M{across:.1f} {down:.1f}{marker}" for across, down in own)
        parts.append(svg.shape(outline, colour, opacity=0.8))
    for sample, (across, down) in zip(groups.index, places, strict=True):
        if sample in named:
            side, anchor = (6, "start") if across < 200 else (-6, "end")
            name = keep_ends(str(sample))
            parts.append(svg.text(across + side, down + 3, name, text_anchor=anchor))
    return Drawing.of(svg.WIDTH, max(258, 135 + 11 * len(names)), "Samples by PCA", parts)


def identifiers_figure(qc: pd.DataFrame, study: str = "") -> Drawing:
    """Show how many features were read, mapped, merged and lost, from a study's `qc.tsv`."""
    rows = qc.loc[qc["item"].isin(["features", "genes"]), ["item", "action", "count", "detail"]]
    colours = {"kept": svg.CONTROL, "dropped": svg.CASE, "warning": svg.CASE}
    x = Scale(0, rows["count"].max(), 275, 475)
    parts = [svg.heading(12, 18, "Ids mapped and lost" + f" in {study}" * bool(study))]
    for number, (item, action, count, detail) in enumerate(rows.to_numpy()):
        y, why = 28 + 15 * number, "" if action == "read" else f": {detail.split(':')[0]}"
        parts += [
            svg.text(270, y + 8, shorten(f"{item} {action}{why}", 68), text_anchor="end"),
            svg.shape(svg.box(275, y, x(count) - 275, 10), colours.get(action, FAINT)),
            svg.text(x(count) + 3, y + 8, f"{count:,}"),
        ]
    return Drawing.of(svg.WIDTH, 34 + 15 * len(rows), "Ids mapped and lost", parts)


def principal_components(values: Floats) -> tuple[Floats, Floats]:
    """Return the samples' first two scores, and the first eight components' shares of variance."""
    centred = values - values.mean(axis=1, keepdims=True)
    squares, axes = np.linalg.eigh(centred.T @ centred)
    squares = np.append(np.maximum(squares[::-1], 0), [0] * (len(squares) < 2))
    axes = np.pad(axes[:, :-3:-1], ((0, 0), (0, int(len(axes) < 2))))
    signs = np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]])
    return axes * signs * np.sqrt(squares[:2]), squares[:8] / (squares.sum() or 1)


def strays(centred: Floats, scores: Floats) -> Flags:
    """Flag the samples that are far from all others on the first two components, and overall."""
    apart = np.linalg.norm(scores[:, None] - scores, axis=2) + np.diag([np.inf] * len(scores))
    nearest = apart.min(axis=1)
    bar = max(_ISOLATION * np.median(nearest), np.ptp(scores, axis=0).max() / 6)
    lengths = np.linalg.norm(centred, axis=0)
    return np.asarray((nearest > bar) & (lengths > _FURTHER * np.median(lengths)))


def _spans(
    at: Sequence[float], y: Scale, low: pd.Series, high: pd.Series, colour: str, width: float
) -> str:
    spans = ((x, a, b) for x, a, b in zip(at, low, high, strict=True) if a == a and b == b)
    outline = "".join(f"M{x:.1f} {y(a):.1f}V{y(b):.1f}" for x, a, b in spans)
    return svg.shape(outline, stroke=colour, stroke_width=width)
