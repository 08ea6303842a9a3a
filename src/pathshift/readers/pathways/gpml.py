"""WikiPathways' GPML, 2013a and 2021: boxes, and lines that may end on other lines' anchors."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from pathshift.io.safe_xml import local_name
from pathshift.model.pathway import Point
from pathshift.readers.pathways.forms import NOTHING, Form, Mark, Reaction
from pathshift.readers.pathways.markup import Element, middle, point
from pathshift.readers.pathways.molecules import is_ubiquitous
from pathshift.readers.pathways.nesting import Nesting
from pathshift.readers.pathways.network import Network, Vertex
from pathshift.readers.pathways.reactions import link_reactions
from pathshift.readers.pathways.reading import Reading
from pathshift.readers.pathways.xrefs import as_symbol, gene_ids

GENE_TYPES = {"geneproduct", "protein", "rna", "dna"}
UNDIRECTED = re.compile("|line|undirected|(mim-)?(binding|branching.*|covalent-?bond|gap)")
INHIBITING = re.compile("tbar|.*inhibition")
UNSIGNED = re.compile("arrow|directed|(mim-)?modification")
INACTIVE = re.compile(r"direction=d|degrad|inactivat")
"""What a state's note says of a modification that lowers activity."""
UBIQUITIN = re.compile(r"\bUb\b")
DEGRADATION = re.compile(r"^(\S+\s+){0,3}(degradation|proteolysis|proteasome)$", re.IGNORECASE)
RENAMED = {"elementid": "graphid", "elementref": "graphref", "title": "name"}
RENAMED |= {"datasource": "database", "identifier": "id"}


def read(root: Element, reading: Reading) -> None:
    """Read one pathway."""
    network = Network(reading)
    lines = Lines(root, _boxes(root, network), reading)
    link_reactions(network, lines.reactions())
    about = _attributes(root)
    id = re.search(r"WP\d+", f"{about['version']} {reading.name}")
    network.finish(id[0] if id else reading.name.stem, about["name"], about["organism"] or None)


def _attributes(element: Element | None) -> defaultdict[str, str]:
    """Return an element's attributes under 2013a's names in lower case, with "" for the absent."""
    items = (
        ((str(key).lower(), str(value)) for key, value in element.items())
        if element is not None
        else ()
    )
    return defaultdict(str, {RENAMED.get(key, key): value.strip() for key, value in items})


def _boxes(root: Element, network: Network) -> dict[str, Form]:
    """Return what each thing that a line can end on stands for."""
    nesting = Nesting(network.reading.label)
    carriers: dict[str, Vertex] = {}
    positions: dict[str, Point] = {}
    owners: dict[str, str] = {}
    states: defaultdict[str, list[str]] = defaultdict(list)
    groups, sinks, tags = [], set(), []
    for number, element in enumerate(
        root.iter("{*}DataNode", "{*}Group", "{*}State", "{*}Label", "{*}Shape")
    ):
        box, kind = _attributes(element), local_name(element)
        id = box["graphid"] or f"box {number}"
        carriers[id] = id
        nesting.parts[f"group {box['groupref']}"].append(id)
        graphics = element.find("{*}Graphics")
        if position := point(graphics, "CenterX", "CenterY") or point(
            graphics, "centerX", "centerY"
        ):
            positions[id] = position
        if DEGRADATION.search(box["textlabel"]):
            sinks.add(id)
        if kind == "Group":
            groups.append(id)
            nesting.parts[id].append(f"group {box['groupid'] or id}")
        elif kind == "State":
            owner = _attributes(next(element.iterancestors("{*}DataNode"), None))["graphid"]
            owners[id] = box["graphref"] or owner
            nesting.parts[id].append(owners[id])
            tags += [id] if UBIQUITIN.search(box["textlabel"]) else []
            states[owners[id]] += [box["textlabel"], *map(str, element.itertext())]
        elif box["aliasref"]:
            nesting.parts[id].append(box["aliasref"])
        elif kind == "DataNode":
            xref, label = _attributes(element.find("{*}Xref")), box["textlabel"]
            genes = network.reading.choose_ids(gene_ids([(xref["database"], xref["id"])]))
            nesting.genes[id] = genes or (
                as_symbol(label) if box["type"].lower() in GENE_TYPES else []
            )
            carriers[id] = () if is_ubiquitous(label, [xref["id"]]) else xref["id"] or label or id
        elif is_ubiquitous(box["textlabel"]):
            carriers[id] = ()

    vertices = {id: nesting.node(id) or carrier for id, carrier in carriers.items()}
    network.complexes.update(map(nesting.node, groups))
    forms = {}
    for id, vertex in vertices.items():
        inside = map(positions.get, nesting.contents(id))
        network.add(vertex, positions.get(id) or middle(inside))
        own = owners.get(id, id)
        form = Form(
            vertex,
            own,
            _mark([states[part] for part in nesting.contents(own) if nesting.genes.get(part)]),
        )
        forms[id] = NOTHING if id in sinks and not form.genes else form
    # An arrow that ends on a ubiquitin is a ubiquitination.
    return forms | {id: Form(vertices[id], id, "inactive") for id in tags}


def _mark(boxes: list[list[str]]) -> Mark:
    """Return what the states' labels and notes say of a box, or of at least half of a group's."""
    notes = [" ".join(texts) for texts in boxes]
    inactive = [note for note in notes if INACTIVE.search(note) and "direction=u" not in note]
    if inactive and 2 * len(inactive) >= len(notes):
        return "inactive"
    return "ubiquitinated" if any(map(UBIQUITIN.search, notes)) else ""


class Lines:
    """Each line as a reaction: what goes in, and the signed things that come out.

    A line that ends on another's anchor adds a reactant or a modifier to that line, and one that
    starts on an anchor adds a product.
    """

    def __init__(self, root: Element, boxes: dict[str, Form], reading: Reading) -> None:
        self.inputs: defaultdict[int, Reaction] = defaultdict(Reaction)
        self.outputs: defaultdict[tuple[int, str], list[Form]] = defaultdict(list)
        self._boxes = boxes
        elements = list(root.iter("{*}Interaction"))
        self._anchors = {
            _attributes(anchor)["graphid"]: line
            for line, element in enumerate(elements)
            for anchor in element.iter("{*}Anchor")
        }
        self._anchors.pop("", None)
        anchored = set(self._anchors.values())
        for line, element in enumerate(elements):
            points = [_attributes(each) for each in element.iter("{*}Point")] or [_attributes(None)]
            start, end = points[0]["graphref"], points[-1]["graphref"]
            arrows = [(start, end, points[-1]["arrowhead"]), (end, start, points[0]["arrowhead"])]
            directed = [arrow for arrow in arrows if self._is_directed(*arrow)]
            for source, target, head in directed:
                self._add_arrow(line, source, target, head.lower())
            if not directed:
                self._add_plain_line(line, start, end)
            if not all(id in boxes or id in self._anchors for id in (start, end)):
                reading.drop("relations", "a line with a loose end")
            elif not (directed or line in anchored or {start, end} & self._anchors.keys()):
                reading.drop("relations", "bare binding")

    def reactions(self) -> Iterator[Reaction]:
        """Yield a reaction for each line and each kind of arrowhead that it ends in."""
        for (line, head), products in self.outputs.items():
            yield replace(
                self.inputs[line],
                products=products,
                sign=-1 if INHIBITING.fullmatch(head) else 1,
                is_expression="transcription" in head,
                is_unsigned=bool(UNSIGNED.fullmatch(head)),
            )

    def _is_directed(self, source: str, target: str, head: str) -> bool:
        if not UNDIRECTED.fullmatch(head.lower()):
            return True
        part, whole = (self._boxes.get(id, NOTHING).genes for id in (source, target))
        is_inside = bool(part) and part < whole
        return "binding" in head.lower() and (is_inside or source in self._anchors)

    def _add_plain_line(self, line: int, start: str, end: str) -> None:
        """Its ends are reactants: of the line that it joins, or of what leaves its own anchor."""
        for box, other in ((start, end), (end, start)):
            if box in self._boxes:
                self.inputs[self._anchors.get(other, line)].reactants.append(self._boxes[box])

    def _add_arrow(self, line: int, source: str, target: str, head: str) -> None:
        sign = -1 if INHIBITING.fullmatch(head) else 1
        origin = self._boxes.get(source, NOTHING)
        if target in self._anchors:
            # A carrier stands for this line, so that whatever acts on it acts on the other too.
            product = Form(f"line {line}")
            joined = self.inputs[self._anchors[target]]
            joined.activators.append(product)
            if "conversion" in head:
                joined.reactants.append(origin)
            else:
                (joined.catalysts if sign > 0 else joined.inhibitors).append(origin)
        else:
            product = self._boxes.get(target, NOTHING)
            self.inputs[line].reactants.append(origin)
        if target in self._anchors or target in self._boxes:
            for each in {line, self._anchors.get(source, line)}:
                self.outputs[each, head].append(product)
