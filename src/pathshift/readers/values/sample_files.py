"""One file of values per sample, as HTSeq, STAR, featureCounts, salmon and others write them."""

from pathlib import Path

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger
from pathshift.io.tables import is_number, read_table, to_numbers
from pathshift.readers.values.matrix import drop_non_features
from pathshift.readers.values.measurements import Measurements
from pathshift.readers.values.scale import looks_logged

COUNT_COLUMNS = ("numreads", "est_counts", "expected_count", "unstranded", "counts", "count")


def read_sample_files(sheet: pd.DataFrame, source: str) -> Measurements:
    """Join the files in a sheet's `file` column by id, summing the files of one sample."""
    qc = Ledger()
    paths = [Path(file) for file in sheet["file"]]
    files = [_read_file(path, qc if path == paths[0] else Ledger()) for path in paths]
    first = files[0]
    for path, file in zip(paths, files, strict=True):
        if file.index.equals(first.index):
            continue
        if 2 * len(file.index.intersection(first.index)) < max(len(file), len(first)):
            raise InputError(
                path,
                f"lacks most of the ids that it or {paths[0]} has",
                "Check that both are whole, and counted against one annotation",
            )
    values = pd.concat(files, axis=1, keys=sheet["sample"]).droplevel(1)
    if values.columns.has_duplicates:
        if looks_logged(values.to_numpy()):
            raise InputError(
                source,
                "gives a sample several files of log values, which cannot be summed",
                "List each as a sample, and average them with replicate_of",
            )
        values = values.T.groupby(level=0, sort=False).sum(min_count=1).T
    are_counts = all(str(file.name).lower() in COUNT_COLUMNS for file in files)
    return Measurements(source, values, scale="counts" if are_counts else None, qc=qc)


def _read_file(path: Path, qc: Ledger) -> "pd.Series[float]":
    """Return a file's values, indexed by id and by which occurrence of that id a row is."""
    table = read_table(path, expected=COUNT_COLUMNS)
    has_header = not is_number(table.columns[1:].to_series()).all()
    if not has_header:
        table = read_table(path, header=False)
    cells = table.iloc[:, [_value_column(table, path)]].set_axis(pd.Index(table.iloc[:, 0]), axis=0)
    values = to_numbers(drop_non_features(cells, qc), path).iloc[:, 0]
    ids = values.index.rename(None)
    return values.set_axis(pd.MultiIndex.from_arrays([ids, values.groupby(ids).cumcount()]))


def _value_column(table: pd.DataFrame, path: Path) -> int:
    names = [name.lower() for name in table.columns]
    if len(names) < 2 or table.empty:
        raise InputError(path, "has no ids and values", "Give a column of each")
    if known := [name for name in COUNT_COLUMNS if name in names[1:]]:
        return names.index(known[0])
    if table.iloc[0, 0] == "N_unmapped":  # STAR: unstranded counts suit every library.
        return 1
    numeric = [
        position
        for position, name in enumerate(names[1:], 1)
        if name not in {"chr", "start", "end", "length"}
        and is_number(table.iloc[:200, position]).mean() > 0.5
    ]
    if len(numeric) != 1:
        raise InputError(
            path,
            f"has {len(numeric)} columns of numbers among {examples(table.columns)}",
            "Name the one to use 'count'",
        )
    return numeric[0]
