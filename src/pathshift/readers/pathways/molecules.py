"""The small molecules that take part in so many reactions that they link nothing."""

import re
from collections.abc import Sequence

_UBIQUITOUS = (
    # KEGG id, ChEBI ids, names
    ("C00001", (15377,), "H2O, water"),
    ("C00002", (15422, 30616), "ATP"),
    ("C00003", (15846, 57540), "NAD, NAD(P)"),
    ("C00004", (16908, 57945), "NADH, NAD(P)H, NADH2"),
    ("C00005", (16474, 57783), "NADPH, TPNH, NADPH2"),
    ("C00006", (18009, 58349), "NADP, TPN"),
    ("C00007", (15379,), "O2, oxygen, dioxygen"),
    ("C00008", (16761, 456216), "ADP"),
    ("C00009", (18367, 26078, 43474), "P, Pi, PO4, phosphate, orthophosphate, inorganic phosphate"),
    ("C00010", (15346, 57287), "CoA, CoA-SH, HS-CoA, coenzyme A"),
    ("C00011", (16526,), "CO2, carbon dioxide"),
    ("C00013", (18361, 29888, 33019), "PPi, pyrophosphate, diphosphate"),
    ("C00014", (16134, 28938), "NH3, NH4, ammonia, ammonium"),
    ("C00015", (17659, 58223), "UDP"),
    ("C00016", (16238, 57692), "FAD"),
    ("C00019", (15414, 59789), "SAM, AdoMet, S-adenosyl methionine, S-adenosyl-L-methionine"),
    ("C00020", (16027, 456215), "AMP"),
    ("C00021", (16680, 57856), "SAH, AdoHcy, S-adenosyl homocysteine, S-adenosyl-L-homocysteine"),
    ("C00035", (17552, 58189), "GDP"),
    ("C00044", (15996, 37565), "GTP"),
    ("C00080", (15378, 24636), "H, proton"),
    ("C01352", (17877, 58307), "FADH2"),
)


def _key(name: str) -> str:
    """Ignore a name's case, spacing and charge, and a count in front as in `2 ATP`."""
    return re.sub(r"^\d+ *(?=[A-Z])|(?<=[AG][DT]P)\d-$|[\s+-]", "", name).lower()


_KEYS = {
    _key(name)
    for kegg, chebi, names in _UBIQUITOUS
    for name in (f"cpd:{kegg}", *(f"CHEBI:{number}" for number in chebi), *names.split(", "))
}


def is_ubiquitous(name: str, ids: Sequence[str] = ()) -> bool:
    """Tell whether a name, or each of some ids (`cpd:C00002`, `CHEBI:30616`), is on the list."""
    return _key(name) in _KEYS or (bool(ids) and all(_key(id) in _KEYS for id in ids))
