"""PANTHER's association table, which gives the genes of each component of its maps."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from pathshift.base.errors import InputError
from pathshift.base.organisms import ORGANISMS, find_organism
from pathshift.io.files import read_text
from pathshift.readers.pathways.xrefs import gene_ids

ROW = re.compile(r"^(P\d{5})\t([^\t]*)\t([A-Z]\d{5})\t([^\t]*)\t(\w+)\|([^\t\n]*)", re.MULTILINE)


@dataclass
class Associations:
    """The table, for one organism. Accessions look like UniProt's, and are PANTHER's own.

    Attributes:
        organism: The scientific name.
        titles: Each pathway's name, by its accession.
        pathways: Each component's pathway, by the component's accession.
        components: The accessions of the components of a (pathway, simplified name).
        genes: Each component's gene ids.
        aliases: The other ids of each of those genes.
    """

    organism: str
    titles: dict[str, str] = field(default_factory=dict)
    pathways: dict[str, str] = field(default_factory=dict)
    components: dict[tuple[str, str], set[str]] = field(default_factory=dict)
    genes: dict[str, set[str]] = field(default_factory=dict)
    aliases: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def identify(self, components: Iterable[str], names: Iterable[str]) -> str | None:
        """Return the pathway that most of a map's components belong to, or that has its name."""
        votes = Counter(self.pathways[id] for id in components if id in self.pathways)
        if votes:
            return votes.most_common(1)[0][0]
        wanted = set(map(simplify, names))
        return next((id for id, title in self.titles.items() if simplify(title) in wanted), None)


def simplify(name: str) -> str:
    """Reduce a name to what the maps and the table spell alike."""
    return re.sub("[^a-z0-9]", "", name.lower())


def read_associations(path: Path, organism: str) -> Associations:
    """Read the rows of one organism."""
    known = find_organism(organism)
    if not known:
        raise InputError(
            path,
            f"the genes of {organism} cannot be picked from this table",
            f"Use it with one of {', '.join(each.name for each in ORGANISMS)}",
        )
    table = Associations(known.scientific_name)
    for pathway, title, component, name, species, gene in ROW.findall(read_text(path)):
        if component not in table.pathways:
            table.titles[pathway] = title
            table.pathways[component] = pathway
            table.components.setdefault((pathway, simplify(name)), set()).add(component)
        if species == known.uniprot:
            # As in MGI=MGI=104692|UniProtKB=Q9R0T4
            xrefs = [(part.partition("=")[0], part.rpartition("=")[2]) for part in gene.split("|")]
            ids = [id for kind in gene_ids(xrefs).values() for id in kind] or [xrefs[0][1]]
            table.genes.setdefault(component, set()).add(ids[0])
            table.aliases[ids[0]] = tuple(ids[1:])
    if not table.genes:
        raise InputError(path, f"has no gene of {organism}", "Use PANTHER's whole table")
    return table
