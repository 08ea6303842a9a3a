"""The ways in which files write an id, reduced to the names that gene tables list."""

import re

UNIPROT = r"(?:[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})"

_SEPARATOR = re.compile(r"\s*(?:;|///|,)\s*")
_FORMS = re.compile(
    "|".join(
        (
            rf"(?:(?:SP|TR)\||UNIPROT(?:KB)?:)?({UNIPROT})(?:[-.]\d+|-PRO_\d+)?"
            r"(?:\|([A-Z\d]+_[A-Z\d]+)\b.*|\|.*|_FAMILY)?",
            r"(?:SP|TR)\|[^|]*\|([A-Z\d]+_[A-Z\d]+).*",
            r"(ENS[A-Z]*[GP]\d+|[NX][MRP]_\d+)(?:\.\d+)?(?:[_|].*)?",
            r"ENS[A-Z]*T[\d.]+\|(ENS[A-Z]*G\d+).*",
            r"(?=.+[_|](ENS[A-Z]*G\d+))(.+)[_|]ENS[A-Z]*G[\d.]+",
            r"GI\|\d+\|REF\|([NX]P_\d+).*",
            r"(\d+)\.0",
            r"(.+)-MRNA",
            r"([^|]+)\|(\d+)",
        )
    )
)


def members(identifier: str) -> list[str]:
    """Split the id of a protein group, or a probe's list of genes: `A;B`, `A /// B` or `A, B`."""
    return [member for member in _SEPARATOR.split(identifier.strip()) if member]


def lookup_keys(member: str) -> tuple[str, ...]:
    """Return the names to look one id up by, the best first.

    `sp|P42224-2|STAT1_HUMAN` gives P42224 and STAT1_HUMAN, `ENSG00000115415.20` loses its version,
    and `STAT1|6772` and `PTPRC_ENSG00000081237` give both halves. Decoys and contaminants keep
    their prefix, and stay unknown.
    """
    key = member.upper()
    form = _FORMS.fullmatch(key)
    return (key, *filter(None, form.groups())) if form else (key,)
