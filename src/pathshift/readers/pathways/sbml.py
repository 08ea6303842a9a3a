"""SBML whose species are annotated with gene ids, as Reactome exports it."""

import re
from collections.abc import Callable, Iterator

from pathshift.model.pathway import Point, node
from pathshift.readers.pathways.forms import NOTHING, Form, Reaction, mark_in
from pathshift.readers.pathways.markup import RDF, Element, centre, point
from pathshift.readers.pathways.molecules import is_ubiquitous
from pathshift.readers.pathways.network import Network
from pathshift.readers.pathways.reactions import link_reactions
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
        element.get("id", ""): _form(element)
        for element in model.iterfind("{*}listOfSpecies/{*}species")
    }
    for glyph in model.iter(f"{LAYOUT}speciesGlyph"):
        network.add(species.get(glyph.get(f"{LAYOUT}species", ""), NOTHING).vertex, _centre(glyph))
    for form in species.values():
        network.add(form.vertex)

    reactions = []
    for element in model.iterfind("{*}listOfReactions/{*}reaction"):
        reaction = read_sides(element, lambda id, _: species.get(id, NOTHING))
        for modifier in element.iterfind("{*}listOfModifiers/*"):
            form, term = species.get(modifier.get("species", ""), NOTHING), modifier.get("sboTerm")
            if term in INHIBITORS:
                reaction.inhibitors.append(form)
            else:
                (reaction.activators if term in STIMULATORS else reaction.catalysts).append(form)
        reactions.append(reaction)
    link_reactions(network, reactions)

    own = " ".join(annotations(model.find("{*}annotation"), "{*}is"))
    id = re.search(r"R-([A-Z]{3})-\d+", own)
    network.finish(
        id[0] if id else reading.name.stem, model.get("name", ""), id[1].lower() if id else None
    )


def read_sides(element: Element, form: Callable[[str, Element], Form]) -> Reaction:
    """Return a reaction with its reactants and products, which every SBML dialect lists alike.

    Args:
        element: The reaction.
        form: Gives the form for a species' id and the element that refers to it.
    """
    reactants, products = (
        [form(part.get("species") or part.get("specie", ""), part) for part in parts]
        for parts in map(element.iterfind, ("{*}listOfReactants/*", "{*}listOfProducts/*"))
    )
    default = "true" if element.getroottree().getroot().get("level") in ("1", "2") else "false"
    reversible = element.get("reversible", default) in ("true", "1")
    return Reaction(reactants, products, reversible=reversible)


def annotations(element: Element | None, *qualifiers: str) -> Iterator[str]:
    """Yield the addresses that an element is annotated with under these qualifiers."""
    for qualifier in element.iter(*qualifiers) if element is not None else ():
        for item in qualifier.iter(f"{RDF}li"):
            yield item.get(f"{RDF}resource", "")


def _form(species: Element) -> Form:
    addresses = list(annotations(species, *IDENTITY))
    genes = node(id for ids in gene_ids(from_addresses(addresses)).values() for id in ids)
    name = species.get("name", "").partition(" [")[0]
    if genes or is_ubiquitous(name, re.findall(r"CHEBI:\d+", " ".join(addresses))):
        return Form(genes, species.get("id", ""), mark_in(name))
    return Form(species.get("id", ""))


def _centre(glyph: Element) -> Point | None:
    corner = point(glyph.find(f"*/{LAYOUT}position"), f"{LAYOUT}x", f"{LAYOUT}y")
    size = point(glyph.find(f"*/{LAYOUT}dimensions"), f"{LAYOUT}width", f"{LAYOUT}height")
    return centre(corner, size)
