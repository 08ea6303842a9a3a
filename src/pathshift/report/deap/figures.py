"""DEAP's ranking, and the evidence behind one pathway's score."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pathshift.base.arrays import Floats
from pathshift.report import svg
from pathshift.report.graph import place_disc
from pathshift.report.svg import ACCENT, FAINT, MUTED, Drawing, Scale
from pathshift.report.text import probability, shorten

_RANKED, _STEPS, _BINS, _ROW = 20, 30, 30, 13


class Step(NamedTuple):
    """One node of a best path."""

    place: int
    label: str
    contribution: float
    stability: float


def ranking_figure(pathways: pd.DataFrame, source: str) -> Drawing:
    """Show the top of `deap.tsv`, beside the p-values of all of it if it has any."""
    top = pathways.head(_RANKED)
    foot = 30 + _ROW * max(len(top), 6)
    scores = top["rank_score"].fillna(0)
    x = Scale(min(scores.min(), 0), max(scores.max(), 2), 210, 340)
    parts = [svg.heading(12, 18, "Pathways by rank"), svg.x_axis(x, foot + 2, "Rank score")]
    row: Any
    for number, row in enumerate(top.assign(rank_score=scores).itertuples()):
        y, end = 30 + _ROW * number, x(row.rank_score)
        bar = svg.box(x(0), y, end - x(0), 8)
        parts.append(svg.shape(bar, FAINT if pd.isna(row.finding) else ACCENT))
        parts.append(svg.text(205, y + 7, shorten(row.name, 46), text_anchor="end"))
        parts.append(svg.text(max(end, x(0)) + 3, y + 7, row.activity, fill=MUTED))
    if len(p := pathways["p_value"].dropna()):
        counts = np.histogram(p, 20 if len(p) > 100 else 10, (0, 1))[0].tolist()
        height = Scale(0, max(counts), foot + 2, 30)
        flat = f"M420 {height(len(p) / len(counts)):.1f}h110"
        parts += [
            svg.heading(420, 18, "All p-values"),
            svg.histogram(counts, 420, 530, height),
            svg.shape(flat, stroke=svg.INK, stroke_width=0.8, stroke_dasharray=3),
            svg.x_axis(Scale(0, 1, 420, 530), foot + 2, "p"),
            svg.y_axis(height, 420, "Pathways", 1),
        ]
    key = f"Purple stands out. {source}"
    parts.append(svg.text(12, foot + 42, shorten(key, 125), fill=MUTED))
    return Drawing.of(545, foot + 50, "Pathways by rank", parts)


def evidence_figure(
    path: Sequence[Step], null: Floats, score: float, p_value: float, source: str = ""
) -> Drawing:
    """Show what a best path's `score` rests on, and its scores under rotation if it has any."""
    total = sum(step.contribution for step in path) or math.inf
    shown = sorted(sorted(path, key=lambda step: -abs(step.contribution))[:_STEPS])
    shares = [step.contribution / total for step in shown]
    x = Scale(min(*shares, 0), max(*shares, 0.1), 112, 200)
    zero, foot, is_tested = x(0), 28 + _ROW * max(len(shown), 5), not math.isnan(p_value)
    parts = [svg.heading(112, 18, "Share of the score")]
    bars, stays = [], []
    for number, (step, share) in enumerate(zip(shown, shares, strict=True)):
        y, end = 28 + _ROW * number, x(share)
        bars.append(svg.box(zero, y, end - zero, 8))
        parts.append(
            f'{place_disc(step.place, 17, y + 4)}<text x="26" y="{y + 7}">{svg.plain(step.label)}'
            f'</text><text x="{max(end, zero) + 3:.0f}" y="{y + 7}">{share:z.0%}</text>'
        )
        if is_tested:
            stays.append(svg.box(245, y, 80 * step.stability, 8))
            at = f'x="{248 + 80 * step.stability:.0f}" y="{y + 7}"'
            parts.append(f"<text {at}>{step.stability:.0%}</text>")
    parts += [svg.shape("".join(bars), ACCENT), svg.shape("".join(stays), FAINT)]
    if len(shown) < len(path):
        cut = f"The {len(shown)} largest of {len(path)} nodes"
        parts.append(svg.text(12, foot + 10, cut, fill=MUTED))
    if is_tested:
        parts += [svg.heading(245, 18, "Stays on the path"), _chance(null, score, p_value)]
    parts.append(svg.text(12, foot + 38, shorten(source, 120), fill=MUTED))
    return Drawing.of(svg.WIDTH, foot + 46, "What the best path's score rests on", parts)


def _chance(null: Floats, score: float, p_value: float) -> str:
    low, high = float(null.min()), float(null.max())
    x = Scale(0, max(high, score) * 1.03, 375, 505)
    bins = ((null - low) * (_BINS * 0.999 / (high - low or 1))).astype(int)
    counts = np.bincount(bins, minlength=_BINS).tolist()
    note = f"observed {score:.3g}, p = {probability(p_value)}"
    return "".join(
        [
            svg.heading(375, 18, "Against chance"),
            svg.text(375, 34, note, fill=ACCENT),
            svg.histogram(counts, x(low), x(high), Scale(0, max(counts), 93, 43)),
            svg.shape(f"M{x(score):.1f} 40V93", stroke=ACCENT, stroke_width=1.6),
            svg.x_axis(x, 93, "Scores of rotated data"),
        ]
    )
