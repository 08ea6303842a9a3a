"""What is known of particular pathways, from the tables in `resources/curated`."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
import scipy

from pathshift.base.location import CURATED
from pathshift.io.tables import read_table
from pathshift.model.pathway import Pathway

Link = tuple[str, str]
"""A footprint, and the name or id of a pathway that it speaks for."""

_FILLERS = re.compile(r"\b(signall?ing( by)?|pathway)\b")


def borrows(id: str, name: str) -> bool:
    """Say whether a pathway is a disease's or an overview, which draws parts of many others."""
    return bool(_borrowing("id").fullmatch(id) or _borrowing("name").fullmatch(name))


def speaks_for(
    footprints: Sequence[str], pathways: Sequence[Pathway], more: Iterable[Link] = ()
) -> scipy.sparse.csr_array:
    """Mark, in pathways by footprints, those that are linked or have the same name."""
    named = {plain(name): {plain(name)} for name in footprints}
    for footprint, pathway in (*known_links(), *more):
        named.get(plain(footprint), set()).add(plain(pathway))
    rows: dict[str, list[int]] = {}
    for row, own in enumerate(pathways):
        for name in {plain(own.id), plain(own.name)} - {""}:
            rows.setdefault(name, []).append(row)
    marks = scipy.sparse.dok_array((len(pathways), len(footprints)))
    for column, footprint in enumerate(footprints):
        linked = [row for name in named[plain(footprint)] for row in rows.get(name, ())]
        marks[np.array(linked, int), column] = 1
    return marks.tocsr()


@cache
def known_links() -> list[Link]:
    """Return the links of PROGENy's footprints, and of the Hallmark sets that it lacks."""
    table = read_table(CURATED / "footprints.tsv", required=("footprint", "pathway"))
    return list(zip(table["footprint"], table["pathway"], strict=True))


def plain(name: str) -> str:
    """Reduce `Signaling by NOTCH` and `Notch signalling pathway` to `notch`."""
    return re.sub(r"\W", "", _FILLERS.sub("", name.lower().replace("_", " ")))


@cache
def _borrowing(field: str) -> re.Pattern[str]:
    table = read_table(CURATED / "borrowing.tsv", required=("field", "pattern"))
    return re.compile("|".join(table["pattern"][table["field"] == field]), re.IGNORECASE)
