"""Gene ids, from the many spellings of a database's name."""

import re
from collections.abc import Iterable
from functools import lru_cache

from pathshift.readers.identifiers.spelling import members

_DATABASES = {
    "uniprot": r"uniprot.*|swissprot|trembl",
    "entrez": r"entrez(gene)?|ncbigene(id)?|geneid",
    "ensembl": r"ensembl.*",
    "symbol": r"hgncsymbol|hugo",
    "HGNC": r"hgnc(accessionnumber)?",
    "MGI": r"mg[id]",
    "RGD": r"rgd",
}
_ADDRESS = re.compile(
    r"(uniprot|ncbigene|ensembl|hgnc\.symbol|hgnc|mgi|rgd)(?:kb|\.org/+id)?[:/]"
    r"((?:\w+:)?[\w.-]+)(?:/entry)?$",
    re.IGNORECASE,
)


@lru_cache(maxsize=256)
def _kind(database: str) -> str | None:
    name = re.sub("[^a-z]", "", database.lower())
    return next((kind for kind, names in _DATABASES.items() if re.fullmatch(names, name)), None)


def gene_ids(xrefs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """Group (database, id) pairs by kind of gene id, the most precise first, and leave out others.

    The numbers of other databases get their prefix, so that none is taken for an Entrez id.
    """
    found: dict[str | None, list[str]] = {}
    for kind, id in ((_kind(database), id) for database, ids in xrefs for id in members(ids)):
        if kind == "uniprot":
            id = id.partition("-")[0]
        elif kind in ("HGNC", "MGI", "RGD") and id.isdigit():
            id = f"{kind}:{id}"
        found.setdefault(kind, []).append(id)
    return {kind: found[kind] for kind in _DATABASES if kind in found}


def from_addresses(addresses: Iterable[str]) -> list[tuple[str, str]]:
    """Return the (database, id) pairs in addresses such as `urn:miriam:uniprot:P01137`."""
    matches = (_ADDRESS.search(address.replace("%3A", ":")) for address in addresses)
    return [(match[1], match[2]) for match in matches if match]


def as_symbol(label: str) -> list[str]:
    """Return a drawing's label as a gene, if it could be a symbol."""
    return [label] if re.fullmatch(r"[A-Za-z][\w.-]+", label) else []
