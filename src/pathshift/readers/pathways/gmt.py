"""GMT: a gene set per line, as its id, a description and its genes."""

import re
from collections import Counter

from pathshift.base.errors import InputError, examples
from pathshift.model.pathway import Pathway
from pathshift.readers.identifiers.spelling import members
from pathshift.readers.pathways.reading import Reading
from pathshift.readers.pathways.rows import Row

NO_DESCRIPTION = re.compile(r"|na|n/a|null|none|\w+://\S*", re.IGNORECASE)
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
        listed = members(";".join(genes))
        if organism == "hsa" and has_symbols:
            human = [gene for gene in listed if not PATHOGEN.fullmatch(gene)]
            reading.drop("members", "a pathogen's gene", len(listed) - len(human))
            listed = human
        reading.pathways.append(Pathway.build(id, name, [], listed, organism=organism))
