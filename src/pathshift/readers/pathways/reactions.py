"""The reaction that SBML, BioPAX and GPML all describe, and its reduction to signed links."""

from dataclasses import dataclass, field

from pathshift.readers.pathways.network import Network, Vertex


@dataclass
class Reaction:
    """Reactants that become, or act on, products.

    Attributes:
        sign: -1 where the reactants inhibit the products instead of making them.
    """

    reactants: list[Vertex] = field(default_factory=list)
    products: list[Vertex] = field(default_factory=list)
    catalysts: list[Vertex] = field(default_factory=list)
    activators: list[Vertex] = field(default_factory=list)
    inhibitors: list[Vertex] = field(default_factory=list)
    sign: int = 1
    reversible: bool = False


def link_reaction(network: Network, reaction: Reaction) -> None:
    """Add a reaction's links to a pathway."""
    _link(network, reaction, reaction.reactants, reaction.products)
    if reaction.reversible:
        _link(network, reaction, reaction.products, reaction.reactants)


def _link(
    network: Network, reaction: Reaction, reactants: list[Vertex], products: list[Vertex]
) -> None:
    enzymes = [vertex for vertex in reaction.catalysts if vertex and isinstance(vertex, tuple)]
    for reactant in reactants:
        # A substrate reaches its products through the enzyme, so that enzymes chain in order.
        is_substrate = enzymes and isinstance(reactant, str) and reactant not in products
        for enzyme in enzymes if is_substrate else ():
            network.link(reactant, enzyme, 1)
        for product in products:
            if not (is_substrate and isinstance(product, str)):
                network.link(reactant, product, reaction.sign)

    # What speeds up a reaction that leaves nothing behind lowers the reactants.
    targets, sign = (products, reaction.sign) if any(products) else (reactants, -1)
    for target in targets:
        for modifier in reaction.catalysts + reaction.activators:
            network.link(modifier, target, sign)
        for modifier in reaction.inhibitors:
            network.link(modifier, target, -sign)
