"""Keeping one species' genes from passing for another's, whose symbols differ only in case."""

import re
from collections import Counter
from collections.abc import Collection

from pathshift.base.errors import InputError, examples
from pathshift.base.organisms import find_organism
from pathshift.readers.identifiers.gene_table import GeneTable

HUMAN, MOUSE, RAT = "Homo sapiens", "Mus musculus", "Rattus norvegicus"

_ID_MARKS = {
    HUMAN: re.compile(r"^ENS[GTP]\d|^HGNC:|_HUMAN"),
    MOUSE: re.compile(r"^ENSMUS[GTP]\d|^MGI:|_MOUSE"),
    RAT: re.compile(r"^ENSRNO[GTP]\d|^RGD:|_RAT(?![A-Z])"),
}
_HUMAN_FAMILIES = re.compile(r"C\d+orf\d+|ZNF\d+|LINC\d+|HLA-\w+|TP53", re.IGNORECASE)
_RODENT_FAMILIES = re.compile(
    r"\w+Rik|Gm\d+|Zfp\d{3}|Ol?f?r\d+|H2-\w+|RT1-\w+|Trp53", re.IGNORECASE
)


def settle_species(
    ids: Collection[str], genes: GeneTable, stated: str | None, organism: str | None, source: str
) -> str | None:
    """Return a study's species if anything shows it, and refuse if any two things disagree.

    Args:
        ids: The study's gene or protein ids, as written.
        genes: The run's gene table.
        stated: The species that the study's files state.
        organism: The config's `organism`.
        source: The study's file, to name in an error.
    """
    claims = {
        "its own annotation": stated,
        "its ids": _species_of_ids(ids),
        "the config's organism": organism,
        "the gene table": genes.organism,
    }
    known = {who: _scientific_name(name) for who, name in claims.items() if name}
    # A gene table names an uncommon species by its taxon id, which no name can be compared with.
    species = set(known.values())
    named = {name for name in species if not name.startswith("taxon ")}
    if len(named) > 1 or (len(species) > 1 and any(map(find_organism, named))):
        raise InputError(
            source,
            "is " + ", ".join(f"{name} by {who}" for who, name in known.items()),
            "Use the organism, gene table and pathways of the study's species",
        )
    if genes.organism in _ID_MARKS:
        _refuse_foreign_symbols(ids, genes, trust_case=len(known) == 1, source=source)
    return genes.organism or next(iter(species), None)


def _scientific_name(name: str) -> str:
    """Return the genus and species, without any subspecies or strain."""
    binomial = " ".join(name.split()[:2])
    known = find_organism(binomial)
    return known.scientific_name if known else binomial


def _species_of_ids(ids: Collection[str]) -> str | None:
    """Return the species whose mark, such as ENSMUSG or _HUMAN, most ids carry."""
    counts = Counter(
        {name: sum(1 for i in ids if mark.search(i)) for name, mark in _ID_MARKS.items()}
    )
    name, count = counts.most_common(1)[0]
    return name if count > 0.8 * len(ids) else None


def _refuse_foreign_symbols(
    ids: Collection[str], genes: GeneTable, *, trust_case: bool, source: str
) -> None:
    """Refuse rodent symbols against a human table, and the reverse.

    Families that only one side has, such as ZNF and Zfp, settle it. Letter case (STAT1 or Stat1)
    counts only where nothing states the study's species.
    """
    is_human = genes.organism == HUMAN
    human, rodent = (list(filter(f.fullmatch, ids)) for f in (_HUMAN_FAMILIES, _RODENT_FAMILIES))
    own, foreign = (human, rodent) if is_human else (rodent, human)
    remedy = "Use the gene table and pathways of the study's species"
    if len(foreign) < max(10, 5 * len(own)):
        if not trust_case:
            return
        translated = genes.translate(ids)
        symbol_of = genes.symbols(found[0] for found in translated.values())
        pairs = [(i, symbol_of[found[0]]) for i, found in translated.items()]
        pairs = [(i, symbol) for i, symbol in pairs if i.upper() == symbol.upper()]
        respell = str.capitalize if is_human else str.upper
        foreign = [i for i, symbol in pairs if i != symbol and i == respell(i)]
        if 2 * len(foreign) <= len(pairs) or 10 * len(pairs) < len(translated):
            return
        remedy += f", or set organism: {genes.organism} if only the letter case is wrong"
    raise InputError(
        source,
        f"has {'rodent' if is_human else 'human'} gene symbols ({examples(foreign, 3)}),"
        f" but the gene table is for {genes.organism}",
        remedy,
    )
