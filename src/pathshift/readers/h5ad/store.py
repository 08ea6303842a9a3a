"""The parts of an AnnData, whose matrices stay on disk and are read a block at a time."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import scipy

from pathshift.base.errors import InputError
from pathshift.io.files import head

BLOCK = 40_000_000
"""How many of a sparse matrix's cells times genes are read at once; of a dense one, a quarter."""

_MALFORMED = AttributeError, IndexError, KeyError, TypeError, ValueError


class Matrix(NamedTuple):
    """Cells by genes, as anything that can be sliced, and the table of those genes."""

    values: Any
    var: pd.DataFrame

    @classmethod
    def of(cls, values: Any, var: pd.DataFrame) -> Matrix:
        """Take an array, an HDF5 data set or group, or a backed AnnData's sparse matrix."""
        if hasattr(values, "create_group"):
            from anndata.io import sparse_dataset

            values = sparse_dataset(values)
        return cls(values, var)

    def blocks(self, size: int = BLOCK) -> Iterator[tuple[slice, slice, scipy.sparse.csr_array]]:
        """Yield the rows, the columns and the values of each block, in the order of storage."""
        layout = getattr(self.values, "format", None)
        axis, shape = int(layout == "csc"), self.values.shape
        step = max(1, size // (1 if layout else 4) // max(1, shape[1 - axis]))
        for start in range(0, shape[axis], step):
            part, whole = slice(start, min(start + step, shape[axis])), slice(None)
            rows, columns = (whole, part) if axis else (part, whole)
            block = self.values[rows, columns]
            if layout:
                block.check_format()
            yield rows, columns, scipy.sparse.csr_array(block.astype(float))


class Annotated(NamedTuple):
    """The table of cells or samples, and `X`, `raw` and each layer by name."""

    obs: pd.DataFrame
    matrices: dict[str, Matrix]

    @classmethod
    def of(cls, data: Any) -> Annotated:
        """Take the parts of an AnnData object."""
        matrices = {"X": Matrix.of(data.X, data.var)} if data.X is not None else {}
        matrices |= {name: Matrix.of(data.layers[name], data.var) for name in data.layers if name}
        if data.raw is not None:
            matrices["raw"] = Matrix.of(data.raw.X, data.raw.var)
        return cls(data.obs, matrices)


def _table(element: Any) -> pd.DataFrame:
    from anndata.io import read_elem

    try:
        return pd.DataFrame(read_elem(element))
    except Exception as error:  # anndata's own errors have no public class.
        raise ValueError(error) from error


def is_h5ad(path: Path) -> bool:
    """Whether a file is HDF5."""
    return head(path, 4) == b"\x89HDF"


@contextmanager
def open_h5ad(path: Path) -> Iterator[Annotated]:
    """Open a file. anndata's own backed mode would load every layer."""
    import anndata
    import h5py

    try:
        with h5py.File(path) as file, warnings.catch_warnings(action="ignore"):
            if "obs" not in file or "var" not in file:
                raise InputError(path, "is HDF5, but not AnnData", "Save it with write_h5ad")
            if isinstance(file["obs"], h5py.Dataset):  # The layout of before 2020 is read whole.
                yield Annotated.of(anndata.read_h5ad(path))
                return
            obs, var = (_table(file[name]) for name in ("obs", "var"))
            stored = {"X": file.get("X"), **file.get("layers", {})}
            matrices = {
                name: Matrix.of(held, var) for name, held in stored.items() if held is not None
            }
            if "raw/X" in file:
                matrices["raw"] = Matrix.of(file["raw/X"], _table(file["raw/var"]))
            yield Annotated(obs, matrices)
    except (OSError, *_MALFORMED) as error:
        cause = f"cannot be read as AnnData ({str(error)[:100]})"
        raise InputError(path, cause, "Check that the file is whole and not compressed") from error
