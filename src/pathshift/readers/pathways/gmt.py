"""GMT: a gene set per line, as its id, a description and its genes."""

import re
from collections import Counter

from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger
from pathshift.model.pathway import Pathway
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.identifiers.spelling import members
from pathshift.readers.pathways.reading import Reading
from pathshift.readers.pathways.rows import Row

NO_DESCRIPTION = re.compile(r"|na|n/a|null|none|\w+://\S*", re.IGNORECASE)
DECIMAL = re.compile(r"[+-]?(\d*\.\d+|\d+(\.\d+)?[eE][+-]\d+)")
REACTOME = re.compile(r"R-([A-Z]{3})-\d+")
PATHOGEN = re.compile(r"\d*[a-z].*|U[LS]\d+|N[AP]|PA|PB[12]|[MS]CP|NEC[12]|TR[MSX]\d|SSA[12]")
"""Microbes' genes in Reactome's human sets. `tat` would pass for TAT, and `UL11` for RPL12."""
WIKIPATHWAYS = re.compile(r"(.*)%WikiPathways\w*%(WP\d+)%(.*)")


def looks_like(rows: list[Row], separator: str) -> bool:
    """Tell gene sets from prose, which has no tabs, and from a table, whose rows are alike."""
    if not rows or any(len(row) < 2 for row in rows) or all(len(row) == 2 for row in rows):
        return False
    marked = all(NO_DESCRIPTION.fullmatch(row[1]) or REACTOME.fullmatch(row[1]) for row in rows)
    ragged = len(rows) == 1 or max(Counter(map(len, rows)).values()) <= len(rows) / 2
    return marked or (ragged and separator == "\t")


def read(rows: list[Row], reading: Reading) -> None:
    """Read the sets. They have no edges."""
    sets = [row for row in rows if len(row) > 1]
    # A gene with its weight is no description.
    if all(DECIMAL.fullmatch(row[1].partition(",")[2]) for row in sets):
        sets = [[id, "", *genes] for id, *genes in sets]
    if not any(len(row) > 2 for row in sets):
        raise InputError(
            reading.path,
            "has no line with a name, a description and genes",
            "Separate them with tabs",
        )
    if others := [row[0] for row in rows if len(row) == 1]:
        reading.drop("lines", f"not a gene set: {examples(others)}", len(others))
    descriptions = Counter(row[1] for row in sets)
    are_capitals = [gene.isupper() for row in sets for gene in row[2:]]
    has_symbols = 2 * sum(are_capitals) > len(are_capitals)
    for id, description, *genes in sets:
        is_name = descriptions[description] == 1 and not NO_DESCRIPTION.fullmatch(description)
        name, organism = description if is_name else id, None
        if not id:
            raise InputError(
                reading.path, f"the set of {examples(genes)} has no name", "Name every set"
            )
        if match := REACTOME.fullmatch(description):
            id, name, organism = description, id, match[1].lower()
        elif match := WIKIPATHWAYS.fullmatch(id):
            name, id, organism = match.groups()
        listed = _weights(genes, id, reading)
        if organism == "hsa" and has_symbols:
            human = {gene: listed[gene] for gene in listed if not PATHOGEN.fullmatch(gene)}
            reading.drop("members", "a pathogen's gene", len(listed) - len(human))
            listed = human
        reading.pathways.append(Pathway.build(id, name, [], organism=organism, weights=listed))
        reading.descriptions.append(description)


def _weights(fields: list[str], id: str, reading: Reading) -> dict[str, float]:
    """Return a line's genes, each with the weight behind it, as in Enrichr's `STAT1,0.8`, or 1."""
    if not re.search(r"[,.]", "".join(fields)):
        return dict.fromkeys(members(";".join(fields)), 1.0)
    is_unclear = all(re.fullmatch(r"\d+,\d+", field) for field in fields if field)
    if is_unclear or any(re.fullmatch(r"[^,]*[^\d,][^,]*,-?\d+,\d+", field) for field in fields):
        raise InputError(
            reading.path,
            f"the numbers behind commas in the set {examples([id])} could be weights or genes",
            "Write weights with a decimal point, and put tabs between genes",
        )
    weights: dict[str, float] = {}
    gene = ""  # the last one, while it has no weight
    for field in fields:
        for place, word in enumerate(members(field)):
            is_attached = place and not gene.isdigit() and re.fullmatch(r"-?\d+", word)
            if gene and not DECIMAL.fullmatch(gene) and (is_attached or DECIMAL.fullmatch(word)):
                weights[gene], gene = float(word), ""
            else:
                weights[gene := word] = 1.0
    return weights


def restore_first_genes(reading: Reading, genes: GeneTable, qc: Ledger) -> None:
    """Where a GMT lacks its descriptions, give each set back the gene that stood in their place.

    That is so if nearly all of them are genes that are written like their set's others, and are
    neither its size nor part of its name. Without a gene table, a gene is a member of some set.
    """
    sets = list(zip(reading.pathways, reading.descriptions, strict=False))
    firsts = {first for _, first in sets if not NO_DESCRIPTION.fullmatch(first)}
    if not firsts:
        return
    known = {gene for pathway, _ in sets for gene in pathway.genes}
    known = known if genes.is_empty else set(genes.translate(firsts))
    n_genes = sum(
        first in firsts
        and first in known
        and first not in (*pathway.genes, str(len(pathway.genes)), *re.split(r"[\W_]", pathway.id))
        and all(first.isdigit() == gene.isdigit() for gene in pathway.genes[:1])
        for pathway, first in sets
    )
    if n_genes > (0.5 if genes.is_empty else 0.8) * len(sets):
        reading.pathways = [
            Pathway.build(p.id, p.id, [], [*p.genes, *members(first)], weights=p.weights)
            for p, first in sets
        ]
        detail = f"{reading.name} has genes where a GMT has descriptions, so they count as members"
        qc.record("files", "warning", 1, detail)
