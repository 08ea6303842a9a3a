"""What a protein's id says about it: decoy, contaminant, and how fit it is to lead a group."""

import re
from collections.abc import Iterable

DECOY = re.compile(
    r"(?:\w+[|:])?(?:(?:rev|xxx)[_:|-]|decoy|reverse|random|shuffle|#+(?:rev|rnd|decoy))"
    r"|(?-i:Rnd\d[a-zA-Z])"
    r"|.*[_:-](?:decoy|reversed)(?:\||$)",
    re.IGNORECASE,
)
CONTAMINANT = re.compile(
    r"(?:\w+[|:])?(?:(?:con|cont|contam|contaminant)_|crap[_|\d-])", re.IGNORECASE
)
PROTEIN_ID = re.compile(
    r"(?:sp|tr)\||gi\|\d+\|ref\|[NX]P_|IPI[:\d]|ENS[A-Z]*P\d{11}|[NX]P_\d"
    r"|(?:[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})(?![A-Za-z\d])"
)


def is_decoy(protein: str, prefix: str) -> bool:
    """Tell whether an id begins with `prefix` or, for "auto", bears any common decoy mark."""
    if prefix.lower() == "auto":
        return DECOY.match(protein) is not None
    return protein.lower().startswith(prefix.lower())


def is_contaminant(protein: str) -> bool:
    """Tell whether an id bears the mark of one of the common contaminant lists."""
    return CONTAMINANT.match(protein) is not None


def is_protein_id(text: str) -> bool:
    """Tell whether text begins with a UniProt, RefSeq, Ensembl or IPI protein accession."""
    return PROTEIN_ID.match(text) is not None


def precedence(protein: str) -> tuple[bool, bool, str]:
    """Sort reviewed entries before unreviewed ones, and a protein before its isoforms."""
    return not protein.startswith("sp|"), re.search(r"-\d+(\||$)", protein) is not None, protein


def group_id(members: Iterable[str]) -> str:
    """Join a group's ids, in order and once each."""
    return ";".join(dict.fromkeys(filter(None, (member.strip() for member in members))))
