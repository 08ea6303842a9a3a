"""The kernels that maximise over a circuit's paths, for many columns of node values at once."""

import numpy as np

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.base.compiled import kernel
from pathshift.methods.deap.circuit import END, NOTHING, Circuits

LANES = 64
"""How many columns a sweep should take: few enough to stay in the processor's cache."""

TIE = 1e-9
"""Scores that differ by less than this share of the largest node value are equal."""


def batches(rotations: Floats) -> list[Floats]:
    """Split rotations into batches of the size that sweeps best."""
    return np.split(rotations, range(LANES, len(rotations), LANES))


def scores(circuits: Circuits, values: Floats, parts: Ints | None = None) -> Floats:
    """Return each pathway's DEAP score for each column of `values`, which is nodes by columns.

    Given some `parts`, the other pathways score 0.
    """
    parts = np.arange(len(circuits.root)) if parts is None else parts
    best = np.zeros((circuits.pathway.max(initial=-1) + 1, values.shape[1]))
    _score(
        circuits, parts, np.ascontiguousarray(values), *_scratch(circuits, values.shape[1]), best
    )
    return best


def best_paths(circuits: Circuits, values: Floats, name_order: Ints) -> tuple[Floats, Ints]:
    """Find each part's path of highest signed score, for each column of `values`.

    Ties go to the shortest path, then to the first in `name_order`, which ranks the nodes.

    Returns:
        The parts' scores; and for each of a part's nodes, its place on the path from 1, negative
        where its value is subtracted, or 0 if it is not on the path.
    """
    lanes = values.shape[1]
    best = np.zeros((len(circuits.root), lanes))
    places = np.zeros((len(circuits.node), lanes), np.int32)
    scratch = _scratch(circuits, lanes)
    _trace(circuits, np.ascontiguousarray(values), name_order, *scratch, best, places)
    return best, places


def best_nodes(circuits: Circuits, values: Floats) -> tuple[Floats, Flags]:
    """Return each part's score, and which of its nodes a shortest best path holds, by column.

    This is much quicker than `best_paths`, since it need not put the nodes in order.
    """
    lanes = values.shape[1]
    best, is_held = (
        np.zeros((len(circuits.root), lanes)),
        np.zeros((len(circuits.node), lanes), bool),
    )
    penalty = max(TIE * np.abs(values).max(initial=0), 1e-300)
    scratch = _scratch(circuits, lanes)
    _retrace(circuits, np.ascontiguousarray(values), penalty, *scratch, best, is_held)
    return best, is_held


def _scratch(circuits: Circuits, lanes: int) -> tuple[Floats, Floats]:
    """Make room for the rows of the largest part's nodes and states."""
    nodes = _aligned(2 * int(np.diff(circuits.first_node).max(initial=0)), lanes)
    states = _aligned(2 * int(np.diff(circuits.first_state).max(initial=END + 1)), lanes)
    states[2 * NOTHING : 2 * NOTHING + 2] = -np.inf
    states[2 * END : 2 * END + 2] = 0
    return nodes, states


def _aligned(rows: int, lanes: int) -> Floats:
    """Allocate on a cache line's edge, so that no vector load straddles two."""
    room = np.empty(rows * lanes + 8)
    return room[-room.ctypes.data % 64 // 8 :][: rows * lanes].reshape(rows, lanes)


@kernel(_nrt=False)
def _score(
    c: Circuits, parts: Ints, values: Floats, nodes: Floats, states: Floats, best: Floats
) -> None:
    for part in parts:
        _load(c, part, values, 0.0, nodes)
        _sweep(c, part, c.root[part] + 1, nodes, states)
        pathway, root = c.pathway[part], 2 * c.root[part]
        for lane in range(values.shape[1]):
            either_sign = max(states[root, lane], states[root + 1, lane])
            best[pathway, lane] = max(best[pathway, lane], either_sign)


@kernel(_nrt=False)
def _load(c: Circuits, part: int, values: Floats, penalty: float, nodes: Floats) -> None:
    """Copy a part's node values and their negatives, each less a `penalty` for taking the node."""
    first = c.first_node[part]
    for local in range(c.first_node[part + 1] - first):
        value, up, down = values[c.node[first + local]], nodes[2 * local], nodes[2 * local + 1]
        for lane in range(len(value)):
            up[lane], down[lane] = value[lane] - penalty, -value[lane] - penalty


@kernel(_nrt=False, fastmath={"nnan", "nsz"})
def _sweep(c: Circuits, part: int, stop: int, nodes: Floats, states: Floats) -> None:
    """Give each of a part's states before `stop` the highest sum of its family."""
    first = c.first_state[part]
    for state in range(END + 1, stop):
        begin, end = c.first_step[first + state], c.first_step[first + state + 1]
        row, rest = 2 * state, 2 * c.rest[first + state]
        if begin == end:
            for lane in range(states.shape[1]):
                states[row, lane], states[row + 1, lane] = (
                    states[rest, lane],
                    states[rest + 1, lane],
                )
        else:
            _take(c.node_row[begin], c.tail_row[begin], rest, row, nodes, states)
        for step in range(begin + 1, end):
            _take(c.node_row[step], c.tail_row[step], row, row, nodes, states)


@kernel(inline="always")
def _take(node: int, tail: int, other: int, row: int, nodes: Floats, states: Floats) -> None:
    """Set a state's two rows to the better of a step and the rows of an `other` state."""
    for odd in range(2):
        # Unsigned rows spare the check for a negative index, and max() would not be SIMD.
        n, t = np.uint64(node ^ odd), np.uint64(tail ^ odd)
        known, best = np.uint64(other + odd), np.uint64(row + odd)
        for lane in range(states.shape[1]):
            total = nodes[n, lane] + states[t, lane]
            states[best, lane] = total if total > states[known, lane] else states[known, lane]


@kernel(_nrt=False)
def _retrace(
    c: Circuits,
    values: Floats,
    penalty: float,
    nodes: Floats,
    states: Floats,
    best: Floats,
    is_held: Flags,
) -> None:
    """Sweep once, and follow the steps that gave each state its sum, from the root down."""
    for part in range(len(c.root)):
        _load(c, part, values, penalty, nodes)
        _sweep(c, part, c.root[part] + 1, nodes, states)
        first, root = c.first_state[part], 2 * c.root[part]
        for lane in range(values.shape[1]):
            row = root + (states[root + 1, lane] > states[root, lane])
            best[part, lane] = states[row, lane]
            while row // 2 > END:
                state, odd = first + row // 2, row % 2
                onward, taken = 2 * c.rest[state] + odd, -1
                most = states[onward, lane]
                for step in range(c.first_step[state], c.first_step[state + 1]):
                    node, tail = c.node_row[step] ^ odd, c.tail_row[step] ^ odd
                    if nodes[node, lane] + states[tail, lane] > most:
                        most, onward, taken = nodes[node, lane] + states[tail, lane], tail, node
                if taken >= 0:
                    is_held[c.first_node[part] + taken // 2, lane] = True
                row = onward


@kernel
def _trace(
    c: Circuits,
    values: Floats,
    name_order: Ints,
    nodes: Floats,
    states: Floats,
    best: Floats,
    places: Ints,
) -> None:
    """Build the paths node by node, each time taking the way on that promises most.

    A tiny penalty on every node favours short paths, and a taken node is worth -inf from then on.
    """
    lanes = values.shape[1]
    for part in range(len(c.root)):
        first, size = c.first_node[part], c.first_node[part + 1] - c.first_node[part]
        penalty = 1e-300
        for node in c.node[first : first + size]:
            for lane in range(lanes):
                penalty = max(penalty, TIE * abs(values[node, lane]))
        _load(c, part, values, penalty, nodes)
        last, place, walking = np.zeros(lanes, np.int64), 0, lanes
        while walking:
            place += 1
            if place == 1 or c.cyclic[part]:
                _sweep(c, part, c.first_state[part + 1] - c.first_state[part], nodes, states)
            for lane in range(lanes):
                if last[lane] < 0:
                    continue
                here, odd = first + last[lane] // 2, last[lane] % 2
                begin, end = (
                    (0, size) if place == 1 else (c.first_edge[here], c.first_edge[here + 1])
                )
                chosen, most, chosen_name = -1, -np.inf if place <= 2 else 0.0, -1
                for option in range(begin, end):
                    row = 2 * option if place == 1 else c.target_row[option] ^ odd
                    promise = states[2 * c.start[first + row // 2] + row % 2, lane]
                    if place > 1:
                        promise = max(promise, nodes[row, lane])
                    name = 2 * name_order[c.node[first + row // 2]] + (row ^ odd) % 2
                    if promise > most + penalty / 2 or (
                        promise > most - penalty / 2 and name < chosen_name
                    ):
                        chosen, most, chosen_name = row, promise, name
                last[lane] = chosen
                if chosen < 0:
                    walking -= 1
                    continue
                sign = 1 - 2 * (chosen % 2)
                places[first + chosen // 2, lane] = sign * place
                best[part, lane] += sign * values[c.node[first + chosen // 2], lane]
                nodes[chosen, lane] = nodes[chosen ^ 1, lane] = -np.inf
