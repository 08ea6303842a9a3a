"""KEGG's KGML: relations between entries, and metabolic reactions."""

import re
from collections import defaultdict

from pathshift.base.organisms import find_organism
from pathshift.model.pathway import Kind, Point
from pathshift.readers.pathways.markup import Element, middle, point
from pathshift.readers.pathways.molecules import is_ubiquitous
from pathshift.readers.pathways.nesting import Nesting
from pathshift.readers.pathways.network import Network, Vertex
from pathshift.readers.pathways.reading import Reading

ACTIVATING = {"activation", "expression"}
INHIBITING = {"inhibition", "repression"}


def read(root: Element, reading: Reading) -> None:
    """Read one map."""
    network = Network(reading)
    entries = _entries(root, network)
    for relation in root.iterfind("relation"):
        source, target = (entries.get(relation.get(end, ""), ()) for end in ("entry1", "entry2"))
        for sign in _signs(relation, entries, reading):
            network.link(source, target, sign, _kind(relation))
    _link_reactions(root, entries, network)

    id = root.get("name", reading.name.stem).removeprefix("path:")
    code = root.get("org", "")
    organism = find_organism(code)
    network.finish(id, root.get("title", id), organism.scientific_name if organism else code)


def _entries(root: Element, network: Network) -> dict[str, Vertex]:
    """Return what each entry stands for. Orthologs and other maps are dead ends."""
    elements = {entry.get("id", ""): entry for entry in root.iterfind("entry")}
    nesting = Nesting(network.reading.label)
    for id, entry in elements.items():
        if entry.get("type") == "gene":
            names = entry.get("name", "").split()
            nesting.genes[id] = [name.partition(":")[2] or name for name in names]
        elif entry.get("type") == "group":
            nesting.parts[id] = [part.get("id", "") for part in entry.iterfind("component")]
    entries: dict[str, Vertex] = {}
    for id, entry in elements.items():
        entries[id] = _compound(entry) if entry.get("type") == "compound" else nesting.node(id)
        network.add(entries[id], _position(entry.find("graphics")))
    return entries


def _position(graphics: Element | None) -> Point | None:
    """The overview maps draw an enzyme as a line, not as a box."""
    corners = re.findall(r"(\d+),(\d+)", "" if graphics is None else graphics.get("coords", ""))
    return point(graphics) or middle((float(x), float(y)) for x, y in corners)


def _compound(element: Element) -> Vertex:
    """A compound that is drawn twice is one compound."""
    names = element.get("name", "").split()
    return () if is_ubiquitous("", names) else " ".join(names)


def _kind(relation: Element) -> Kind:
    names = {relation.get("type"), *(subtype.get("name", "").lower() for subtype in relation)}
    return "expression" if names & {"GErel", "expression", "repression"} else "signalling"


def _signs(relation: Element, entries: dict[str, Vertex], reading: Reading) -> list[int]:
    subtypes = {subtype.get("name", "").lower(): subtype.get("value", "") for subtype in relation}
    marked = [sign for sign, names in ((1, ACTIVATING), (-1, INHIBITING)) if names & set(subtypes)]
    if relation.get("type") in ("ECrel", "maplink"):
        reason = "ECrel or maplink, which reactions replace"
    elif "missing interaction" in subtypes:
        reason = "marked as a missing interaction"
    elif set(subtypes) == {"binding/association"}:
        reason = "bare binding"
    elif not marked and "compound" in subtypes and entries.get(subtypes["compound"]) == ():
        reason = "through a ubiquitous molecule"
    else:
        return marked or [1]
    reading.drop("relations", reason)
    return []


def _link_reactions(root: Element, entries: dict[str, Vertex], network: Network) -> None:
    """Link substrates to the enzyme and the enzyme to products, and back if reversible."""
    by_reaction = defaultdict(list)
    for entry in root.iterfind("entry[@reaction]"):
        by_reaction[entry.get("reaction")].append(entry.get("id", ""))
    for reaction in root.iterfind("reaction"):
        # Before KGML 0.7.1 a reaction had no id, and its enzymes named it instead.
        ids = (
            [own]
            if (own := reaction.get("id", "")) in entries
            else by_reaction[reaction.get("name")]
        )
        substrates = [_compound(element) for element in reaction.iterfind("substrate")]
        products = [_compound(element) for element in reaction.iterfind("product")]
        if reaction.get("type") == "reversible":
            substrates = products = substrates + products
        for enzyme in (entries.get(id, ()) for id in ids):
            for substrate in substrates:
                network.link(substrate, enzyme, 1, "metabolic")
            for product in products:
                network.link(enzyme, product, 1, "metabolic")
