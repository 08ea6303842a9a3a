"""AnnData files that are unusual, or wrong."""

import h5py
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from pathshift import InputError, prepare_study

COUNTS = np.random.default_rng(0).poisson(np.geomspace(5, 500, 60), (60, 60)).astype(float)
CELLS = pd.DataFrame({"donor": np.repeat([*"abc"], 20)}, [f"c{n}" for n in range(60)])
GENES = pd.DataFrame(index=[f"g{n}" for n in range(60)])
NO_COLUMNS = CELLS[:6][[]]


def summed(path):
    return prepare_study(path, pseudobulk=["donor"]).expression


def test_attributes_of_fixed_length_do_not_transpose_a_matrix(write_h5ad):
    expected = summed(write_h5ad(COUNTS, CELLS, GENES))
    with h5py.File(path := write_h5ad(sparse.csc_matrix(COUNTS), CELLS, GENES), "a") as file:
        file["X"].attrs["encoding-type"] = np.bytes_("csc_matrix")
    pd.testing.assert_frame_equal(summed(path), expected)


def test_an_antibody_is_not_summed_with_the_rna_of_its_name(write_h5ad):
    expected = summed(write_h5ad(COUNTS[:, :59], CELLS, GENES[:59]))
    kinds = ["Gene Expression"] * 59 + ["Antibody Capture"]
    features = pd.DataFrame({"feature_types": kinds}, [*GENES.index[:59], "g0"])
    pd.testing.assert_frame_equal(summed(write_h5ad(COUNTS, CELLS, features)), expected)


@pytest.mark.parametrize("layer", ["n_peptides", "counts"])
def test_a_layer_that_counts_something_else_does_not_beat_x(write_h5ad, layer):
    logs = np.random.default_rng(1).normal(12, 1, (6, 60))
    path = write_h5ad(logs, NO_COLUMNS, GENES, layers={layer: COUNTS[:6]})
    with pytest.raises(InputError, match=f"X, {layer}. Set layer"):
        prepare_study(path)
    assert prepare_study(path, layer="X").expression.loc["g0"].tolist() == logs[:, 0].tolist()


def test_the_counts_behind_x_do(write_h5ad):
    path = write_h5ad(np.log1p(COUNTS[:6]), NO_COLUMNS, GENES, layers={"counts": COUNTS[:6]})
    assert prepare_study(path).summary["scale"] == "counts"


@pytest.mark.parametrize("part", ["X", "obs/_index", "var"])
def test_a_file_whose_parts_disagree_is_refused(write_h5ad, part):
    with h5py.File(path := write_h5ad(COUNTS, CELLS, GENES), "a") as file:
        if part == "var":
            file["var"].attrs["encoding-type"] = "unheard-of"
        else:
            del file[part]
            file[part] = COUNTS[:50] if part == "X" else COUNTS[:50, 0]
    with pytest.raises(InputError, match=r"cannot be read as AnnData|but X is \(50, 60\)"):
        summed(path)
