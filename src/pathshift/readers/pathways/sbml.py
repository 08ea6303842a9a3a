"""SBML whose species are annotated with gene ids, as Reactome exports it."""

import re
from collections.abc import Iterator, Mapping

from pathshift.model.pathway import Point, node
from pathshift.readers.pathways.markup import RDF, Element, centre, point
from pathshift.readers.pathways.molecules import is_ubiquitous
from pathshift.readers.pathways.network import Network, Vertex
from pathshift.readers.pathways.reactions import Reaction, link_reaction
from pathshift.readers.pathways.reading import Reading
from pathshift.readers.pathways.xrefs import from_addresses, gene_ids

INHIBITORS = {f"SBO:{term:07}" for term in (20, 206, 207, 536, 537, 597)}
STIMULATORS = {f"SBO:{term:07}" for term in (21, 459, 461, 462)}
IDENTITY = ("{*}is", "{*}hasPart", "{*}isVersionOf", "{*}hasVersion", "{*}isEncodedBy")
LAYOUT = "{http://www.sbml.org/sbml/level3/version1/layout/version1}"


def read(model: Element, reading: Reading) -> None:
    """Read one model."""
    network = Network(reading)
    species = {
        element.get("id", ""): _vertex(element)
        for element in model.iterfind("{*}listOfSpecies/{*}species")
    }
    for glyph in model.iter(f"{LAYOUT}speciesGlyph"):
        network.add(species.get(glyph.get(f"{LAYOUT}species", ""), ()), _centre(glyph))
    for vertex in species.values():
        network.add(vertex)

    for element in model.iterfind("{*}listOfReactions/{*}reaction"):
        reaction = read_sides(element, species)
        for modifier in element.iterfind("{*}listOfModifiers/*"):
            vertex, term = species.get(modifier.get("species", ""), ()), modifier.get("sboTerm")
            if term in INHIBITORS:
                reaction.inhibitors.append(vertex)
            else:
                (reaction.activators if term in STIMULATORS else reaction.catalysts).append(vertex)
        link_reaction(network, reaction)

    own = " ".join(annotations(model.find("{*}annotation"), "{*}is"))
    id = re.search(r"R-([A-Z]{3})-\d+", own)
    network.finish(
        id[0] if id else reading.name.stem, model.get("name", ""), id[1].lower() if id else None
    )


def read_sides(element: Element, species: Mapping[str, Vertex]) -> Reaction:
    """Return a reaction with its reactants and products, which every SBML dialect lists alike."""
    reactants, products = (
        [species.get(part.get("species") or part.get("specie", ""), ()) for part in parts]
        for parts in map(element.iterfind, ("{*}listOfReactants/*", "{*}listOfProducts/*"))
    )
    return Reaction(reactants, products, reversible=element.get("reversible") == "true")


def annotations(element: Element | None, *qualifiers: str) -> Iterator[str]:
    """Yield the addresses that an element is annotated with under these qualifiers."""
    for qualifier in element.iter(*qualifiers) if element is not None else ():
        for item in qualifier.iter(f"{RDF}li"):
            yield item.get(f"{RDF}resource", "")


def _vertex(species: Element) -> Vertex:
    addresses = list(annotations(species, *IDENTITY))
    genes = node(id for ids in gene_ids(from_addresses(addresses)).values() for id in ids)
    name = species.get("name", "").partition(" [")[0]
    if genes or is_ubiquitous(name, re.findall(r"CHEBI:\d+", " ".join(addresses))):
        return genes
    return species.get("id", "")


def _centre(glyph: Element) -> Point | None:
    corner = point(glyph.find(f"*/{LAYOUT}position"), f"{LAYOUT}x", f"{LAYOUT}y")
    size = point(glyph.find(f"*/{LAYOUT}dimensions"), f"{LAYOUT}width", f"{LAYOUT}height")
    return centre(corner, size)
