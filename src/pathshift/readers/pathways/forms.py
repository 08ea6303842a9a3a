"""A protein's forms, and which changes of form put it out of action.

A form *acts* if the file marks it as active, or if it modifies or drives a reaction of something
else. What becomes of a form is read from the reactions that its genes pass through:

    STAT -> STAT-P -> (transcription)     the kinase activates: STAT-P acts
    STAT-P -> STAT                        the phosphatase inhibits: STAT acts only as STAT-P again
    IkB -> IkB-P -> IkB-Ub -> (nothing)   the kinase inhibits: IkB-P is doomed
    IkB + NFkB -> IkB:NFkB                IkB inhibits: NFkB acts, and the complex never does
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pathshift.readers.pathways.network import Network, Vertex

Mark = Literal["", "active", "inactive", "ubiquitinated", "gene"]
"""What a file says of a form. A transcript counts as a gene."""

_MARKS: dict[Mark, re.Pattern[str]] = {
    "gene": re.compile(r"\b(genes?|mRNA)$"),
    "inactive": re.compile(r"\binactiv(e|ated)\b", re.IGNORECASE),
    "ubiquitinated": re.compile(r"\b(K48)?(poly)?(ub\b|ubiquitin)", re.IGNORECASE),
    "active": re.compile(r"\bactiv(e|ated)\b", re.IGNORECASE),
}


class Form(NamedTuple):
    """One state of a protein, complex or molecule. All its states share a `vertex`."""

    vertex: Vertex
    id: str = ""
    mark: Mark = ""

    @property
    def genes(self) -> frozenset[str]:
        """Its genes, of which a small molecule has none."""
        return frozenset(() if isinstance(self.vertex, str) else self.vertex)


NOTHING = Form(())


@dataclass
class Reaction:
    """Reactants that become, or act on, products.

    Attributes:
        sign: -1 where the reactants inhibit the products instead of making them.
        is_expression: The file calls it a transcription or a translation.
        is_unsigned: The file draws an arrow that need not mean an activation.
    """

    reactants: list[Form] = field(default_factory=list)
    products: list[Form] = field(default_factory=list)
    catalysts: list[Form] = field(default_factory=list)
    activators: list[Form] = field(default_factory=list)
    inhibitors: list[Form] = field(default_factory=list)
    sign: int = 1
    reversible: bool = False
    is_expression: bool = False
    is_unsigned: bool = False

    @property
    def modifiers(self) -> list[tuple[Form, int]]:
        """Each modifier, with 1 if it speeds the reaction up and -1 if it slows it down."""
        helpers = [(form, 1) for form in self.catalysts + self.activators]
        return helpers + [(form, -1) for form in self.inhibitors]

    @property
    def is_degradation(self) -> bool:
        """Whether it leaves nothing behind."""
        return not any(form.vertex for form in self.products)

    def successors(self, reactant: Form) -> list[Form]:
        """Return the products that a reactant's genes pass into."""
        if self.sign < 0 or self.is_expression:
            return []
        genes = reactant.genes
        return [product for product in self.products if not genes.isdisjoint(product.genes)]


def mark_in(name: str) -> Mark:
    """Return what a name such as `Ub-SMAD2` or `activated RAF` says of its form."""
    return next((mark for mark, words in _MARKS.items() if words.search(name)), "")


class Fates:
    """What each form of one pathway goes on to do."""

    def __init__(self, reactions: Iterable[Reaction], network: Network) -> None:
        self._network = network
        self._acting: set[Form] = set()
        self._degraded: set[Form] = set()
        self._next: defaultdict[Form, set[Form]] = defaultdict(set)
        for reaction in reactions:
            own = {form.vertex for form in reaction.reactants}
            own &= {form.vertex for form in reaction.products}
            self._acting.update(form for form, _ in reaction.modifiers if form.vertex not in own)
            for reactant in reaction.reactants:
                network.spend(len(reaction.products))
                if successors := reaction.successors(reactant):
                    self._next[reactant].update(successors)
                    for product in successors if reaction.reversible else ():
                        self._next[product].add(reactant)
                elif not reaction.is_degradation:
                    self._acting.add(reactant)
                elif reaction.sign > 0:
                    self._degraded.add(reactant)

    def acts(self, form: Form) -> bool:
        """Tell whether a form acts as it is."""
        return form.mark == "active" or form in self._acting

    def is_spent(self, form: Form) -> bool:
        """Tell whether a form is marked as inactive, or is tagged and then degraded."""
        is_doomed = form.mark == "ubiquitinated" and form in self._degraded
        return (is_doomed or form.mark == "inactive") and not self.acts(form)

    def comes_to_act(self, reactant: Form, product: Form) -> bool:
        """Tell whether the genes that pass into a product act before they are back as they were."""
        return any(
            map(self.acts, self._onward(product, reactant.genes & product.genes, [reactant]))
        )

    def dooms(self, reactant: Form, product: Form) -> bool:
        """Tell whether a change of form leads to nothing but a protein's destruction.

        A map may end with the destruction of its output, so a distant end counts only where the
        protein could have acted instead.
        """
        genes = reactant.genes & product.genes
        onward = list(self._onward(product, genes, [reactant]))
        ends = [f for f in onward if f in self._degraded or (_is_tagged(f) and not self._next[f])]
        if not ends or any(map(self.acts, onward)):
            return False
        near = [form for form in (product, *self._next[product]) if genes & form.genes]
        is_near = product in ends or any(map(_is_tagged, near))
        return is_near or any(map(self.acts, self._onward(reactant, genes, [product])))

    def disables(self, reactant: Form, product: Form) -> bool:
        """Tell whether a change of form, or a split, dooms a protein or keeps it from acting."""
        if reactant.mark == "active" != product.mark and reactant.vertex == product.vertex:
            return True
        if product.mark == "inactive" != reactant.mark:
            return True
        if self.comes_to_act(reactant, product):
            return False
        is_undone = reactant in self._next[product]
        could_act = any(map(self.acts, self._onward(reactant, product.genes, [product])))
        return self.acts(reactant) or (is_undone and could_act) or self.dooms(reactant, product)

    def is_dead_end(self, whole: Form, parts: list[Form]) -> bool:
        """Tell whether nothing that acts ever comes of a complex, other than its parts."""
        return not any(map(self.acts, self._onward(whole, None, parts)))

    def is_needed(self, part: Form, whole: Form) -> bool:
        """Tell whether a form is active, and drives some reaction if it stays out of a complex."""
        elsewhere = self._onward(part, part.genes, [whole])
        return self.acts(part) and not self._acting.isdisjoint(elsewhere)

    def _onward(
        self, start: Form, genes: frozenset[str] | None, without: list[Form]
    ) -> Iterator[Form]:
        """Yield a form and all that it, or some of its genes, become without passing `without`."""
        seen, waiting = {start, *without}, [start]
        while waiting:
            form = waiting.pop()
            yield form
            self._network.spend(len(self._next[form]))
            waiting += [each for each in self._next[form] - seen if not genes or genes & each.genes]
            seen |= self._next[form]


def _is_tagged(form: Form) -> bool:
    return form.mark in ("inactive", "ubiquitinated")
