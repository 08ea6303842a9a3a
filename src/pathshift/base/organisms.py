"""The organisms whose gene tables and pathways can be downloaded, and their many names."""

from typing import NamedTuple


class Organism(NamedTuple):
    """One species, as NCBI, KEGG and UniProt name it."""

    name: str
    scientific_name: str
    taxon: int
    kegg: str
    uniprot: str


ORGANISMS = (
    Organism("human", "Homo sapiens", 9606, "hsa", "HUMAN"),
    Organism("mouse", "Mus musculus", 10090, "mmu", "MOUSE"),
    Organism("rat", "Rattus norvegicus", 10116, "rno", "RAT"),
)


def find_organism(name: str | int) -> Organism | None:
    """Return the organism that has this common name, scientific name, taxon id or code."""
    wanted = str(name).replace("_", " ").strip().lower()
    return next((o for o in ORGANISMS if wanted in {str(field).lower() for field in o}), None)
