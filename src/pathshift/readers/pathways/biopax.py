"""BioPAX level 3. Each pathway in a file holds the reactions of its sub-pathways too."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pathshift.base.errors import InputError
from pathshift.io.safe_xml import local_name
from pathshift.readers.pathways.forms import Form, Reaction, mark_in
from pathshift.readers.pathways.markup import RDF, Element, stream
from pathshift.readers.pathways.molecules import is_ubiquitous
from pathshift.readers.pathways.nesting import Nesting
from pathshift.readers.pathways.network import Network, Vertex
from pathshift.readers.pathways.reactions import link_reactions
from pathshift.readers.pathways.reading import Reading
from pathshift.readers.pathways.xrefs import from_addresses, gene_ids

NAMESPACE = "{http://www.biopax.org/release/biopax-level3.owl#}"
XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
UNUSED = re.compile("Feature|Sequence|Stoichiometry|Publication|Vocabulary")
CONTROLS = {"Control", "Catalysis", "Modulation", "TemplateReactionRegulation"}
SEQUENCES = re.compile("(Protein|(Dna|Rna)(Region)?)(Reference)?|Gene")
PARTS = ("component", "memberPhysicalEntity", "entityReference", "memberEntityReference")
STEPS = ("pathwayComponent", "pathwayOrder", "stepProcess", "stepConversion")
PARTICIPANTS = ("left", "right", "template", "product", "participant", "controller")


class Thing(NamedTuple):
    """An RDF resource: its class, and each property's texts or the ids that it refers to."""

    kind: str
    values: dict[str, list[str]]

    def all(self, *properties: str) -> list[str]:
        """Return the values of these properties."""
        return [value for name in properties for value in self.values.get(name, ())]

    def first(self, *properties: str) -> str:
        """Return the first of them, or nothing."""
        return next(iter(self.all(*properties)), "")

    @property
    def name(self) -> str:
        """The name to show."""
        return self.first("displayName", "standardName", "name")


NOTHING = Thing("", {})


def read(reading: Reading) -> None:
    """Read every pathway. A file of reactions without any is one pathway."""
    things = dict(_things(reading.path))
    if not things:
        raise InputError(
            reading.path, "holds nothing of BioPAX level 3", "Export the pathway as level 3"
        )
    model = Model(things, reading)
    pathways = [id for id, thing in things.items() if thing.kind == "Pathway"]
    for id in pathways:
        network = model.network(model.steps.contents(id))
        network.finish(model.public_id(id, len(pathways)), things[id].name, model.organism(id))
    if not pathways:
        model.network(set(things)).finish(reading.name.stem, "")


def _things(path: Path) -> Iterator[tuple[str, Thing]]:
    for top in stream(path):
        base = top.getroottree().getroot().get(XML_BASE, "").rstrip("#")
        for element in top.iter(f"{NAMESPACE}*"):
            kind = local_name(element)
            if kind[0].isupper() and not UNUSED.search(kind):
                values = defaultdict(list)
                for child in element:
                    value = _address(child[0] if len(child) else child, base) or child.text or ""
                    values[sys.intern(local_name(child))].append(value.strip())
                values.pop("comment", None)
                yield _address(element, base), Thing(kind, values)


def _address(element: Element, base: str) -> str:
    """Return the id that an element has or refers to."""
    id = element.get(f"{RDF}resource") or element.get(f"{RDF}about") or element.get(f"{RDF}ID")
    return (id or "").removeprefix(base).lstrip("#")


class Model:
    """A file's resources, indexed for building its pathways."""

    def __init__(self, things: dict[str, Thing], reading: Reading) -> None:
        self.things, self.reading = things, reading
        self.entities, self.steps = Nesting(reading.label), Nesting(reading.label)
        self.controls: defaultdict[str, list[str]] = defaultdict(list)
        self._forms: dict[str, Form] = {}
        for id, thing in things.items():
            if parts := thing.all(*PARTS):
                self.entities.parts[id] = parts
            elif SEQUENCES.fullmatch(thing.kind):
                self.entities.genes[id] = self._genes(id)
            if thing.kind in CONTROLS:
                for controlled in thing.all("controlled"):
                    self.controls[controlled].append(id)
            if steps := thing.all(*STEPS, "controlled"):
                self.steps.parts[id] = steps

    def network(self, ids: set[str]) -> Network:
        """Link the interactions among `ids`, with everything that controls them."""
        network = Network(self.reading)
        reactions = []
        for id in ids:
            thing = self.things.get(id, NOTHING)
            for participant in thing.all(*PARTICIPANTS):
                network.add(self._form(participant).vertex)
            if thing.all("left", "right", "product"):
                reactions.append(self._reaction(id, network))
            elif thing.all("participant"):
                self.reading.drop("relations", "bare binding")
        link_reactions(network, reactions)
        return network

    def public_id(self, id: str, pathways: int) -> str:
        """Return the database's id of a pathway, or else one made from the file's name."""
        xrefs = self._xrefs(id, "UnificationXref")
        for text in (*(value for _, value in xrefs), id):
            if match := re.search(r"R-[A-Z]{3}-\d+|REACT_\d+|\bP\d{5}\b|\bWP\d+", text):
                return match[0]
        stem = self.reading.name.stem
        return stem if pathways == 1 else f"{stem}:{id.rpartition('/')[2]}"

    def organism(self, id: str) -> str | None:
        """Return the organism of a pathway or a sequence."""
        organism = self.things[id].first("organism")
        return self.things.get(organism, NOTHING).name or None

    def _reaction(self, id: str, network: Network) -> Reaction:
        thing = self.things[id]
        left = [self._form(each) for each in thing.all("left", "template")]
        right = [self._form(each) for each in thing.all("right", "product")]
        # A reaction that states no direction runs as it is catalysed.
        controls = self.controls.get(id, ())
        catalysed = {self.things[key].first("catalysisDirection") for key in controls} - {""}
        direction = (thing.first("conversionDirection") or min(catalysed, default="")).upper()
        if direction.startswith("RIGHT"):
            left, right = right, left
        reaction = Reaction(left, right, reversible=direction == "REVERSIBLE")
        reaction.is_expression = thing.kind == "TemplateReaction"

        # A control may itself be controlled, as where something inhibits a catalysis.
        waiting, seen = [(control, 1) for control in controls], set()
        while waiting:
            key, sign = waiting.pop()
            if key in seen:
                continue
            seen.add(key)
            control = self.things[key]
            sign *= -1 if control.first("controlType").upper().startswith("INHIBITION") else 1
            helpers = reaction.catalysts if control.kind == "Catalysis" else reaction.activators
            for controller in map(self._form, control.all("controller")):
                network.add(controller.vertex)
                (helpers if sign > 0 else reaction.inhibitors).append(controller)
            waiting += [(outer, sign) for outer in self.controls.get(key, ())]
        return reaction

    def _form(self, id: str) -> Form:
        if id not in self._forms:
            thing = self.things.get(id, NOTHING)
            mark = "gene" if thing.kind.startswith(("Dna", "Rna")) else mark_in(thing.name)
            self._forms[id] = Form(self.entities.node(id) or self._carrier(id), id, mark)
        return self._forms[id]

    def _carrier(self, id: str) -> Vertex:
        chebi = [
            f"CHEBI:{value.rpartition(':')[2]}"
            for part in self.entities.contents(id)
            for database, value in self._xrefs(part, "UnificationXref")
            if database.lower() == "chebi"
        ]
        return () if is_ubiquitous(self.things.get(id, NOTHING).name, chebi) else id

    def _genes(self, id: str) -> list[str]:
        """A sequence's own ids come before those that it is merely related to."""
        own = gene_ids(from_addresses([id])) or gene_ids(self._xrefs(id, "UnificationXref"))
        related = gene_ids(self._xrefs(id, "RelationshipXref"))
        others = {kind: ids for kind, ids in related.items() if kind not in own}
        return self.reading.choose_ids(own | others)

    def _xrefs(self, id: str, kind: str) -> list[tuple[str, str]]:
        xrefs = (self.things.get(key, NOTHING) for key in self.things.get(id, NOTHING).all("xref"))
        return [(xref.first("db"), xref.first("id")) for xref in xrefs if xref.kind == kind]
