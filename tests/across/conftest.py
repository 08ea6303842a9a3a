import warnings

import anndata
import pandas as pd
import pytest

import pathshift


@pytest.fixture
def write_h5ad(tmp_path):
    """Save an AnnData. The anndata of Python 3.11 cannot write the strings of pandas 3."""

    def plain(table):
        table = table.set_axis(table.index.astype(object))
        for name in table.select_dtypes(exclude=["number", "bool"]):
            codes, labels = pd.factorize(table[name])
            table[name] = pd.Categorical.from_codes(codes, pd.Index(list(labels), dtype=object))
        return table

    def write(values, obs, var, raw=None, **more):
        with (
            warnings.catch_warnings(action="ignore"),
            pd.option_context("future.infer_string", False),
        ):
            data = anndata.AnnData(values, plain(obs), plain(var), **more)
            if raw is not None:
                data.raw = anndata.AnnData(raw, var=plain(var))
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
