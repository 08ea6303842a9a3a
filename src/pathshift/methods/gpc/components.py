"""Kernels that find first principal components by the thousand, for pathways' alignments."""

import numpy as np

from pathshift.base.arrays import Floats, Ints
from pathshift.base.compiled import kernel
from pathshift.methods.gpc.model import Spans

RESIDUAL = 1e-4
"""An eigenvector is found once its residual is this small, relative to the eigenvalue."""
MAX_STEPS = 200
ALIGNMENT_TIE = 1e-6
"""Alignments this close are tied."""
_LANES = 8


@kernel(fastmath=True)
def _dot(a: Floats, b: Floats) -> np.float32:
    total = np.float32(0)
    for i in range(len(a)):
        total += a[i] * b[i]
    return total


@kernel(fastmath=True)
def _scatter(points: Floats, vector: Floats, out: Floats) -> None:
    """Set `out` to `points.T @ points @ vector`."""
    for j in range(len(out)):
        out[j] = 0
    for i in range(len(points)):
        along = np.float32(0)
        for j in range(len(out)):
            along += points[i, j] * vector[j]
        for j in range(len(out)):
            out[j] += along * points[i, j]


@kernel(fastmath=True)
def _first_component(points: Floats, x: Floats) -> None:
    """Turn the unit vector `x` into the top eigenvector of `points.T @ points`.

    Conjugate gradients on the sphere: each step moves to the best vector in the plane of `x` and
    the search direction. From a good guess that takes a few products, far less than an SVD.
    """
    work = np.zeros((4, len(x)), np.float32)
    image, gradient, direction, turned = work[0], work[1], work[2], work[3]
    _scatter(points, x, image)
    value, previous = np.float64(_dot(x, image)), np.float32(1)
    for _ in range(MAX_STEPS):
        squares = overlap = np.float32(0)
        for j in range(len(x)):
            slope = image[j] - np.float32(value) * x[j]
            squares += slope * slope
            overlap += slope * gradient[j]
            gradient[j] = slope
        if squares <= (RESIDUAL * value) ** 2:
            break
        momentum = (squares - overlap) / previous if squares > overlap else np.float32(0)
        previous = squares
        for j in range(len(x)):
            direction[j] = gradient[j] + momentum * direction[j]
        _scatter(points, direction, turned)
        length = np.sqrt(np.float64(_dot(direction, direction)))
        cross, other = _dot(gradient, direction) / length, _dot(direction, turned) / length**2
        value = (value + other) / 2 + np.sqrt(((value - other) / 2) ** 2 + cross**2)
        norm = np.sqrt((value - other) ** 2 + cross**2)
        keep, step = np.float32((value - other) / norm), np.float32(cross / norm / length)
        back = np.float32(cross / norm * length)
        for j in range(len(x)):
            x[j], direction[j] = (
                keep * x[j] + step * direction[j],
                keep * direction[j] - back * x[j],
            )
            image[j] = keep * image[j] + step * turned[j]


@kernel(fastmath=True)
def _group_component(samples: Floats, group: Ints, guess: Floats) -> Floats:
    """Return the loadings of one group's own first component."""
    points = np.empty((len(group), len(guess)), np.float32)
    mean, loadings = np.zeros(len(guess), np.float32), np.empty(len(guess), np.float32)
    for i in range(len(group)):
        for j in range(len(guess)):
            mean[j] += samples[group[i], j]
    for j in range(len(guess)):
        mean[j] /= np.float32(len(group))
        loadings[j] = guess[j]
    for i in range(len(group)):
        for j in range(len(guess)):
            points[i, j] = samples[group[i], j] - mean[j]
    _first_component(points, loadings)
    return loadings


@kernel
def alignments(spans: Spans, cases: Ints, controls: Ints) -> Floats:
    """Return the cosine between the groups' first components, as pathways by permutations."""
    cosines = np.empty((len(spans.bounds) - 1, len(cases)))
    for p in range(len(cosines)):
        members = spans.members[spans.bounds[p] : spans.bounds[p + 1]]
        # Variables that are all zero change no component, and fill up the last vector register.
        guess = np.zeros((len(members) + _LANES - 1) // _LANES * _LANES, np.float32)
        samples = np.zeros((spans.rows.shape[1], len(guess)), np.float32)
        for j in range(len(members)):
            guess[j] = spans.guesses[spans.bounds[p] + j]
            for i in range(len(samples)):
                samples[i, j] = spans.rows[members[j], i]
        for k in range(len(cases)):
            a = _group_component(samples, cases[k], guess)
            b = _group_component(samples, controls[k], guess)
            cosines[p, k] = abs(_dot(a, b)) / np.sqrt(np.float64(_dot(a, a)) * _dot(b, b))
    return cosines
