"""AnnData, from an `.h5ad` file or from memory: bulk samples, or single cells to sum."""

from pathshift.readers.h5ad.reading import read_anndata
from pathshift.readers.h5ad.store import Annotated, is_h5ad, open_h5ad

__all__ = ["Annotated", "is_h5ad", "open_h5ad", "read_anndata"]
