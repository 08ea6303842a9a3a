"""A table of numbers as colours."""

import numpy as np
import pandas as pd

from pathshift.base.errors import InputError
from pathshift.report import svg
from pathshift.report.graph import scale_limit
from pathshift.report.svg import Drawing
from pathshift.report.text import keep_ends, shorten

MOST_CELLS = 1_000_000

_ROW, _WIDEST, _NAMED, _MARGIN = 12, 26, 100, 12
_MISSING = "#dfe3e8"


def heat_map(
    values: pd.DataFrame,
    *,
    marks: pd.DataFrame | None = None,
    groups: pd.Series[str] | None = None,
    title: str = "",
    subtitle: str = "",
    unit: str = "",
    limit: float | None = None,
) -> Drawing:
    """Draw a table, in its own order and under its own labels. A missing value is grey.

    Args:
        values: Numbers around zero, such as pathways by contrasts or by samples.
        marks: A character to write in each cell, in a table of the same shape.
        groups: Each column's group, by its label. Columns are then gathered by sorted group.
        title: The figure's name.
        subtitle: A line under it.
        unit: What the numbers are.
        limit: Where the colour scale ends; by default near the largest values.
    """
    if not 0 < values.size <= MOST_CELLS:
        cause = f"the table has {values.size:,} cells"
        raise InputError("heat map", cause, f"Give it between 1 and {MOST_CELLS:,}")
    labels = pd.Series("", values.columns) if groups is None else groups.loc[values.columns]
    codes, names = pd.factorize(labels, sort=True, use_na_sentinel=False)
    order = np.argsort(codes, kind="stable")
    numbers = values.to_numpy(float)[:, order]
    limit = limit or scale_limit(numbers[np.isfinite(numbers)].tolist())
    rows = [shorten(str(name), 52) for name in values.index]
    is_named = len(order) <= _NAMED
    columns = [keep_ends(str(name), 34) for name in values.columns[order]] if is_named else []
    cell = min(max(round(400 / len(order)), 9), _WIDEST) if is_named else 700 / len(order)
    left = _MARGIN + max(map(svg.text_width, rows)) + 6
    top = 42 + max(map(svg.text_width, [*columns, ""])) + 4 + 16 * (groups is not None)
    xs = (left + cell * np.arange(len(order)) + 4 * codes[order]).tolist()
    foot = top + _ROW * len(rows)

    cells: dict[str, list[str]] = {}
    words, gap = [], 0.8 * is_named
    signs = None if marks is None else marks.to_numpy()[:, order]
    for row, (name, own) in enumerate(zip(rows, numbers.tolist(), strict=True)):
        y = top + _ROW * row
        words.append(svg.text(left - 5, y + 8.5, name, text_anchor="end"))
        for column, (x, value) in enumerate(zip(xs, own, strict=True)):
            colour = svg.colour(value, limit) if value == value else _MISSING
            cells.setdefault(colour, []).append(svg.box(x, y, cell - gap, _ROW - 0.8))
            if signs is not None and (sign := signs[row, column]):
                look = {"text_anchor": "middle", "fill": svg.ink_on(colour)}
                words.append(svg.text(x + (cell - gap) / 2, y + 8.3, str(sign), **look))
    words += [
        svg.upright(x + cell / 2 + 2.5, top - 4, name, "start")
        for x, name in zip(xs, columns, strict=False)
    ]
    for code, name in enumerate(map(str, names) if groups is not None else ()):
        x, width = xs[int((codes < code).sum())], cell * int((codes == code).sum()) - gap
        words.append(svg.shape(svg.box(x, 51, width, 3), svg.PALETTE[code % len(svg.PALETTE)]))
        words.append(svg.text(x, 48, shorten(name, max(int(width / 4.6), 2))))
    parts = [
        svg.text(_MARGIN, 19, title, font_size=11, font_weight=700),
        svg.text(_MARGIN, 32, subtitle, fill=svg.MUTED),
        *(svg.shape("".join(boxes), colour) for colour, boxes in cells.items()),
        *words,
        svg.moved(left, foot + 10, svg.colour_key(limit, unit)),
    ]
    needs = xs[-1] + cell, left + 110, svg.text_width(title, 12), svg.text_width(subtitle)
    return Drawing.of(max(needs) + 2 * _MARGIN, foot + 36, title or "Heat map", parts)
