"""One file of values per sample, as HTSeq, STAR, featureCounts, salmon and others write them."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from pathshift.base.errors import InputError
from pathshift.readers.values.matrix import read_sample_file
from pathshift.readers.values.measurements import Measurements
from pathshift.readers.values.scale import looks_logged


def read_sample_files(sheet: pd.DataFrame, source: str, gene_column: str | None) -> Measurements:
    """Join the files in a sheet's `file` column by id, summing the files of one sample."""
    paths = [Path(file) for file in sheet["file"]]
    first = read_sample_file(paths[0], gene_column)
    files = [_by_occurrence(first)]
    for path in paths[1:]:
        table = read_sample_file(path, gene_column)
        if (table.layout, table.scale) != (first.layout, first.scale):
            cause = f"is another kind of table than {paths[0]}"
            raise InputError(path, cause, "Give the same program's file for every sample")
        files.append(file := _by_occurrence(table))
        if file.index.equals(files[0].index):
            continue
        if 2 * len(file.index.intersection(files[0].index)) < max(len(file), len(files[0])):
            raise InputError(
                path,
                f"lacks most of the ids that it or {paths[0]} has",
                "Check that both are whole, and counted against one annotation",
            )
    values = pd.concat(files, axis=1, keys=sheet["sample"]).droplevel(1)
    if values.columns.has_duplicates:
        if first.scale != "counts" and looks_logged(values.to_numpy()):
            raise InputError(
                source,
                "gives a sample several files of log values, which cannot be summed",
                "List each as a sample, and average them with replicate_of",
            )
        values = values.T.groupby(level=0, sort=False).sum(min_count=1).T
    layout = f"{first.layout.removesuffix('table').strip()} file for each sample".strip()
    return replace(first, source=source, values=values, layout=layout)


def _by_occurrence(table: Measurements) -> pd.Series[float]:
    """Return a file's values, indexed by id and by which occurrence of that id a row is."""
    values = table.values.iloc[:, 0]
    ids = values.index
    return values.set_axis(pd.MultiIndex.from_arrays([ids, values.groupby(ids).cumcount()]))
