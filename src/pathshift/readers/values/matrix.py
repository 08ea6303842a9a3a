"""A table of features by samples: delimited text, a workbook, or GCT."""

import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger
from pathshift.io.files import head
from pathshift.io.tables import as_typed_ids, is_missing, is_number, read_table, to_numbers
from pathshift.readers.values.measurements import Measurements
from pathshift.readers.values.samples import match_names

GCT = re.compile(rb"(?:\xef\xbb\xbf)?#1\.[23]\W+(\d+)\W+(\d+)(?:[\t,](\d+)[\t,](\d+))?")
ID_NAMES = (
    re.compile(r"|probe.*|id|id_ref|gene|gene.?id|name|feature.*|accession", re.IGNORECASE),
    re.compile(r".*(symbol|entrez|ensembl|uniprot|[ _.]id|name).*|genes|proteins?", re.IGNORECASE),
)
"""What the column of ids is called, the likelier names first."""
PROBE_NAME = re.compile("probe|id_ref", re.IGNORECASE)
PROBE_ID = r".+_[as]t|ILMN_\d+|A_\d+_P\d+"
NUMERIC_ANNOTATION = re.compile(
    r"|.*(length|entrez|locuslink).*|(gene.?)?id|gene|chr(om(osome)?)?|start|end|strand|total",
    re.IGNORECASE,
)
SUMMARY_ROW = r"(?i)__.*|N_(unmapped|multimapping|noFeature|ambiguous)|(grand )?totals?:?|sum"
"""HTSeq's and STAR's tallies of unassigned reads, and a spreadsheet's totals."""


def read_matrix(path: Path, samples: Sequence[str] = ()) -> Measurements:
    """Read an expression table. Columns that are not samples become its annotation.

    Args:
        path: The file.
        samples: The samples to read. Without any, every column of numbers is one.
    """
    qc = Ledger()
    table, sample_annotation = _read_cells(path, samples)
    if table.empty:
        raise InputError(path, "has a header but no rows", "Give the whole table")
    some = table.iloc[:: 1 + len(table) // 300]
    numeric = [n for n, (name, cells) in enumerate(some.items()) if _holds_values(str(name), cells)]
    names = list(table.columns)
    if samples:
        wanted = set(match_names(samples, names).values())
        chosen = [number for number, name in enumerate(names) if name in wanted]
    else:
        chosen = [n for n in numeric if n > 0 or not some.iloc[:, 0].str.isdigit().all()]
    if not chosen:
        raise _no_samples(table, samples, path)
    others = sorted(set(range(len(names))) - set(chosen))
    _refuse_shifted_header(some, path)
    id_column = others.pop(_find_ids(table.iloc[:, others], path))
    ids = as_typed_ids(table.iloc[:, id_column])
    beside = table.iloc[:, [number for number in others if number not in numeric]]
    qc.record("columns", "read", beside.shape[1], f"as annotation: {examples(beside.columns, 20)}")
    cells = table.iloc[:, chosen].set_axis(pd.Index(ids), axis=0)
    return Measurements(
        str(path),
        to_numbers(drop_non_features(cells, qc), path),
        samples=sample_annotation,
        annotation=None if beside.empty else pd.concat([ids, beside], axis=1),
        probes=bool(PROBE_NAME.match(str(ids.name)) or ids.str.fullmatch(PROBE_ID).mean() > 0.5),
        unread=[names[number] for number in others if number in numeric],
        qc=qc,
    )


def drop_non_features(cells: pd.DataFrame, qc: Ledger) -> pd.DataFrame:
    """Drop the rows without an id, and those that sum up other rows."""
    ids = cells.index.to_series()
    unnamed, summary = is_missing(ids).to_numpy(), ids.str.fullmatch(SUMMARY_ROW).to_numpy()
    qc.record("rows", "dropped", unnamed.sum(), "no id")
    qc.record("rows", "dropped", summary.sum(), f"summaries: {examples(ids[summary])}")
    return cells[~unnamed & ~summary] if (unnamed | summary).any() else cells


def are_row_numbers(ids: "pd.Series[str]") -> bool:
    """Whether the ids only count the rows, with at most a few gaps."""
    return bool(ids.str.fullmatch(r"\d{1,9}").all() and ids.astype(int).max() <= 2 * len(ids))


def _read_cells(path: Path, samples: Sequence[str]) -> tuple[pd.DataFrame, pd.DataFrame | None]:
    """Return the table as text, and the sample annotation that GCT 1.3 puts under its header."""
    gct = GCT.match(head(path, 1 << 16))
    expected = [*samples, "name", "description", "id"] if gct else samples
    table = read_table(path, expected=expected, complete=True)
    if not gct:
        return table, None
    n_rows, n_samples, _, n_fields = (int(number or 0) for number in gct.groups())
    if len(table) != n_rows + n_fields:
        raise InputError(
            path,
            f"declares {n_rows:,} rows but has {len(table) - n_fields:,}",
            "Check that the file is whole, or correct its second line",
        )
    fields = table.iloc[:n_fields, -n_samples:].set_axis(pd.Index(table.iloc[:n_fields, 0]), axis=0)
    return table.iloc[n_fields:], fields.T.reset_index(names="sample") if n_fields else None


def _holds_values(name: str, cells: "pd.Series[str]") -> bool:
    """Whether a column is mostly numbers, and not named like a gene's length or position."""
    if NUMERIC_ANNOTATION.fullmatch(name):
        return False
    return bool(is_number(cells).sum() > (~is_missing(cells)).sum() / 2)


def _refuse_shifted_header(table: pd.DataFrame, path: Path) -> None:
    """Tell an unnamed last column from R's short header, by the name of the ids heading values."""
    if table.shape[1] > 1 and not table.columns[0] and ID_NAMES[0].fullmatch(table.columns[1]):
        cells = table.iloc[:, 1]
        if is_number(cells).all() and not (cells.str.isdigit().all() and cells.is_unique):
            raise InputError(path, "has one more column than names", "Name every column")


def _find_ids(columns: pd.DataFrame, path: Path) -> int:
    """Return the position of the column that names the features, wherever it stands."""
    ranked = []
    for position, (name, cells) in enumerate(columns.head(2000).items()):
        named = cells[cells != ""]
        tier = next((n for n, names in enumerate(ID_NAMES) if names.fullmatch(str(name))), 2)
        if named.empty or (tier == 2 and named.str.fullmatch(r"-?\d*[.,]\d+").mean() > 0.5):
            continue
        is_prose = named.str.contains(r"\w [a-z]").mean() > 0.5
        is_repetitive = 4 * named.nunique() < len(cells)
        ranked.append(((is_prose, is_repetitive, are_row_numbers(cells), tier), position))
    if not ranked:
        raise InputError(path, "has no column of gene or probe ids", "Add one before the samples")
    return min(ranked)[1]


def _no_samples(table: pd.DataFrame, samples: Sequence[str], path: Path) -> InputError:
    if not samples:
        return InputError(path, "has no column of numbers", "Give a table of features by samples")
    if table.iloc[:, 0].isin(samples).any():
        return InputError(path, "has samples in rows", "Transpose it: one column for each sample")
    return InputError(
        path,
        f"has none of the sheet's samples ({examples(samples, 3)}) among its columns"
        f" ({examples(table.columns, 4)})",
        "Use the same names in both",
    )
