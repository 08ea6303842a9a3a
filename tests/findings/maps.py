"""Small maps, regulons and footprints over the genes g0, g1..."""

from pathshift.config import DeapSettings
from pathshift.methods import DEAP
from pathshift.model.collection import Collection
from pathshift.model.pathway import Pathway


def names(genes):
    return [f"g{gene}" for gene in genes]


def cascade(id, genes, targets=(), last=1, members=(), name=""):
    """A chain of activations but for its `last` edge, whose end expresses the targets."""
    chain = names(genes)
    signs = [1] * (len(chain) - 2) + [last]
    edges = [([a], [b], sign) for a, b, sign in zip(chain, chain[1:], signs, strict=False)]
    edges += [(chain[-1:], [target], 1, "expression") for target in names(targets)]
    return Pathway.build(id, name or id, edges, names(members))


def run(analysis, *pathways, **settings):
    collection = Collection(sorted(pathways, key=lambda pathway: pathway.id))
    return analysis.run(DEAP, collection, DeapSettings(**settings)).pathways.set_index("pathway")


def regulons_of(factors):
    """Factor n has the 20 targets from 5n + 500 on."""
    sets = {f"g{n}": names(range(5 * n + 500, 5 * n + 520)) for n in factors}
    return Collection(
        [
            Pathway.build(id, "", [([id], [g], 1) for g in own], weights=dict.fromkeys(own, 1))
            for id, own in sets.items()
        ]
    )


def around(id, factor, inputs, name=""):
    """A map in which every input activates one factor."""
    return Pathway.build(id, name or id, [([g], [f"g{factor}"], 1) for g in names(inputs)])


def footprints_of(**sets):
    """Plain sets, by name."""
    return Collection([Pathway.build(name, name, [], names(own)) for name, own in sets.items()])
