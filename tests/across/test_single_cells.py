import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from studies import TWO_GROUPS

from pathshift import InputError, prepare_study, run_regulators, run_sets
from pathshift.config import StudySettings
from pathshift.readers.h5ad import store
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.identifiers.spelling import lookup_keys
from pathshift.readers.study.read import read_study

RANDOM = np.random.default_rng(0)
COUNTS = RANDOM.poisson(RANDOM.gamma(1, 2, 60), (400, 60)).astype(np.float32)
LOGS = np.log1p(COUNTS / COUNTS.sum(axis=1, keepdims=True) * 1e4)
OBS = pd.DataFrame(
    {
        "donor": RANDOM.choice(["a", "b", "c"], 400),
        "group": RANDOM.choice(["case", "control"], 400),
        "depth": COUNTS.sum(axis=1),
    },
    [f"cell{i}" for i in range(400)],
).assign(age=lambda obs: obs["donor"].map({"a": 30, "b": 41, "c": 52}))
VAR = pd.DataFrame(index=[f"g{i}" for i in range(60)])
KEYS = ["donor", "group"]


def read(path, **settings):
    return read_study(StudySettings(expression=path, **settings), GeneTable.empty())


def sums(obs=OBS):
    names = obs["donor"] + "_" + obs["group"]
    return pd.DataFrame(COUNTS, OBS.index, VAR.index, float).groupby(names).sum().T


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix, sparse.csc_matrix])
@pytest.mark.parametrize("place", ["X", "counts", "raw"])
def test_counts_are_found_and_summed_block_by_block(write_h5ad, monkeypatch, form, place):
    monkeypatch.setattr(store.Matrix.blocks, "__defaults__", (9000,))
    more = {"counts": {"layers": {"counts": form(COUNTS)}}, "raw": {"raw": form(COUNTS)}}
    path = write_h5ad(form(COUNTS if place == "X" else LOGS), OBS, VAR, **more.get(place, {}))
    raw = read(path, pseudobulk=KEYS)
    pd.testing.assert_frame_equal(raw.values, sums(), check_like=True)
    assert list(raw.samples) == ["sample", *KEYS, "age", "n_cells"]
    assert raw.samples.iloc[2, :4].tolist() == ["b_case", "b", "case", "41"]
    assert f"({place})" in raw.layout


def test_memory_and_a_backed_object_give_what_the_file_does(write_h5ad):
    path = write_h5ad(sparse.csr_matrix(COUNTS), OBS, VAR)
    expected = prepare_study(path, pseudobulk=KEYS).expression
    for data in anndata.read_h5ad(path), anndata.read_h5ad(path, backed="r"):
        pd.testing.assert_frame_equal(prepare_study(data, pseudobulk=KEYS).expression, expected)


def test_samples_of_few_cells_and_cells_without_a_label_are_left_out(write_h5ad, tmp_path):
    obs = OBS.copy()
    obs.iloc[:3, :2], obs.iloc[3:5, 0] = ["rare", "case"], None
    pd.DataFrame({"sample": [*sums(), "rare_case"]}).to_csv(tmp_path / "sheet.csv", index=False)
    for samples in None, tmp_path / "sheet.csv":
        raw = read(write_h5ad(COUNTS, obs, VAR), pseudobulk=KEYS, samples=samples)
        pd.testing.assert_frame_equal(raw.values, sums(obs).drop(columns="rare_case"))
        [warning] = [entry.detail for entry in raw.qc.entries if entry.action == "warning"]
        assert warning.endswith("under 10 cells (min_cells): rare_case")


def test_what_cannot_be_summed_or_is_no_replicate_is_refused(write_h5ad, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="look like single cells"):
        read(write_h5ad(COUNTS, OBS, VAR))
    with pytest.raises(InputError, match="has 0 samples of at least 10 cells"):
        read(write_h5ad(COUNTS, OBS.assign(cell=OBS.index), VAR), pseudobulk="cell")
    for scale in "auto", "counts":
        with pytest.raises(InputError, match="no raw counts in X"):
            read(write_h5ad(LOGS, OBS, VAR), pseudobulk=KEYS, scale=scale)
    path = write_h5ad(LOGS, OBS, VAR, layers={"spliced": COUNTS, "unspliced": 2 * COUNTS})
    with pytest.raises(InputError, match="any of X, spliced, unspliced"):
        read(path, pseudobulk=KEYS)
    assert read(path, pseudobulk=KEYS, layer="spliced").values.equals(sums())
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(InputError, match="cannot be read as AnnData"):
        read(path, pseudobulk=KEYS)
    monkeypatch.setattr("pathshift.readers.h5ad.counts._GLIMPSE", 1000)
    with pytest.raises(InputError, match="no raw counts"):
        read(write_h5ad(np.vstack([COUNTS[:-1], LOGS[-1:]]), OBS, VAR), pseudobulk=KEYS)


def test_bulk_samples_are_read_as_they_are(write_h5ad):
    values = RANDOM.normal(8, 1, (12, 60))
    raw = read(write_h5ad(values, OBS.iloc[:12], VAR))
    assert np.array_equal(raw.values.T, values)
    assert (raw.scale, raw.samples["group"].tolist()) == ("log2", OBS["group"].tolist()[:12])


def test_a_symbol_joined_to_an_ensembl_id_is_looked_up_by_both():
    assert lookup_keys("Ptprc_ENSG00000081237.2")[1:] == ("ENSG00000081237", "PTPRC")


@pytest.mark.parametrize("name", ["pbmc68k_reduced", "pbmc68k_reduced_old_format"])
def test_scanpys_scaled_files_are_read_and_refused(data, name):
    with pytest.raises(InputError, match="no raw counts in X, raw"):
        read(data / f"singlecell/h5ad/{name}.h5ad", pseudobulk="bulk_labels")


def test_kangs_b_cells_answer_interferon(data, write_h5ad, genes, collectri):
    folder = data / "singlecell/kang2018_bcells_cells"
    counts = pd.read_table(folder / "counts.tsv.gz", index_col=0).T
    obs = pd.read_table(folder / "cells.tsv", index_col=0).loc[counts.index]
    path = write_h5ad(sparse.csr_matrix(counts.to_numpy()), obs, pd.DataFrame(index=counts.columns))
    study = prepare_study(path, genes=genes, pseudobulk=[*KEYS, "cell_type"], block="donor")
    regulators = run_regulators(study, regulons=collectri, contrast=TWO_GROUPS).head(5)
    assert {"STAT1", "IRF9"} & set(regulators.query("activity == 'up'")["regulator"])
    found = run_sets(study, None, data / "pathways/gmt/ReactomePathways.gmt", TWO_GROUPS).pathways
    assert found.loc[0, "name"].startswith("Interferon")
    assert (found.loc[0, "activity"], found.loc[0, "finding"]) == ("up", 1)
