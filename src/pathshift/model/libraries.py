"""The libraries behind a study of counts, which lead back from its log2 values to the counts."""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from pathshift.base.arrays import Flags, Floats

MIN_READS, MIN_TOTAL_READS = 10, 15
MIN_MEAN_SPECTRA = 2

DEEP = 5e6
"""With this many reads a sample, a gene that has too few to be tested is not expressed."""

_KEY = "libraries"
_WITNESSES = 20
_LARGE_GROUP = 10


class Libraries(NamedTuple):
    """For each sample: a value is log2(count * `gain` + `offset`).

    Attributes:
        total: All that was counted.
        size: The effective size, after normalisation.
        gain: What one count adds.
        offset: What stands for a count of zero.
        are_spectra: Whether spectra were counted, and not reads.
        uncounted: The genes that the table lists with too few counts for any contrast.
    """

    total: Floats
    size: Floats
    gain: Floats
    offset: Floats
    are_spectra: bool
    uncounted: Sequence[str] = ()

    def attach(self, values: pd.DataFrame) -> None:
        """Keep these in a table's `attrs`, which Parquet files hold too, with a few rows."""
        some = values.iloc[:: 1 + len(values) // _WITNESSES]
        record = {
            "samples": values.columns.tolist(),
            "libraries": np.column_stack(self[:4]).tolist(),
            "are_spectra": self.are_spectra,
            "uncounted": list(self.uncounted),
            "rows": dict(
                zip(some.index.get_level_values(0), some.to_numpy().tolist(), strict=True)
            ),
        }
        values.attrs[_KEY] = json.dumps(record)  # as text, since pandas copies it at every step

    @classmethod
    def of(cls, values: pd.DataFrame, samples: Sequence[str]) -> Libraries | None:
        """Return those that were attached to a table, unless its values have been changed since."""
        record = json.loads(values.attrs.get(_KEY, '{"samples": []}'))
        places = pd.Index(record["samples"]).get_indexer(pd.Index(samples))
        if (places < 0).any():
            return None
        ids = values.index.get_level_values(0)
        kept = np.flatnonzero(ids.isin(list(record["rows"])))
        then = np.array([record["rows"][id] for id in ids[kept]]).reshape(
            len(kept), len(record["samples"])
        )
        if not np.allclose(
            values.iloc[kept][list(samples)], then[:, places], atol=0.01, equal_nan=True
        ):
            return None
        total, size, gain, offset = np.array(record["libraries"])[places].T
        return cls(total, size, gain, offset, record["are_spectra"], record["uncounted"])

    def values(self, counts: Floats) -> Floats:
        """Return the log2 values of genes by samples."""
        return np.asarray(np.log2(counts * self.gain + self.offset))

    def counts(self, values: Floats) -> Floats:
        """Return the counts of genes by samples."""
        return np.maximum(((np.exp2(values) - self.offset) / self.gain).round(6), 0)

    def are_enough(self, counts: Floats, replicates: int) -> Flags:
        """Flag the genes that can be tested. For reads, this is edgeR's `filterByExpr`."""
        totals = np.nansum(counts, axis=1)
        if self.are_spectra:
            return np.asarray(totals >= MIN_MEAN_SPECTRA * counts.shape[1])
        is_expressed = counts >= MIN_READS * self.total / np.median(self.total)
        return np.asarray(
            (is_expressed.sum(axis=1) >= needed(replicates)) & (totals >= MIN_TOTAL_READS)
        )


def needed(replicates: int) -> int:
    """Return in how many samples a gene must be seen: a whole group, or most of a large one."""
    return int(np.ceil(min(replicates, _LARGE_GROUP + 0.7 * (replicates - _LARGE_GROUP)) - 1e-9))
