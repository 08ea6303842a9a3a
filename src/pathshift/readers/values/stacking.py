"""Tables that stack several samples or comparisons, whose genes must not be merged."""

from collections.abc import Iterable

import pandas as pd

from pathshift.io.tables import is_number

_MOST_LEVELS = 1000
_MANY_REPEATS = 10


def stacking_column(
    cells: pd.DataFrame, ids: pd.Series[str], positions: Iterable[int]
) -> int | None:
    """Return the one of these columns across whose values the ids come round again, if any."""
    repeats = (ids.duplicated(keep=False) & (ids != "")).to_numpy()
    n_ids, n_repeated = ids.nunique(), ids[repeats].nunique()
    if n_ids < 2 or n_repeated < min(_MANY_REPEATS, n_ids / 2):
        return None
    found = {}
    for position in positions:
        column = cells.iloc[:, position]
        levels = column.nunique()
        if not 1 < levels <= min(_MOST_LEVELS, (len(ids) - 1) / 2):
            continue
        spans = column[repeats].groupby(ids[repeats].to_numpy()).nunique()
        # Measurements differ between repeats too, but come neither in runs nor once for each id.
        is_in_runs = (column != column.shift()).sum() == levels
        is_crossed = levels <= 2 * len(ids) / n_ids and spans.sum() == repeats.sum()
        is_label = is_in_runs or is_crossed or (10 * levels < n_ids and not is_number(column).any())
        if is_label and (spans > 1).mean() > 0.9:
            found[position] = levels
    return min(found, key=found.__getitem__, default=None)
