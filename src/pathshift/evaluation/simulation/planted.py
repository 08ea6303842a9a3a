"""Pathways with a known change: five built-in ones, and any that a config names."""

from collections.abc import Mapping
from typing import NamedTuple

from pathshift.base.errors import InputError, examples
from pathshift.config.evaluation import PlantedPathway
from pathshift.evaluation.simulation import RECONSTRUCTIONS
from pathshift.model.collection import Collection
from pathshift.model.pathway import Pathway

_SIGNS = {"->": 1, "-|": -1}


class Planted(NamedTuple):
    """A pathway, the direction (1 or -1) of each gene that changes, and the genes' symbols."""

    pathway: Pathway
    directions: Mapping[str, int]
    symbols: Mapping[str, str]


def reconstruction(name: str) -> Planted:
    """Build one of `RECONSTRUCTIONS`. Its path starts by rising, and flips at each inhibition."""
    path, *others = map(_edges, RECONSTRUCTIONS[name])
    directions = {path[0][0]: 1}
    for source, target, sign in path:
        directions[target] = directions[source] * sign
    edges = [([s], [t], sign) for chain in [path, *others] for s, t, sign in chain]
    return Planted(Pathway.build(name, name.replace("_", " ").capitalize(), edges), directions, {})


def plant(name: str, settings: PlantedPathway, collection: Collection) -> Planted:
    """Find a config's pathway in its collection, and the genes that are to change in it."""
    key = f"config key paper.planted.{name}"
    graphs = {pathway.id: pathway for pathway in collection.pathways if pathway.edges}
    if settings.pathway not in graphs:
        cause = f"{settings.collection} has no pathway {settings.pathway} with edges"
        raise InputError(key, cause, f"Use one of {examples(graphs)}")
    pathway = graphs[settings.pathway]
    symbols = {gene: collection.symbols.get(gene, gene) for gene in pathway.genes}
    genes = {word.upper(): gene for gene in symbols for word in (gene, symbols[gene])}
    named = dict.fromkeys(settings.up, 1) | dict.fromkeys(settings.down, -1)
    if unknown := [word for word in named if word.upper() not in genes]:
        cause = f"{pathway.id} has no gene {examples(unknown)}"
        raise InputError(key, cause, f"Use its own, such as {examples(symbols.values())}")
    return Planted(pathway, {genes[word.upper()]: sign for word, sign in named.items()}, symbols)


def _edges(chain: str) -> list[tuple[str, str, int]]:
    words = chain.split()
    return list(zip(words[:-1:2], words[2::2], map(_SIGNS.__getitem__, words[1::2]), strict=True))
