"""Names and numbers as figures, file names and the page show them."""

import re
from collections.abc import Sequence

_STEM = re.compile(r".*\D(?=\d+[A-Z]?$)")


def printable(text: str) -> str:
    """Replace the characters that XML cannot hold, and line breaks, by spaces."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else " " for character in text)


def shorten(text: str, width: int) -> str:
    """Return one line of at most `width` characters."""
    return printable(text if len(text) <= width else text[: width - 1].rstrip() + "…")


def node_label(symbols: Sequence[str], width: int) -> str:
    """Name as many of a node's genes as fit in `width`, and count the rest: `JAK1/2/TYK2 +3`."""
    label, stem = "", None
    for shown, symbol in enumerate(symbols):
        found = _STEM.match(symbol)
        previous, stem = stem, found.group() if found else None
        part = symbol.removeprefix(stem) if stem and stem == previous else symbol
        if shown and len(label) + len(part) >= width:
            return f"{label} +{len(symbols) - shown}"
        label = printable(f"{label}/{part}") if shown else shorten(part, width + 4)
    return label


def split_path(spelt: str) -> tuple[list[list[str]], list[int]]:
    """Return the nodes' genes and the edges' signs of a path such as `A -> B;C -| D`."""
    parts = re.split(r" -([>|]) ", spelt)
    return [node.split(";") for node in parts[::2]], [1 if h == ">" else -1 for h in parts[1::2]]


def file_stem(kind: str, rank: int, *names: str) -> str:
    """Name a result's file. The rank keeps apart the names that differ only in punctuation."""
    safe = [re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_")[:40] for name in names]
    return "-".join([kind, f"{rank:02}", *filter(None, safe)])


def probability(value: float) -> str:
    """Write a p- or q-value with two significant digits."""
    return f"{value:.2g}" if value >= 1e-4 else f"{value:.1e}"


def counted(number: int, noun: str) -> str:
    """Write `1 pathway` or `1,200 pathways`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    """Write `a, b and c`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def keep_ends(name: str, width: int = 18) -> str:
    """Shorten a name in the middle, since samples' names often differ only at the end."""
    head = width * 2 // 5
    return printable(name if len(name) <= width else f"{name[:head]}…{name[head + 1 - width :]}")
