"""KEGG's KGML: relations between entries, and metabolic reactions."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pathshift.base.organisms import find_organism
from pathshift.model.pathway import Kind, Point
from pathshift.readers.pathways.markup import Element, middle, point
from pathshift.readers.pathways.molecules import is_ubiquitous
from pathshift.readers.pathways.nesting import Nesting
from pathshift.readers.pathways.network import Network, Vertex
from pathshift.readers.pathways.reading import Reading

ACTIVATING = {"activation", "expression"}
INHIBITING = {"inhibition", "repression"}
UBIQUITINATION = {"ubiquitination", "ubiquination"}  # as KEGG spelt it in 2008
MODIFICATIONS = {"phosphorylation", *UBIQUITINATION}


class Relation(NamedTuple):
    """A relation between two entries. `signs` is empty where nothing shows one."""

    source: Vertex
    target: Vertex
    signs: list[int]
    kind: Kind
    subtypes: frozenset[str]


def read(root: Element, reading: Reading) -> None:
    """Read one map."""
    network = Network(reading)
    entries = _entries(root, network)
    relations = [_relation(element, entries, reading) for element in root.iterfind("relation")]
    for relation in _read_releases([each for each in relations if each], reading):
        for sign in relation.signs or [1]:
            network.link(relation.source, relation.target, sign, relation.kind, not relation.signs)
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
    network.complexes.update(map(nesting.node, nesting.parts))
    return entries


def _position(graphics: Element | None) -> Point | None:
    """The overview maps draw an enzyme as a line, not as a box."""
    corners = re.findall(r"(\d+),(\d+)", "" if graphics is None else graphics.get("coords", ""))
    return point(graphics) or middle((float(x), float(y)) for x, y in corners)


def _compound(element: Element) -> Vertex:
    """A compound that is drawn twice is one compound."""
    names = element.get("name", "").split()
    return () if is_ubiquitous("", names) else " ".join(names)


def _relation(element: Element, entries: dict[str, Vertex], reading: Reading) -> Relation | None:
    values = {subtype.get("name", "").lower(): subtype.get("value", "") for subtype in element}
    subtypes = frozenset(values)
    signs = [sign for sign, names in ((1, ACTIVATING), (-1, INHIBITING)) if names & subtypes]
    if element.get("type") in ("ECrel", "maplink"):
        reason = "ECrel or maplink, which reactions replace"
    elif "missing interaction" in subtypes:
        reason = "marked as a missing interaction"
    elif subtypes == {"binding/association"}:
        reason = "bare binding"
    elif not signs and "compound" in subtypes and entries.get(values["compound"]) == ():
        reason = "through a ubiquitous molecule"
    else:
        if not signs:
            reading.counts["relations", "kept", "no sign stated, so it was assumed"] += 1
        source, target = (entries.get(element.get(end, ""), ()) for end in ("entry1", "entry2"))
        is_expression = element.get("type") == "GErel" or subtypes & {"expression", "repression"}
        kind: Kind = "expression" if is_expression else "signalling"
        signs = signs or ([-1] if subtypes & UBIQUITINATION else [])
        return Relation(source, target, signs, kind, subtypes)
    reading.drop("relations", reason)
    return None


def _read_releases(relations: list[Relation], reading: Reading) -> Iterator[Relation]:
    """Sign the dissociations, and the modifications that bring them about.

    KEGG draws IKK +p> IkB, a dissociation of IkB and NF-kB in either direction, and NF-kB's
    targets. The partner that does nothing else is a holder: it inhibits the other, and what
    acts on it inhibits it.
    """
    others = [each for each in relations if "dissociation" not in each.subtypes]
    acting = {each.source for each in others if each.source != each.target}
    modified = {each.target for each in others if each.subtypes & MODIFICATIONS}
    driven = {each.target for each in others if each.kind == "signalling"}
    holders: set[Vertex] = set()
    for relation in relations:
        if "dissociation" not in relation.subtypes:
            continue
        ends = [relation.source, relation.target]
        holder, freed = sorted(
            ends, key=lambda end: (end in acting, end not in modified, end not in driven)
        )
        is_holder = holder not in acting and isinstance(holder, tuple) and isinstance(freed, tuple)
        if is_holder and (holder in modified or not relation.signs):
            if freed in acting or holder in modified or freed not in driven:
                holders.add(holder)
            yield relation._replace(source=holder, target=freed, signs=[-1])
        elif relation.signs:
            yield relation
        else:
            reading.drop(
                "relations", "a dissociation in which neither protein just holds the other"
            )
    for relation in others:
        if relation.kind == "signalling" and relation.target in holders:
            yield relation._replace(signs=[-1])
        elif "phosphorylation" in relation.subtypes and relation.target not in acting:
            # The arrow to a substrate that does nothing may only mean "phosphorylates".
            yield relation._replace(signs=[] if relation.signs == [1] else relation.signs)
        else:
            yield relation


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
