"""Which of an AnnData's matrices to read, and whether its rows are single cells."""

import re

import numpy as np
import pandas as pd
import scipy

from pathshift.base.arrays import Floats
from pathshift.base.errors import InputError, examples
from pathshift.config import StudySettings
from pathshift.readers.h5ad.store import Annotated, Matrix
from pathshift.readers.values.scale import LARGEST_LOG

_COUNTS = re.compile(r"(?i)(raw|umi|rna)?.?(counts?|umis?|raw)(.?(rna|raw))?")
_BARCODE = r"[ACGT]{12}"
_CELL_COLUMNS = (
    r"(?i).*(cell.?(type|id|ontology)|barcode|leiden|louvain|seurat|doublet|ncount_rna).*"
)
_GLIMPSE = 2_000_000
_MANY, _MOSTLY_ZERO, _SHALLOW = 200, 0.75, 30_000


def glimpse(matrix: Matrix) -> scipy.sparse.csr_array:
    """Return the first block that holds anything."""
    blocks = (block for *_, block in matrix.blocks(_GLIMPSE) if block.nnz)
    return next(blocks, scipy.sparse.csr_array((1, 1)))


def are_counts(values: Floats, study: StudySettings) -> bool:
    """Whether values are whole and not negative. Declared counts may be fractions, but no logs."""
    if not values.size or not values.min() >= 0:
        return False
    is_declared = study.scale == "counts" and values.max() > LARGEST_LOG
    return bool(is_declared or (values == np.rint(values)).all())


def choose_matrix(data: Annotated, study: StudySettings, source: str) -> str:
    """Return the declared matrix, or the raw counts of the most genes. Bulk values need be none."""
    names = list(data.matrices)
    if not names:
        raise InputError(source, "has no matrix of values", "Save it with its X")
    if study.layer and study.layer not in names:
        cause = f"has no matrix '{study.layer}'"
        raise InputError(source, cause, f"Set layer to one of {examples(names, 12)}")
    if not study.pseudobulk and (study.layer or study.scale in ("log2", "linear")):
        return study.layer or names[0]
    offered = [study.layer] if study.layer else names
    counted = [name for name in offered if are_counts(glimpse(data.matrices[name]).data, study)]
    usual = [name for name in counted if name == "X" or _COUNTS.fullmatch(name)]
    unclear = [name for name in usual or counted if not _is_source_of_x(data, name, study)]
    if unclear or (not usual and counted and not study.layer):
        cause = (
            f"could have its values in any of {examples(dict.fromkeys([*offered[:1], *counted]))}"
        )
        raise InputError(source, cause, "Set layer to the right one")
    if not counted and study.pseudobulk:
        raise no_counts(source, offered)
    return max(
        usual or counted or names[:1],
        key=lambda name: (len(data.matrices[name].var), name not in ("X", "raw")),
    )


def _is_source_of_x(data: Annotated, name: str, study: StudySettings) -> bool:
    """Whether X could be made from a bulk study's layer, which may count something else."""
    own, x = data.matrices[name], data.matrices.get("X")
    if study.pseudobulk or x is None or own.values.shape != x.values.shape or own is x:
        return True
    first = (scipy.sparse.csr_array(each.values[:1, :]).toarray()[0] for each in (own, x))
    return bool(pd.Series(next(first)).rank().corr(pd.Series(next(first)).rank()) > 0.8)


def no_counts(source: str, names: list[str]) -> InputError:
    """Return the refusal to sum values that are no counts."""
    return InputError(
        source,
        f"has no raw counts in {examples(names)}, and normalised or scaled values cannot be summed",
        "Save the counts as a layer; for estimated counts, set layer and scale: counts",
    )


def are_cells(table: pd.DataFrame) -> bool:
    """Whether a table's columns are named by barcodes, or are many and miss its commonest genes."""
    if len(table) < 10 * _MANY or 4 * table.shape[1] < _MANY:
        return False
    zeros = np.sort((table.to_numpy() == 0).mean(axis=1))[: min(len(table) // 4, 5000)]
    return bool(zeros.mean() > 0.2 or table.columns.str.contains(_BARCODE).mean() > 0.5)


def look_like_cells(obs: pd.DataFrame, matrix: Matrix) -> bool:
    """Whether rows are named by barcodes, or are many and nearly empty or annotated as cells."""
    if obs.index[:100].astype("str").str.contains(_BARCODE).mean() > 0.5:
        return True
    some = glimpse(matrix)
    is_empty = 1 - some.count_nonzero() / np.prod(some.shape) > _MOSTLY_ZERO
    is_counted = (some.data == np.rint(some.data)).all()
    is_shallow = is_counted and some.mean() * len(matrix.var) < _SHALLOW
    if len(obs) < _MANY:
        return bool(4 * len(obs) >= _MANY and is_empty and (is_shallow or not is_counted))
    is_annotated = obs.columns.astype("str").str.fullmatch(_CELL_COLUMNS).any()
    return bool(is_empty or is_shallow or (is_annotated and len(obs) >= 5 * _MANY))
