import re
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pathshift.model.pathway import KINDS
from pathshift.readers.pathways.forms import Form, Reaction
from pathshift.readers.pathways.network import Network
from pathshift.readers.pathways.reactions import link_reactions
from pathshift.readers.pathways.reading import Reading

A, B, C = ("A",), ("B",), ("C",)
VERTICES = [A, B, C, "x", "y", "z"]


def edges_of(network):
    network.finish("id", "name")
    return set(network.reading.pathways[0].edges)


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.sampled_from([1, -1]))))
def test_bridging_agrees_with_powers_of_the_signed_adjacency_matrix(links):
    network = Network(Reading(Path(), ""))
    step = np.zeros((2, 6, 2, 6), dtype=bool)  # (is negative, vertex) to the same
    for source, target, sign in links:
        network.link(VERTICES[source], VERTICES[target], sign)
        for negative in (0, 1):
            step[negative, source, negative ^ (sign < 0), target] = True
    onward = step.copy()
    onward[:, :3] = False  # only what has no genes passes a signal on
    step, onward = step.reshape(12, 12), onward.reshape(12, 12)
    walks = step @ np.linalg.matrix_power(onward | np.eye(12, dtype=bool), 12)
    reached = np.argwhere(walks.reshape(2, 6, 2, 6)[0, :3, :, :3])
    expected = {
        (VERTICES[a], VERTICES[b], 1 - 2 * negative) for a, negative, b in reached if a != b
    }
    assert edges_of(network) == expected


def form(name):
    """Capitals are genes, `A.p` is another form of A, `*` marks it active and `!` ubiquitinated."""
    genes = tuple(sorted(filter(str.isupper, name)))
    marks = {"*": "active", "!": "ubiquitinated", "$": "gene"}
    return Form(genes or name, name, marks.get(name[-1], ""))


def reaction(text):
    """Read `reactants > products / catalysts / inhibitors`. `|` inhibits and `=` is reversible."""
    sides = [[form(name) for name in side.split()] for side in re.split("[>|=/]", text)]
    inhibitors = sides[3] if len(sides) > 3 else []
    sign = -1 if "|" in text else 1
    return Reaction(*sides[:3], inhibitors=inhibitors, sign=sign, reversible="=" in text)


def reduced(reactions):
    network = Network(Reading(Path(), ""))
    link_reactions(network, map(reaction, reactions))
    network.finish("id", "name")
    return network.reading.pathways[0]


def spell(edges):
    return {f"{''.join(a)}{'>' if sign > 0 else '|'}{''.join(b)}" for a, b, sign in edges}


CASES = {
    "modifiers": ("A > B / C / D", "A>B C>B D|B"),
    "inhibition": ("A | B / / C", "A|B C>B"),
    "degradation": ("A > / B / C", "B|A C>A"),
    "reversible": ("A = B / C", "A>B B>A C>A C>B"),
    "chain": ("w > x / A, x > y / B, y > moved, moved > z / C", "A>B B>C"),
    "two kinases": ("x > x / A, x > x / B", ""),
    "phosphatase, by marks": ("S > S.p* / K, S.p* > S / P / I", "K>S P|S I>S"),
    "phosphatase, by deeds": ("S > S.p / K, S.p > S / P, T > T.p / S.p", "K>S P|S S>T"),
    "inactivating kinase": ("S > S.p / K, S.p > S / P, T > T.p / S", "K|S P>S S>T"),
    "a step away": ("L > L.p / K, L.p > L / P, L > L.q*", "K|L P>L"),
    "two steps to act": ("S > S.p / K, S.p > S.pp* / L", "K>S L>S"),
    "doomed": ("I > I.p / K, I.p > I.u!, I.u! >", "K|I"),
    "an output that ends degraded": ("S > S.p / K, S.p > S.n, S.n > S.x, S.x >", "K>S"),
    "ubiquitin that activates": ("T > T.u! / U, V > V.p / T.u!", "U>T T>V"),
    "ligase on both sides": ("H V > H.u! V, H.u! >", "V|H"),
    "ligase in a complex": ("M* P* > MP, MP > M* P.u!, P.u! >", "M>MP P>MP MP>M MP>P M|P"),
    "sequestered": ("I N > IN, N > T", "I>IN N>IN N>T I|N"),
    "a complex that acts": ("R N > NR, N > T, NR > U", "R>NR N>NR N>T NR>U"),
    "enzyme and substrate": (
        "R M > MR, MR > R M.p*, R > T",
        "R>MR M>MR MR>R MR>M R>T",
    ),
    "turnover": ("KS > K S.p / KS", "KS>K KS>S"),
    "released": ("IN > I.p N / K, N > T", "IN>I IN>N K|I K>N I|N N>T"),
    "cut in two": ("N > N.in N.out / P, N.in > T, N > U", "P>N N>T N>U"),
}


@pytest.mark.parametrize(("reactions", "expected"), CASES.values(), ids=CASES)
def test_reactions_in_any_order(reactions, expected):
    for order in permutations(reactions.split(",")):
        assert spell(reduced(order).edges) == set(expected.split())


def test_kinds_of_reactions():
    pathway = reduced(["w > x / A", "x > y / B", "C > C.p / y", "D$ > D / C.p", "D > E$"])
    assert {kind: spell(pathway.edges_of_kind(kind)) for kind in KINDS} == {
        "metabolic": {"A>B"},
        "signalling": {"B>C"},
        "expression": {"C>D", "D>E"},
    }
