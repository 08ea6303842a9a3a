"""The ways in which people write an edge's sign."""

import re
from functools import lru_cache

from pathshift.model.pathway import Kind

_PLUS = re.compile(
    r"\+?1([.,]0+)?(e\+0+)?|\+|-+>|activat(es?|ion)|stimulat(es?|ion)|up-?regulates.*"
)
_MINUS = re.compile(
    r"-1([.,]0+)?(e\+0+)?|-|-+\||inhibit(s|ion)?|repress(es|ion)?|down-?regulates.*"
)


@lru_cache(maxsize=256)
def parse_sign(text: str) -> int | None:
    """Return 1 or -1, or None if the text is neither."""
    text = re.sub("[\N{MINUS SIGN}\N{EN DASH}]", "-", text.strip().lower())
    return 1 if _PLUS.fullmatch(text) else -1 if _MINUS.fullmatch(text) else None


def parse_kind(sign: str) -> Kind:
    """Return the kind that a sign such as `up-regulates quantity by expression` implies."""
    return "expression" if re.search("by (ex|re)pression", sign.lower()) else "signalling"
