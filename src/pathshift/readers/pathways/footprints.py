"""Footprints: the genes that respond to each pathway, as weighted or plain sets."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger
from pathshift.io.tables import read_table
from pathshift.model.collection import Collection
from pathshift.model.curated import Link, plain
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.pathways.assembly import read_collection


def read_footprints(
    paths: Sequence[Path],
    genes: GeneTable,
    *,
    organism: str | None = None,
    links: Sequence[Path] = (),
) -> Collection:
    """Read each source by itself, and the tables that say which pathways they speak for."""
    sources = [read_collection([path], genes, organism=organism) for path in paths]
    footprints = joined(sources, [str(path) for path in paths])
    footprints.links += [link for path in links for link in _read_links(path, footprints)]
    return footprints


def joined(sources: Sequence[Collection], names: Sequence[str]) -> Collection:
    """Make one family of footprints from several sources."""
    for source, name in zip(sources, names, strict=True):
        if any(pathway.edges for pathway in source.pathways):
            remedy = "Give a GMT, or a table of pathway, gene and weight; graphs go under pathways"
            raise InputError(name, "has edges, and footprints are sets of genes", remedy)
    if len(species := {source.organism for source in sources} - {None}) > 1:
        cause = f"these footprints are of {len(species)} species"
        raise InputError(examples(names), cause, "Give those of the study's species")
    sets = list(dict.fromkeys(own for source in sources for own in source.pathways))
    if twice := [id for id, count in Counter(own.id for own in sets).items() if count > 1]:
        cause = f"two of them have different footprints named {examples(twice)}"
        raise InputError(examples(names), cause, "Keep one, or rename the other")
    return replace(
        sources[0],
        pathways=sorted(sets, key=lambda own: own.id),
        symbols={gene: symbol for source in sources for gene, symbol in source.symbols.items()},
        organism=next(iter(species), None),
        qc=Ledger([entry for source in sources for entry in source.qc.entries]),
        links=[link for source in sources for link in source.links],
    )


def _read_links(path: Path, footprints: Collection) -> list[Link]:
    table = read_table(path, required=("footprint", "pathway"))
    table = table[table["pathway"] != ""]
    known = {plain(own.id) for own in footprints.pathways}
    if unknown := [name or "(blank)" for name in table["footprint"] if plain(name) not in known]:
        remedy = f"Name them as their source does: {examples(p.id for p in footprints.pathways)}"
        raise InputError(path, f"there is no footprint {examples(unknown)}", remedy)
    return list(zip(table["footprint"], table["pathway"], strict=True))
