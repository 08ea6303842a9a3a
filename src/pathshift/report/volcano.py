"""Every gene's effect against its significance."""

import numpy as np
import pandas as pd

from pathshift.report import FDR, svg
from pathshift.report.svg import Drawing, Scale
from pathshift.report.text import shorten

_NAMED = 8


def volcano_figure(genes: pd.DataFrame, source: str) -> Drawing:
    """Draw `genes.tsv`, and name the leading genes on each side where there is room."""
    genes = genes.dropna(subset=["effect", "p_value"])
    effects = genes["effect"].to_numpy()
    heights = -np.log10(genes["p_value"].to_numpy().clip(1e-300))
    reach, top = max(np.abs(effects).max(), 1e-9) * 1.05, max(heights.max(), 3) * 1.05
    x, y = Scale(-reach, reach, 50, 370), Scale(0, top, 255, 25)
    places = np.c_[210 + 160 * effects / reach, 255 - 230 * heights / top].round().astype(int)
    sides = np.sign(effects) * (genes["q_value"].to_numpy() <= FDR)
    parts = [svg.x_axis(x, 258, "log2 effect"), svg.y_axis(y, 50, "\N{MINUS SIGN}log10 p")]
    for side, colour in (0, svg.FAINT), (-1, svg.CONTROL), (1, svg.CASE):
        spots = np.unique(places[sides == side] @ (1000, 1)).tolist()
        dots = "".join([f"M{spot // 1000} {spot % 1000}h0" for spot in spots])
        parts.append(svg.shape(dots, stroke=colour, stroke_width=2.4, stroke_linecap="round"))
    for side, anchor in (-1, "end"), (1, "start"):
        named: list[tuple[int, int]] = []
        own = np.flatnonzero(sides == side)
        for gene in own[np.argsort(-heights[own] * np.abs(effects[own]))][: 3 * _NAMED]:
            across, down = places[gene]
            if len(named) < _NAMED and all(
                abs(a - across) > 45 or abs(b - down) > 8 for a, b in named
            ):
                named.append((across, down))
                name = shorten(genes["symbol"].iloc[gene] or genes["gene"].iloc[gene], 10)
                parts.append(svg.text(across + 3 * side, down + 3, name, text_anchor=anchor))
    parts.append(svg.text(12, 14, shorten(source, 95), fill=svg.MUTED))
    # The page marks a chosen gene by this frame, whose units are the data's.
    frame = f"matrix({160 / reach:.6g} 0 0 {-230 / top:.6g} 210 255)"
    parts.append(f'<g class="data" transform="{frame}"/>')
    return Drawing.of(420, 290, "Volcano plot", parts)
