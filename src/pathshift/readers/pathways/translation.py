"""From the ids in a pathway file to the gene table's."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache

from pathshift.base.errors import examples
from pathshift.base.qc import Ledger
from pathshift.model.pathway import Edge, Node, Pathway, Point, node
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.pathways.set_table import merge_weights


def translate_all(
    pathways: list[Pathway],
    aliases: Mapping[str, tuple[str, ...]],
    accessions: Mapping[str, str],
    genes: GeneTable,
    qc: Ledger,
) -> list[Pathway]:
    """Rename every pathway's genes.

    An id that the table lacks stays as written, and keeps its place in the graph. It cannot be
    taken for one of the table's genes, since the table knows each of those by its own id.
    """
    ids = sorted({id for pathway in pathways for id in pathway.genes})
    known = look_up([id for id in ids if id not in accessions], aliases, genes, qc)
    known |= _by_accession(accessions, genes, qc)
    translated = [_translate(pathway, known) for pathway in pathways]
    lost = sum(len(p.edges) for p in pathways) - sum(len(p.edges) for p in translated)
    qc.record("edges", "merged", lost, "their nodes are the same genes under other ids")
    return translated


def look_up(
    ids: Iterable[str], aliases: Mapping[str, tuple[str, ...]], genes: GeneTable, qc: Ledger
) -> dict[str, Node]:
    """Return the genes of each id that the table knows, as it is or else by an alias."""
    spellings = {id: (id, *aliases.get(id, ())) for id in ids}
    known = genes.translate(sorted({name for names in spellings.values() for name in names}))
    found = {id: next(filter(None, map(known.get, names)), ()) for id, names in spellings.items()}
    unknown = [id for id in found if not found[id]]
    qc.record("ids", "read", len(found), "distinct gene ids")
    # Every database has a few ids that a table lacks, and an Entrez id is right as it is.
    qc.record(
        "ids",
        "warning" if 10 * sum(not id.isdigit() for id in unknown) > len(found) else "kept",
        len(unknown),
        f"not in the gene table, left as written: {examples(unknown)}",
    )
    return {id: genes for id, genes in found.items() if genes}


def _by_accession(accessions: Mapping[str, str], genes: GeneTable, qc: Ledger) -> dict[str, Node]:
    """Name proteins by their accessions, since a virus's NS1 is also an alias of a human gene.

    If the gene table has no accessions, a name has to be a gene's own symbol.
    """
    if genes.is_empty:
        return {}
    known = genes.translate(accessions.values())
    found = {name: known[id] for name, id in accessions.items() if id in known}
    if not found:
        named = genes.translate(accessions)
        symbols = genes.symbols(own[0] for own in named.values())
        found = {name: own for name, own in named.items() if symbols[own[0]] == name}
    unknown = [name for name in accessions if name not in found]
    qc.record(
        "ids", "kept", len(unknown), f"no gene's protein, left as written: {examples(unknown)}"
    )
    return found


def known_symbols(members: Iterable[str], genes: GeneTable) -> dict[str, str]:
    """Return the symbol of each gene that has one besides its id."""
    return {gene: name for gene, name in genes.symbols(sorted(members)).items() if name != gene}


def translate_weights(weights: Mapping[str, float], known: Mapping[str, Node]) -> dict[str, float]:
    """Give each id's weight to its genes."""
    return merge_weights((gene, w) for id, w in weights.items() for gene in known.get(id, (id,)))


def _translate(pathway: Pathway, known: Mapping[str, Node]) -> Pathway:
    @cache
    def rename(ids: Node) -> Node:
        return node(gene for id in ids for gene in known.get(id, (id,)))

    positions: dict[Node, Point] = {}
    for ids, position in pathway.positions.items():
        positions.setdefault(rename(ids), position)
    translated = Pathway.build(
        pathway.id,
        pathway.name or pathway.id,
        [
            (rename(edge.source), rename(edge.target), edge.sign, kind)
            for edge in pathway.edges
            for kind in pathway.kinds_of(edge)
        ],
        () if pathway.weights else rename(pathway.genes),
        positions,
        pathway.organism,
        translate_weights(pathway.weights, known),
    )
    assumed = {Edge(rename(source), rename(target), 1) for source, target, _ in pathway.assumed}
    return replace(translated, assumed=frozenset(assumed.intersection(translated.edges)))
