"""From an AnnData to genes by samples. Single cells are summed, and never count as replicates."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import scipy

from pathshift.base.arrays import Flags, Floats, Ints
from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger
from pathshift.config import StudySettings
from pathshift.io.tables import find_column
from pathshift.readers.h5ad.counts import are_counts, choose_matrix, look_like_cells, no_counts
from pathshift.readers.h5ad.store import Annotated, Matrix
from pathshift.readers.values.columns import are_probes
from pathshift.readers.values.frames import as_cells
from pathshift.readers.values.measurements import Measurements
from pathshift.readers.values.samples import DISPLACED, MAX_SAMPLES


def read_anndata(data: Annotated, study: StudySettings, source: Path) -> Measurements:
    """Read the samples, or sum the cells that share the study's `pseudobulk` columns."""
    for name, own in data.matrices.items():
        if tuple(own.values.shape) != (len(data.obs), len(own.var)):
            shape = len(data.obs), len(own.var)
            cause = f"its obs and var make {shape}, but {name} is {own.values.shape}"
            raise InputError(source, cause, "Save it again with write_h5ad")
    qc, name = Ledger(), choose_matrix(data, study, str(source))
    matrix, obs = data.matrices[name], data.obs.rename(columns=str)
    if study.pseudobulk:
        sample_of, sheet, left_out = _group_cells(obs, study, source, qc)
    elif len(obs) > MAX_SAMPLES or look_like_cells(obs, matrix):
        raise InputError(
            source,
            f"holds {len(obs):,} rows that look like single cells, which are no replicates",
            f"Set pseudobulk to the columns that make a sample, among {examples(obs.columns, 12)}"
            " (for bulk samples, to one that names them, with min_cells: 1)",
        )
    else:
        sample_of, left_out = np.arange(len(obs)), []
        sheet = _as_sheet(obs, obs.index.astype("str").tolist())
    if DISPLACED in sheet and "sample" in study.model_columns:
        cause = "has a column 'sample', whose place the samples' own names take"
        raise InputError(source, cause, f"Call it {DISPLACED} in the contrasts and the block")
    totals = _sum_rows(matrix, sample_of, len(sheet), study, no_counts(str(source), [name]))

    var = as_cells(matrix.var.set_axis(matrix.var.index.astype("str").rename(None)))
    is_gene = _are_genes(var)
    qc.record(
        "features", "dropped", (~is_gene).sum(), "antibodies, peaks or guides, beside the RNA"
    )
    var, totals = var[is_gene], totals[:, is_gene]
    ids = var[find_column(var, study.gene_column, source)] if study.gene_column else var.iloc[:, 0]
    notes = var.loc[:, var.columns != ids.name]
    return Measurements(
        str(source),
        pd.DataFrame(totals.T, pd.Index(ids).rename(None), sheet["sample"].tolist()),
        layout=f"AnnData ({name})" + (", cells summed into samples" if study.pseudobulk else ""),
        id_column=str(ids.name or matrix.var.index.name or ""),
        samples=sheet,
        annotation=pd.concat([ids, notes], axis=1) if notes.shape[1] else None,
        scale="counts" if study.pseudobulk else None,
        probes=are_probes(str(ids.name), ids),
        left_out=left_out,
        qc=qc,
    )


def _are_genes(var: pd.DataFrame) -> Flags:
    """Flag the RNA, where `var` says that some features are of another kind."""
    for name, column in var.items():
        if re.fullmatch(r"(?i)feature.?types?(.\d+)?|modality|assay", str(name)):
            is_rna = column.str.fullmatch(r"(?i)gene.?expression|gex|rna").to_numpy(bool)
            if is_rna.any():
                return is_rna
    return np.ones(len(var), bool)


def _group_cells(
    obs: pd.DataFrame, study: StudySettings, source: Path, qc: Ledger
) -> tuple[Ints, pd.DataFrame, list[str]]:
    """Return each cell's sample or -1, the samples' sheet, and the samples of too few cells."""
    columns = list(dict.fromkeys(find_column(obs, name, source) for name in study.pseudobulk))
    keys = as_cells(obs[columns].reset_index(drop=True))
    groups = keys.mask(keys == "").groupby(columns)
    number = groups.ngroup().fillna(-1).to_numpy(int)
    sizes = groups.size()
    names = np.array(["_".join(key) for key in sizes.index.to_frame().to_numpy().tolist()])
    is_kept = sizes.to_numpy() >= study.min_cells
    if not 0 < is_kept.sum() <= MAX_SAMPLES:
        raise InputError(
            source,
            f"has {is_kept.sum():,} samples of at least {study.min_cells} cells",
            f"Choose pseudobulk columns that give up to {MAX_SAMPLES:,}, or change min_cells",
        )
    qc.record("cells", "read", len(obs), str(source))
    qc.record("cells", "dropped", (number < 0).sum(), f"without a value in {examples(columns)}")
    qc.record("cells", "merged", sizes[is_kept].sum(), f"summed by {examples(columns)}")
    small = names[~is_kept].tolist()
    detail = f"left out, with under {study.min_cells} cells (min_cells): {examples(small, 20)}"
    qc.record("samples", "warning", len(small), detail)

    sample_of = np.append(np.where(is_kept, is_kept.cumsum() - 1, -1), -1)[number]
    cells = np.flatnonzero(sample_of >= 0)
    first = cells[np.unique(sample_of[cells], return_index=True)[1]]
    shared = [  # what all the cells of each sample agree on, such as the donor's age
        name
        for name, column in obs.items()
        for codes in [pd.factorize(column)[0]]
        if name in columns or (codes[cells] == codes[first][sample_of[cells]]).all()
    ]
    sheet = _as_sheet(obs.iloc[first][shared], names[is_kept].tolist())
    return sample_of, sheet.assign(n_cells=sizes[is_kept].astype("str").array), small


def _as_sheet(rows: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    sheet = (
        as_cells(rows.reset_index(drop=True))
        if rows.shape[1]
        else pd.DataFrame(index=range(len(rows)))
    )
    if "sample" in sheet and sheet["sample"].tolist() == names:
        del sheet["sample"]
    sheet = sheet.rename(columns=lambda name: DISPLACED if name.lower() == "sample" else name)
    sheet.insert(0, "sample", pd.Series(names, dtype="str"))
    return sheet


def _sum_rows(
    matrix: Matrix, sample_of: Ints, samples: int, study: StudySettings, refusal: InputError
) -> Floats:
    """Return samples by genes, with one block of the matrix in memory at a time."""
    cells = np.flatnonzero(sample_of >= 0)
    shape = samples, len(sample_of)
    belongs = scipy.sparse.csc_array((np.ones(len(cells)), (sample_of[cells], cells)), shape)
    totals, must_be_whole = np.zeros((samples, len(matrix.var))), study.scale != "counts"
    for rows, columns, block in matrix.blocks():
        if study.pseudobulk and must_be_whole and block.nnz and not are_counts(block.data, study):
            raise refusal
        sums = (belongs[:, rows].tocsr() @ block).tocoo()
        totals[:, columns][sums.row, sums.col] += sums.data
    return totals
