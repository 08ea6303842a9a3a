from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pathshift.readers.pathways.network import Network
from pathshift.readers.pathways.reactions import Reaction, link_reaction
from pathshift.readers.pathways.reading import Reading

A, B, C, D = ("A",), ("B",), ("C",), ("D",)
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


@pytest.mark.parametrize(
    ("reactions", "expected"),
    [
        ([Reaction([A], [B], catalysts=[C], inhibitors=[D])], {(A, B, 1), (C, B, 1), (D, B, -1)}),
        ([Reaction([A], [B], inhibitors=[C], sign=-1)], {(A, B, -1), (C, B, 1)}),
        ([Reaction([A], [], catalysts=[B], inhibitors=[C])], {(B, A, -1), (C, A, 1)}),
        ([Reaction([A], [B], reversible=True)], {(A, B, 1), (B, A, 1)}),
        ([Reaction([A, ()], [A, ()], catalysts=[B])], {(B, A, 1)}),
        (
            [
                Reaction(["w"], ["x"], catalysts=[A]),
                Reaction(["x"], ["y"], catalysts=[B]),
                Reaction(["y"], ["y, moved"]),
                Reaction(["y, moved"], ["z"], catalysts=[C]),
            ],
            {(A, B, 1), (B, C, 1)},
        ),
        (
            [Reaction(["x"], ["x"], catalysts=[A]), Reaction(["x"], ["x"], catalysts=[B])],
            set(),
        ),
    ],
    ids=["modifiers", "inhibition", "degradation", "reversible", "state", "chain", "two kinases"],
)
def test_reactions(reactions, expected):
    network = Network(Reading(Path(), ""))
    for reaction in reactions:
        link_reaction(network, reaction)
    assert edges_of(network) == expected
