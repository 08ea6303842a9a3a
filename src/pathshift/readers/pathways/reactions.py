"""The reduction of reactions to signed links, which SBML, BioPAX and GPML share."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pathshift.model.pathway import Kind
from pathshift.readers.pathways.forms import Fates, Form, Reaction
from pathshift.readers.pathways.network import Network


def link_reactions(network: Network, reactions: Iterable[Reaction]) -> None:
    """Add the links of all of a pathway's reactions, each signed in the light of the others."""
    tidied = [_tidy(reaction) for reaction in reactions]
    fates = Fates(tidied, network)
    for reaction in tidied:
        _link_reactants(network, reaction, fates)
        _link_modifiers(network, reaction, fates)
        _link_partners(network, reaction, fates)
        if reaction.reversible:
            made = {form.vertex for form in reaction.products}
            others = [form for form in reaction.reactants if form.vertex not in made]
            back = replace(reaction, reactants=reaction.products, products=others)
            if not back.is_degradation:
                _link_reactants(network, back, fates)
                for modifier, sign in back.modifiers:
                    for product in others:
                        kind = _kind(back, modifier, product)
                        network.link(modifier.vertex, product.vertex, sign * back.sign, kind)


def _tidy(reaction: Reaction) -> Reaction:
    """Recognise a gene's expression, and a catalyst that is drawn on both sides."""
    sides = (reaction.reactants, reaction.products)
    if any({form.mark for form in side if form.genes} == {"gene"} for side in sides):
        return replace(reaction, is_expression=True)
    kept = {form for form in reaction.reactants if form.genes}.intersection(reaction.products)
    reactants, products = ([form for form in side if form not in kept] for side in sides)
    if not (kept and any(form.vertex for form in reactants)):
        return reaction
    catalysts = [*reaction.catalysts, *kept]
    return replace(reaction, reactants=reactants, products=products, catalysts=catalysts)


def _kind(reaction: Reaction, source: Form, target: Form) -> Kind:
    if reaction.is_expression:
        return "expression"
    makes = source in reaction.catalysts or (not source.genes and reaction.sign > 0)
    return "metabolic" if makes and not target.genes else "signalling"


def _link_reactants(network: Network, reaction: Reaction, fates: Fates) -> None:
    enzymes = [form for form in reaction.catalysts if form.genes]
    made = {form.vertex for form in reaction.products}
    for reactant in reaction.reactants:
        # A substrate reaches its products through the enzyme, so that enzymes chain in order.
        is_substrate = enzymes and not reactant.genes and reactant.vertex not in made
        for enzyme in enzymes if is_substrate else ():
            network.link(reactant.vertex, enzyme.vertex, 1, "metabolic")
        successors = reaction.successors(reactant)
        for product in reaction.products:
            if is_substrate and not product.genes:
                continue
            sign, is_unsigned = reaction.sign, reaction.is_unsigned and not successors
            if is_unsigned and fates.is_spent(product):
                sign, is_unsigned = -1, False
            kind = _kind(reaction, reactant, product)
            network.link(reactant.vertex, product.vertex, sign, kind, assumed=is_unsigned)


def _link_modifiers(network: Network, reaction: Reaction, fates: Fates) -> None:
    if not reaction.modifiers:
        return
    effects = _effects(reaction, fates)
    for modifier, sign in reaction.modifiers:
        for target, effect in effects.items():
            kind = _kind(reaction, modifier, target)
            is_assumed = not effect and sign > 0
            network.link(modifier.vertex, target.vertex, sign * (effect or 1), kind, is_assumed)


def _effects(reaction: Reaction, fates: Fates) -> dict[Form, int]:
    """Return the sign of a reaction's effect on each form, or 0 where nothing shows one."""
    if reaction.is_degradation:
        return dict.fromkeys(reaction.reactants, -1)
    effects = dict.fromkeys(reaction.products, reaction.sign)
    for reactant in reaction.reactants:
        successors = [form for form in reaction.successors(reactant) if form != reactant]
        parts = [form for form in successors if form.genes <= reactant.genes]
        # An enzyme-substrate complex is used up by acting.
        judge = fates.dooms if reactant in reaction.catalysts else fates.disables
        disabled = [form for form in parts if judge(reactant, form)]
        # A protein that is cut in two lives on in either piece.
        spared = {gene for form in successors if form not in disabled for gene in form.genes}
        for product in parts:
            if spared.isdisjoint(product.genes):
                effects[product] = -1
            elif product.vertex == reactant.vertex and not fates.comes_to_act(reactant, product):
                effects[product] = 0
        is_lost = all(each in disabled or fates.dooms(reactant, each) for each in successors)
        if successors and is_lost and reactant.mark != "ubiquitinated":
            effects[reactant] = -1
    return effects | {holder: -1 for holder, _ in _releases(reaction, fates)}


def _releases(reaction: Reaction, fates: Fates) -> Iterator[tuple[Form, Form]]:
    """Where a signal splits an idle complex, yield the part left idle with the part set free."""
    for whole in reaction.reactants:
        parts = [form for form in reaction.successors(whole) if form.genes < whole.genes]
        has_signal = any(whole.genes.isdisjoint(form.genes) for form, _ in reaction.modifiers)
        if parts and has_signal and fates.is_dead_end(whole, parts):
            freed = [form for form in parts if fates.comes_to_act(whole, form)]
            for holder in parts:
                if all(holder.genes.isdisjoint(form.genes) for form in freed):
                    yield from ((holder, form) for form in freed)


def _link_partners(network: Network, reaction: Reaction, fates: Fates) -> None:
    """A protein inhibits a partner that it dooms, sequesters, or holds until a signal comes."""
    for holder, freed in _releases(reaction, fates):
        network.link(holder.vertex, freed.vertex, -1)
    for whole in reaction.products:
        parts = [
            form
            for form in reaction.reactants
            if form.genes < whole.genes and whole in reaction.successors(form)
        ]
        for victim in _victims(whole, parts, fates):
            for partner in parts:
                if partner.genes.isdisjoint(victim.genes):
                    network.link(partner.vertex, victim.vertex, -1)


def _victims(whole: Form, parts: list[Form], fates: Fates) -> list[Form]:
    """Return the parts that a complex puts out of action."""
    # Reactome lists ubiquitin itself as a part.
    parts = [form for form in parts if form.mark != "ubiquitinated"]
    doomed = [form for form in parts if fates.dooms(form, whole)]
    if 0 < len(doomed) < len(parts):
        return doomed
    if len(parts) < 2 or not fates.is_dead_end(whole, parts):
        return []
    acting = [form for form in parts if fates.is_needed(form, whole)]
    return acting if len(acting) < len(parts) else [f for f in acting if f.mark == "active"]
