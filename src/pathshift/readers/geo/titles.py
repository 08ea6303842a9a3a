"""Groups from sample titles, by removing what numbers the replicates.

Only numbers go, never the letters beside them: `C1` and `T1` may be all that tells a control from
a treated sample.
"""

import re
from collections import defaultdict

GAP = "\0"
"""Marks where text was removed."""
REPLICATE = re.compile(
    r"(?<![a-z])((bio|biol|biological|tech|technical)[ _.-]?)?(rep|repl|replicate|repeat)"
    r"([ _.#-]*\d+( of \d+)?|[ _.#-]+[a-z]|(?-i:[A-Z]))(?![a-z\d])",
    re.IGNORECASE,
)
NUMBER = re.compile(
    r"(?<![a-z])(day|week|month|hour|time|dose|stage|grade|type)[ _.-]?\d+(\.\d+)?"
    r"|(?<!\d)\d+(\.\d+)?[ _]?"
    r"(h|hrs?|hours?|hpi|dpi|mins?|(?-i:d)|days?|wks?|weeks?|months?|[munpµμ][mg]|gy|%)(?![a-z])"
    r"|(?P<bare>\d+)",
    re.IGNORECASE,
)
"""Matches times, doses and grades first, so that `bare` is a number that is none of these."""


def title_groups(titles: list[str]) -> list[str]:
    """Return each title without its replicate's number.

    Markers such as `rep2` go first. Then, among titles that differ only in bare numbers, one
    number after another is removed until some of these titles are equal.
    """
    families: dict[tuple[str, ...], dict[int, list[str]]] = defaultdict(dict)
    for index, title in enumerate(titles):
        parts = _split_numbers(_tidy(REPLICATE.sub(GAP, title.replace("\u2019", "'"))))
        families[tuple(parts[::2])][index] = parts
    groups = {}
    for family in families.values():
        _blank_numbering(list(family.values()))
        groups.update({index: _tidy("".join(parts)) for index, parts in family.items()})
    return [groups[index] or title for index, title in enumerate(titles)]


def _split_numbers(title: str) -> list[str]:
    """Split a title into text and bare numbers, which alternate."""
    bounds = [bound for match in NUMBER.finditer(title) if match["bare"] for bound in match.span()]
    return [title[a:b] for a, b in zip([0, *bounds], [*bounds, None], strict=True)]


def _blank_numbering(family: list[list[str]]) -> None:
    """Blank first a number that differs in every title, then one that stands alone, last first."""
    example = family[0]
    distinct = {n: len({parts[n] for parts in family}) for n in range(1, len(example), 2)}
    varying = [n for n in distinct if distinct[n] > 1]
    varying.sort(key=lambda n: (distinct[n] == len(family), not example[n - 1][-1:].isalpha(), n))
    while varying and len(set(map(tuple, family))) == len(family):
        position = varying.pop()
        for parts in family:
            parts[position] = GAP


def _tidy(title: str) -> str:
    """Close each gap, and take one separator with it: the last `-` of `p53-/-` is none."""
    title = re.sub(rf"^{GAP}[ _.-]?|( - |[ _.-])?{GAP}(?![^\W_])|{GAP}", "", title)
    return " ".join(re.sub(r"\(\s*\)|\[\s*\]", "", title).split()).strip(" _.,;:#")
