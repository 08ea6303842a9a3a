"""Unfolding a graph's cycles into states, so that the best simple path needs no search.

What a path can still do depends only on its last node and on the unvisited nodes of that node's
strongly connected component that it can still reach. That pair is a state. Outside cycles there is
one for each node.

In the cycle A -> B -> C -> A, with C -> D as its way out, a path from A passes through

    (A, {B, C}) -> (B, {C}) -> (C, {}) -> (D, {})

and one from B through (B, {A, C}) -> (C, {A}), and on to (A, {}) or (D, {}). No state leads back to
an earlier one, so the best continuation of each is found once. This is Held and Karp's dynamic
programme over subsets, with each subset cut down to the nodes that are still within reach.
"""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from pathshift.base.arrays import Ints
from pathshift.base.compiled import kernel
from pathshift.methods.deap.circuit import END, NOTHING, Circuit, Graph

# A huge component is given up after this many word operations per permitted state.
_WORK_PER_STATE = 500
_STEPS_PER_STATE = 10


def unfold_states(graph: Graph, component: Ints, max_states: int) -> Circuit | None:
    """Return the graph's circuit, or None if it needs more than `max_states` states.

    Args:
        graph: A graph whose nodes are numbered component by component, upstream first.
        component: For each node, the first node of its strongly connected component.
        max_states: The budget. One state per node and one step per edge are always allowed.
    """
    size, first_edge = graph.size, graph.first_edges()
    place = np.arange(size) - component
    inner = graph.keep(component[graph.source] == component[graph.target])
    successors = np.zeros((size, place.max() // 64 + 1), np.int64)
    word, bit = np.divmod(place[inner.target], 64)
    np.bitwise_or.at(successors, (inner.source, word), 1 << bit)

    budget = max(max_states, size)
    keys = np.empty((budget + 1, 1 + successors.shape[1]), np.int64)
    tails = np.empty((budget * _STEPS_PER_STATE + len(graph.source), 3), np.int64)
    slots = np.zeros(1 << (2 * budget).bit_length(), np.int32)
    work = _WORK_PER_STATE * budget
    states, steps = _explore(
        first_edge, graph.target, component, successors, keys, slots, tails, work
    )
    if states < 0:
        return None
    reachable = np.bitwise_count(keys[:states, 1:].view(np.uint64)).sum(axis=1)
    order = np.lexsort((reachable, -component[keys[:states, 0]]))
    return _circuit(graph, order, tails[:steps])


def _circuit(graph: Graph, order: Ints, moves: Ints) -> Circuit:
    """Number the states downstream first, and add those that make a path take its first edge."""
    size, inner = graph.size, len(order)
    number = np.empty(inner, np.int64)
    number[order] = END + 1 + np.arange(inner)
    state, edge, tail = moves.T
    inhibits = graph.inhibits[edge]
    steps = np.column_stack(
        [number[state], 2 * graph.target[edge] + inhibits, 2 * number[tail] + inhibits]
    )

    # State v is where a path from node v begins. Its copy, `opening`, may not end at once.
    nodes = np.arange(size)
    opening = END + 1 + inner + nodes
    root = int(opening[-1]) + 1
    start = root + 1 + nodes
    first = state < size
    steps = np.concatenate(
        [
            steps[np.argsort(steps[:, 0], kind="stable")],
            np.column_stack([opening[state[first]], steps[first, 1:]]),
            np.column_stack([np.full(size, root), 2 * nodes, 2 * opening]),
            np.column_stack([start, 2 * nodes, 2 * opening]),
        ]
    )
    rest = np.repeat([NOTHING, END, NOTHING], [2, inner, 2 * size + 1])
    first_step = np.searchsorted(steps[:, 0], np.arange(len(rest) + 1))
    return Circuit(rest, first_step, steps[:, 1], steps[:, 2], root, start)


@kernel
def _explore(
    first_edge: Ints,
    target: Ints,
    component: Ints,
    successors: Ints,
    keys: Ints,
    slots: Ints,
    moves: Ints,
    work: int,
) -> tuple[int, int]:
    """Fill `keys` with the states (node, bit set) and `moves` with (state, edge, next state).

    Returns how many there are of each, or -1 if they or the `work` run out.
    """
    size, words = successors.shape
    everything, pending = np.full(1 + words, -1), np.empty(words, np.int64)
    for node in range(size):
        work -= _reach(node, everything, component, successors, keys[node], pending)
        _intern(keys, node, slots)
        if work < 0:
            return -1, -1

    states, steps, state = size, 0, 0
    while state < states:
        node = keys[state, 0]
        for edge in range(first_edge[node], first_edge[node + 1]):
            following = tail = target[edge]
            if component[following] == component[node]:
                place = following - component[node]
                if not keys[state, 1 + place // 64] >> (place % 64) & 1:
                    continue
                work -= _reach(following, keys[state], component, successors, keys[states], pending)
                tail = _intern(keys, states, slots)
                states += tail == states
            if states == len(keys) or steps == len(moves) or work < 0:
                return -1, -1
            moves[steps, 0], moves[steps, 1], moves[steps, 2] = state, edge, tail
            steps += 1
        state += 1
    return states, steps


@kernel(_nrt=False)
def _reach(node: Any, free: Ints, component: Ints, successors: Ints, key: Ints, todo: Ints) -> int:
    """Set `key` to `node` and the `free` nodes that it reaches. Returns the work done."""
    words, place = len(todo), node - component[node]
    key[0] = node
    for word in range(words):
        key[1 + word] = todo[word] = (word == place // 64) << (place % 64)
    work = word = 0
    while word < words:
        if not todo[word]:
            word += 1
            continue
        current = component[node] + 64 * word + trailing_zeros(todo[word])
        todo[word] &= todo[word] - 1
        for other in range(words):
            new = successors[current, other] & free[1 + other] & ~key[1 + other]
            key[1 + other] |= new
            todo[other] |= new
        work, word = work + words, 0
    key[1 + place // 64] ^= 1 << (place % 64)
    return work


@kernel(_nrt=False)
def _intern(keys: Ints, new: int, slots: Ints) -> int:
    """Return the first row of `keys` that equals row `new`, by way of the hash table `slots`."""
    digest = 0
    for word in keys[new]:
        digest = (digest ^ word) * 0x2545F4914F6CDD1D
        digest ^= digest >> 32
    slot = digest & (len(slots) - 1)
    while slots[slot]:
        known, same = slots[slot] - 1, True
        for column in range(keys.shape[1]):
            same &= keys[known, column] == keys[new, column]
        if same:
            return known  # type: ignore[no-any-return]
        slot = (slot + 1) & (len(slots) - 1)
    slots[slot] = new + 1
    return new
