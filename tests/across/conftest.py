import warnings

import anndata
import pytest

import pathshift


@pytest.fixture
def write_h5ad(tmp_path):
    """Save an AnnData."""

    def write(values, obs, var, raw=None, **more):
        with warnings.catch_warnings(action="ignore"):
            data = anndata.AnnData(values, obs, var, **more)
            if raw is not None:
                data.raw = anndata.AnnData(raw, var=var)
            data.write_h5ad(tmp_path / "cells.h5ad")
        return tmp_path / "cells.h5ad"

    return write


@pytest.fixture(scope="session")
def genes(data):
    return data / "pathways/idmaps/Homo_sapiens.gene_info.gz"


@pytest.fixture(scope="session")
def kegg(data, genes):
    return pathshift.read_pathways(data / "pathways/kegg-hsa", genes)


@pytest.fixture(scope="session")
def collectri(data, genes):
    return pathshift.read_regulons(data / "regulons/collectri_human.tsv.gz", genes)
