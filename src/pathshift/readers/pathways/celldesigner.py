"""CellDesigner's SBML, versions 2.2 to 4: PANTHER's maps, and maps annotated with gene ids."""

import re
from collections.abc import Callable, Iterator
from itertools import zip_longest

from pathshift.base.errors import InputError
from pathshift.readers.pathways.forms import NOTHING, Form, Mark, Reaction
from pathshift.readers.pathways.markup import Element, centre, middle, point
from pathshift.readers.pathways.molecules import is_ubiquitous
from pathshift.readers.pathways.nesting import Nesting
from pathshift.readers.pathways.network import Network, Vertex
from pathshift.readers.pathways.panther import Associations, simplify
from pathshift.readers.pathways.reactions import link_reactions
from pathshift.readers.pathways.reading import Reading
from pathshift.readers.pathways.sbml import IDENTITY, annotations, read_sides
from pathshift.readers.pathways.xrefs import as_symbol, from_addresses, gene_ids

CD = "{http://www.sbml.org/2001/ns/celldesigner}"
GENE_CLASSES = {"PROTEIN", "GENE", "RNA", "ANTISENSE_RNA"}
REFERENCES = [f"{CD}{kind}Reference" for kind in ("protein", "gene", "rna", "antisenserna")]
DEFINITIONS = [f"{CD}{kind}" for kind in ("protein", "gene", "RNA", "AntisenseRNA")]

# A species' own accession, or that of a member in "name#PROTEIN#long name#P01101#synonyms#".
ACCESSION = re.compile(r"(?:Accession:\s*|#)([PGSU]\d{5})\b")
NEGATIVE = re.compile("INHIBITION|NEGATIVE")
ESCAPE = re.compile(
    r"_(space|br|slash|minus|plus|underscore|(?:end)?su(?:b|per)|alpha|beta|gamma|delta|epsilon"
    r"|zeta|eta|theta|kappa|lambda|mu|sigma|tau)_",
    re.IGNORECASE,
)
ESCAPED = {"space": " ", "br": " ", "slash": "/", "minus": "-", "plus": "+", "underscore": "_"}
ESCAPED |= dict.fromkeys(("sub", "endsub", "super", "endsuper"), "")


def is_celldesigner(model: Element) -> bool:
    """Tell CellDesigner's SBML from any other."""
    return next(model.iter(f"{CD}speciesIdentity", f"{CD}modelVersion"), None) is not None


def read(model: Element, reading: Reading, panther: Associations | None) -> None:
    """Read one map. PANTHER's need its association table."""
    diagram = Diagram(model)
    title = _unescape(model.get("name") or model.get("id", ""))
    title = reading.name.stem if title in ("", "untitled") else title
    stated = re.search(r"Panther Pathway:\s*(P\d{5})", _notes(model), re.IGNORECASE)
    accessions = {id: ACCESSION.findall(_notes(each)) for id, each in diagram.species.items()}
    components = [accession for found in accessions.values() for accession in found]
    if not panther and (stated or components):
        raise InputError(
            reading.path,
            "is a PANTHER map, and its genes are in a table that is not among the files",
            "Give a folder that holds both the maps and SequenceAssociationPathway*.txt",
        )
    id = stated[1] if stated else None
    if panther:
        id = id or panther.identify(components, [title, reading.name.stem])

    nesting = Nesting(reading.label)
    for key, species in diagram.species.items():
        if panther and (id or components):
            names = [(id or "", simplify(name)) for name in diagram.gene_names(species)]
            named = [each for name in names for each in panther.components.get(name, ())]
            # Releases after 3.01 give no accessions.
            for component in [a for a in accessions[key] if a in panther.pathways] or named:
                nesting.genes[key] += panther.genes.get(component, ())
        else:
            nesting.genes[key] = diagram.annotated_genes(species, reading)
        if whole := species.findtext(f".//{CD}complexSpecies"):
            nesting.parts[whole].append(key)

    network = diagram.network(nesting, reading)
    if panther and (id or components):
        title = panther.titles.get(id or "", reading.name.stem.replace("_", " "))
        network.finish(id or reading.name.stem, title, panther.organism)
    else:
        network.finish(reading.name.stem, title.replace("_", " "))


class Diagram:
    """A map's species, and the proteins, genes and RNAs that they are states of."""

    def __init__(self, model: Element) -> None:
        self.model = model
        listed = [*model.iterfind("{*}listOfSpecies/*"), *model.iter(f"{CD}species")]
        # SBML level 1 has no ids, and puts them in `name`.
        self.species = {each.get("id") or each.get("name", ""): each for each in listed}
        self.definitions = {each.get("id"): each for each in model.iter(*DEFINITIONS)}

    def gene_names(self, species: Element) -> list[str]:
        """Return the names of the proteins, genes and RNAs that a species stands for."""
        return [_unescape(each.get("name", "")) for each in self._definitions(species)]

    def annotated_genes(self, species: Element, reading: Reading) -> list[str]:
        """Return a species' genes by its annotations, or else by its name."""
        if species.findtext(f".//{CD}class") not in GENE_CLASSES:
            return []
        for element in (species, *self._definitions(species)):
            xrefs = from_addresses(annotations(element, *IDENTITY, "{*}isDescribedBy"))
            xrefs += re.findall(r"\b(HUGO):\s*([\w-]+)", _notes(element))
            if ids := gene_ids(xrefs):
                return reading.choose_ids(ids)
        return [gene for name in self.gene_names(species) for gene in as_symbol(name)]

    def network(self, nesting: Nesting, reading: Reading) -> Network:
        """Place the species and link the reactions."""
        network = Network(reading)
        vertices = {id: nesting.node(id) or self._carrier(id) for id in self.species}
        aliases = list(self.model.iter(f"{CD}speciesAlias", f"{CD}complexSpeciesAlias"))
        for alias in sorted(aliases, key=lambda alias: "complexSpeciesAlias" in alias.attrib):
            boxes = alias.iter(f"{CD}bounds")  # an old complex has only its members' boxes
            position = middle(centre(point(box), point(box, "w", "h")) for box in boxes)
            network.add(vertices.get(alias.get("species", ""), ()), position)
        for vertex in vertices.values():
            network.add(vertex)
        marks = {id: _mark(species) for id, species in self.species.items()}
        active = {each.get("id") for each in aliases if each.findtext(f"{CD}activity") == "active"}

        def form(id: str, alias: str | None) -> Form:
            """Activity is marked on each drawing of a species, not on the species."""
            if id not in vertices:
                return NOTHING
            is_active = alias in active and marks[id] != "gene"
            return Form(vertices[id], id, "active" if is_active else marks[id])

        elements = self.model.iterfind("{*}listOfReactions/{*}reaction")
        link_reactions(network, (_reaction(element, form) for element in elements))
        return network

    def _definitions(self, species: Element) -> Iterator[Element]:
        ids = (reference.text for reference in species.iter(*REFERENCES))
        return (self.definitions[id] for id in ids if id in self.definitions)

    def _carrier(self, id: str) -> Vertex:
        """Name a species without genes, so that its states and copies in a compartment are one."""
        species = self.species[id]
        kind = species.findtext(f".//{CD}class")
        name = " ".join(self.gene_names(species)) or _unescape(
            species.findtext(f".//{CD}name") or species.get("name", id)
        )
        if kind == "DEGRADED" or (kind not in GENE_CLASSES and is_ubiquitous(name)):
            return ()
        return id if kind == "COMPLEX" else f"{name} in {species.get('compartment')}"


def _mark(species: Element) -> Mark:
    if species.findtext(f".//{CD}class") in GENE_CLASSES - {"PROTEIN"}:
        return "gene"
    states = {residue.get("state") for residue in species.iter(f"{CD}modification")}
    return "ubiquitinated" if "ubiquitinated" in states else ""


def _reaction(element: Element, form: Callable[[str, str | None], Form]) -> Reaction:
    reaction = read_sides(element, lambda id, part: form(id, part.findtext(f".//{CD}alias")))
    # A reaction that is a logic gate states what it does on the gate's members.
    kinds = [kind for member in element.iter(f"{CD}GateMember") for kind in member.values()]
    stated = f"{element.findtext(f'.//{CD}reactionType')} {kinds}"
    reaction.sign = -1 if NEGATIVE.search(stated) else 1
    reaction.is_expression = bool(re.search("TRANSCRIPTION|TRANSLATION", stated))
    for modification in element.iter(f"{CD}modification"):
        # A logic gate states what its inputs do in a second attribute.
        kind = modification.get("modificationType") or modification.get("type", "")
        ids, aliases = (modification.get(name, "").split(",") for name in ("modifiers", "aliases"))
        modifiers = [form(id, alias) for id, alias in zip_longest(ids, aliases)]
        if NEGATIVE.search(kind):
            reaction.inhibitors += modifiers
        else:
            (reaction.catalysts if "CATALYSIS" in kind else reaction.activators).extend(modifiers)
    return reaction


def _notes(element: Element) -> str:
    notes = element.find("{*}notes")
    return "" if notes is None else " ".join(map(str, notes.itertext()))


def _unescape(name: str) -> str:
    return ESCAPE.sub(lambda match: ESCAPED.get(match[1], match[1]), name).strip()
