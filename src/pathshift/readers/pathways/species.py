"""The one species that a collection, its gene table and its run must share."""

from collections.abc import Sequence

from pathshift.base.errors import InputError
from pathshift.base.organisms import find_organism
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.identifiers.species import settle_species
from pathshift.readers.pathways.reading import Reading

REMEDY = "Use pathways and gene tables of the study's species"


def settle_organism(
    readings: Sequence[Reading], genes: GeneTable, organism: str | None
) -> str | None:
    """Return the collection's species by its scientific name, refusing a file of another."""
    claims = {"the config's organism": organism, "the gene table": genes.organism}
    stated = [(source, _spell(name)) for source, name in claims.items() if name]
    for reading in readings:
        names = sorted({pathway.organism for pathway in reading.pathways if pathway.organism})
        if not names and (guess := _guess(reading, genes)):
            names = [guess]
        stated += [(reading.label, _spell(name)) for name in names]
    for source, name in stated[1:]:
        if _differ(stated[0][1], name):
            raise InputError(
                source,
                f"is for {name}, but {stated[0][0]} is for {stated[0][1]}",
                REMEDY,
            )
    return next((name for _, name in stated if _is_scientific(name)), None)


def _guess(reading: Reading, genes: GeneTable) -> str | None:
    """Judge a file that states no species by its ids. The config says nothing about this file."""
    ids = sorted({id for pathway in reading.pathways for id in pathway.genes})
    try:
        return settle_species(ids, genes, None, None, reading.label)
    except InputError as error:
        remedy = f"{REMEDY}, and write symbols in that species' letter case"
        raise InputError(error.source, error.cause, remedy) from None


def _spell(name: str) -> str:
    known = find_organism(name)
    return known.scientific_name if known else name


def _is_scientific(name: str) -> bool:
    return name[0].isupper() and " " in name


def _differ(first: str, second: str) -> bool:
    """A code such as KEGG's `dme` can be compared only with a known organism or another code."""
    comparable = (
        find_organism(first)
        or find_organism(second)
        or (_is_scientific(first) and _is_scientific(second))
        or len(first) == len(second) == 3
    )
    return bool(comparable) and first != second
