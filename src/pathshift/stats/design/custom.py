"""A user's own design matrix: with a `sample` column, or as R writes a `model.matrix`."""

import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pathshift.base.arrays import Floats
from pathshift.base.errors import InputError, examples
from pathshift.config import Contrast
from pathshift.io.tables import find_column, read_table, to_numbers


class GivenDesign(Contrast):
    """A contrast whose design matrix is in memory, as the text `cells` that its file would hold."""

    cells: Any = None


def read_design(contrast: Contrast, sheet: pd.DataFrame) -> pd.DataFrame:
    """Return the matrix's row for each sample of a sheet that is indexed by sample."""
    path = contrast.design
    assert path
    if isinstance(contrast, GivenDesign):
        table: pd.DataFrame = contrast.cells
    else:
        table = read_table(path, expected=["sample", "(Intercept)"])
    if table.empty:
        raise InputError(path, "has no rows", "Add a row for each sample")
    if "sample" in table.columns.str.lower():
        return _by_name(table.set_index(find_column(table, "sample", path)), sheet, path)
    table = table.set_index("") if table.columns[0] == "" else table.rename(index=str)
    if not table.index.str.isdigit().all():
        return _by_name(table, sheet, path)
    rebuilt = _by_terms(table, sheet, path)
    if rebuilt is not None:
        return rebuilt
    could_be_row_numbers = table.index.name is None or "1" in table.index
    if could_be_row_numbers or not sheet.index.isin(table.index).all():
        raise InputError(
            path,
            "its rows name no samples, and its columns do not follow from the sample sheet",
            "Add a `sample` column, or in R set rownames(design) to the samples",
        )
    return _by_name(table, sheet, path)


def _by_name(table: pd.DataFrame, sheet: pd.DataFrame, path: Path) -> pd.DataFrame:
    if table.index.has_duplicates:
        twice = examples(table.index[table.index.duplicated()].unique())
        raise InputError(path, f"{twice} listed twice", "Give each sample one row")
    missing = sheet.index.difference(table.index)
    if len(missing):
        raise InputError(
            path,
            f"it has no row for {examples(missing)}",
            "Add those rows, or leave the samples out with where or exclude",
        )
    numbers = to_numbers(table.loc[sheet.index], path)
    if numbers.isna().any(axis=None):
        blank = examples(numbers.index[numbers.isna().any(axis=1)])
        raise InputError(path, f"a value is missing for {blank}", "Fill in every cell")
    return numbers


def _by_terms(table: pd.DataFrame, sheet: pd.DataFrame, path: Path) -> pd.DataFrame | None:
    """Work each column out from the sheet, if that gives only rows that the table has.

    R numbers the rows unless told otherwise, and their order need not be the sheet's.
    """
    known, rebuilt = _terms_of(sheet), {}
    for name in table.columns:
        parts = re.sub(r"(?:as\.)?factor\((.*?)\)|`(.*?)`", r"\1\2", name).casefold().split(":")
        if any(len(known[part]) != 1 for part in parts):
            return None
        rebuilt[name] = np.prod([known[part][0] for part in parts], axis=0)
    design = pd.DataFrame(rebuilt, index=sheet.index)
    given = to_numbers(table, path).to_numpy()
    agrees = all(np.isclose(given, row, atol=0).all(axis=1).any() for row in design.to_numpy())
    return design if agrees else None


def _terms_of(sheet: pd.DataFrame) -> dict[str, list[Floats]]:
    """Return what each name can mean: `age`, `groupcase`, or `case` as limma's guide renames it."""
    terms: dict[str, list[Floats]] = defaultdict(list, {"(intercept)": [np.ones(len(sheet))]})
    for name, values in sheet.items():
        with suppress(InputError):
            terms[str(name).casefold()].append(to_numbers(values.to_frame(), "").to_numpy()[:, 0])
        for level in set(values) - {""}:
            for spelling in (f"{name}{level}", level):
                terms[spelling.casefold()].append((values == level).to_numpy(float))
    return terms
