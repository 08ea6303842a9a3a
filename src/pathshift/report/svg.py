"""Drawing as plain SVG text, which costs far less than Matplotlib. Lengths are in points."""

import math
from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from html import escape
from os import PathLike
from pathlib import Path

from pathshift.base.errors import InputError
from pathshift.report.text import printable

INK, MUTED, FAINT = "#1f2933", "#66717e", "#c5ccd4"
PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333")
"""Okabe and Ito's colours."""
CONTROL, CASE = PALETTE[:2]
ACCENT, ACCENT_TINT = "#4b2e83", "#ddd3f0"
"""The best path, and whatever else a figure is about."""
EFFECTS = (
    *("#0b5c99", "#3981b4", "#68a6cf", "#97c5e1", "#c7deeb", "#f7f7f5"),
    *("#f5d7c1", "#f3b88d", "#e6955c", "#cf6e2e", "#b84700"),
)
"""From lower (blue) to higher (orange)."""
FONT_SIZE = 8
WIDTH = 520
"""Of a journal's page."""

_STEPS = [(2 * step + 2) / len(EFFECTS) - 1 for step in range(len(EFFECTS) - 1)]
_EMS = {
    **dict.fromkeys(" ./,:;-()Ifijlrt", 0.31),
    **dict.fromkeys("ABCDEHKNPRSUVXY", 0.71),
    **dict.fromkeys("GOQw", 0.78),
    **dict.fromkeys("MWm%…", 0.92),
}


@dataclass(frozen=True)
class Drawing:
    """A vector figure, which shows in a notebook. `svg` is its text."""

    svg: str = field(repr=False)

    @classmethod
    def of(cls, width: float, height: float, title: str, parts: Iterable[str]) -> Drawing:
        """Put some markup on a white sheet."""
        across, down = math.ceil(width), math.ceil(height)
        return cls(
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}pt" height="{down}pt"'
            f' viewBox="0 0 {across} {down}" font-family="Arial,Helvetica,sans-serif"'
            f' font-size="{FONT_SIZE}" fill="{INK}" role="img" aria-label="{plain(title)}">'
            f'<path d="M0 0H{across}V{down}H0z" fill="#fff"/>{"".join(parts)}</svg>\n'
        )

    def save(self, path: str | PathLike[str]) -> None:
        """Write the figure to an `.svg` file."""
        if Path(path).suffix.lower() != ".svg":
            raise InputError(str(path), "this figure saves as SVG only", "End its name in .svg")
        Path(path).write_text(self.svg, encoding="utf-8", newline="\n")

    def _repr_svg_(self) -> str:
        return self.svg


def plain(words: str) -> str:
    """Make any text safe in markup."""
    return escape(printable(words))


def text(x: float, y: float, words: str, **look: object) -> str:
    """Write a line. `look` has SVG's attributes, with `_` for `-`."""
    return f'<text x="{x:.1f}" y="{y:.1f}"{attributes(**look)}>{plain(words)}</text>'


def heading(x: float, y: float, words: str) -> str:
    """Write a panel's title."""
    return text(x, y, words, font_weight="bold", font_size=9)


def box(x: float, y: float, width: float, height: float) -> str:
    """Return a rectangle's outline, for `shape`."""
    return f"M{x:.1f} {y:.1f}h{width:.1f}v{height:.1f}h{-width:.1f}z"


def shape(outline: str, fill: str = "none", **look: object) -> str:
    """Draw a path, unless it is empty."""
    return f'<path d="{outline}" fill="{fill}"{attributes(**look)}/>' if outline else ""


def moved(x: float, y: float, markup: str) -> str:
    """Draw some markup elsewhere."""
    return f'<g transform="translate({x:.1f} {y:.1f})">{markup}</g>'


@cache
def attributes(**look: object) -> str:
    """Spell attributes, whose values are never a user's text."""
    return "".join(f' {name.replace("_", "-")}="{value}"' for name, value in look.items())


@cache
def text_width(words: str, size: float = FONT_SIZE) -> float:
    """Estimate a line's width in Arial."""
    return size * sum(_EMS.get(letter, 0.58 if letter < "\u2000" else 1) for letter in words)


def colour(value: float, limit: float) -> str:
    """Return a value's colour on the scale from `-limit` to `limit`."""
    return EFFECTS[bisect(_STEPS, value / limit)]


def ink_on(fill: str) -> str:
    """Return the colour of text that reads on one of `EFFECTS`."""
    return "#fff" if fill in EFFECTS[:2] + EFFECTS[-2:] else INK


def colour_key(limit: float, unit: str) -> str:
    """Draw the scale, 110 wide and 30 high."""
    cells = (shape(box(10 * step, 0, 10, 7), fill) for step, fill in enumerate(EFFECTS))
    return (
        "".join(cells)
        + text(0, 16, f"\N{MINUS SIGN}{limit:g}", fill=MUTED)
        + text(110, 16, f"+{limit:g}", fill=MUTED, text_anchor="end")
        + text(55, 16, unit, fill=MUTED, text_anchor="middle")
    )


@dataclass(frozen=True)
class Scale:
    """Maps values from `low` to `high` onto the page, from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        """Return a value's place."""
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return self.start + share * (self.end - self.start)

    def ticks(self, least_step: float = 0) -> list[float]:
        """Return a few round values."""
        rough = max((self.high - self.low) / 5, least_step) or 1
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough * 0.999)
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return [number * step for number in range(first, last + 1)]


def x_axis(x: Scale, y: float, label: str) -> str:
    """Draw an axis along the foot of a panel."""
    ticks = x.ticks()
    line = f"M{x.start:.1f} {y:.1f}H{x.end:.1f}" + "".join(f"M{x(t):.1f} {y:.1f}v3" for t in ticks)
    words = [(x(tick), y + 12, f"{tick:,g}") for tick in ticks]
    words.append(((x.start + x.end) / 2, y + 24, label))
    return _rule(line) + "".join(text(*word, text_anchor="middle") for word in words)


def y_axis(y: Scale, x: float, label: str, least_step: float = 0) -> str:
    """Draw an axis up the left of a panel. It needs 45 of room."""
    ticks = y.ticks(least_step)
    line = f"M{x:.1f} {y.start:.1f}V{y.end:.1f}" + "".join(f"M{x:.1f} {y(t):.1f}h-3" for t in ticks)
    numbers = "".join(text(x - 5, y(t) + 3, f"{t:,g}", text_anchor="end") for t in ticks)
    return _rule(line) + numbers + upright(x - 33, (y.start + y.end) / 2, label, "middle")


def upright(x: float, y: float, words: str, anchor: str) -> str:
    """Write a line that reads from the bottom up."""
    return text(-y, x, words, transform="rotate(-90)", text_anchor=anchor)


def histogram(counts: Sequence[float], left: float, right: float, y: Scale) -> str:
    """Draw equal bins side by side."""
    step, unit = (right - left) / len(counts), (y.end - y.start) / (y.high or 1)
    stairs = "".join([f"V{y.start + count * unit:.1f}h{step:.2f}" for count in counts])
    return shape(f"M{left:.1f} {y.start:.1f}{stairs}V{y.start:.1f}z", FAINT)


def _rule(outline: str) -> str:
    return shape(outline, stroke=MUTED, stroke_width=0.6)
