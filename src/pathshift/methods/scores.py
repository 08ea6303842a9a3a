"""A score for every pathway in every sample. Nothing here looks at the sample sheet."""

import numpy as np
import pandas as pd

from pathshift.base.arrays import Floats
from pathshift.model.collection import Collection
from pathshift.model.libraries import Libraries
from pathshift.model.study import Study
from pathshift.stats.components import decompose

MIN_SEEN = 0.5
"""A gene counts if it has a value in this share of the samples."""
MIN_EXPRESSED = 0.25
"""Of counts, it must also have enough reads in this share, or its noise would lead."""
_LEAST_WEIGHT = 0.25


def sample_scores(study: Study, collection: Collection) -> pd.DataFrame:
    """Return `pathway name` and a column for each sample, for the pathways with a usable gene.

    The score is the sample's place on the first principal component of the members, signed to rise
    with their mean. A weighted set brings its own loadings.
    """
    samples, values = list(study.expression.columns), study.expression.to_numpy()
    kept = (~np.isnan(values)).mean(axis=1) >= MIN_SEEN
    if libraries := Libraries.of(study.expression, samples):
        enough = max(2, int(MIN_EXPRESSED * len(samples)))
        kept &= libraries.are_enough(libraries.counts(values), enough)
    values = values[kept]
    values = values - np.nanmean(values, axis=1, keepdims=True)
    members = collection.members.on(study.expression.index[kept].tolist())
    names, scores = [], []
    for number, pathway in enumerate(collection.pathways):
        own = slice(*members.indptr[number : number + 2])
        if members.data[own].any():
            weights = members.data[own] if pathway.weights else None
            scores.append(_score(values[members.indices[own]], weights))
            names.append((pathway.id, pathway.name))
    about = pd.DataFrame(names, columns=["pathway", "name"])
    return pd.concat([about, pd.DataFrame(scores, columns=samples)], axis=1)


def _score(rows: Floats, weights: Floats | None) -> Floats:
    """Fit each sample's place along the loadings to the centred values that it has."""
    is_seen, filled = ~np.isnan(rows), np.nan_to_num(rows)
    if weights is None:
        loadings = decompose(filled, most=1).loadings.sum(axis=1)
        loadings = -loadings if loadings.sum() < 0 else loadings
    else:
        loadings = weights / np.linalg.norm(weights)
    scores = loadings @ filled / np.maximum(np.square(loadings) @ is_seen, _LEAST_WEIGHT)
    return np.where(is_seen.any(axis=0), scores, np.nan)
