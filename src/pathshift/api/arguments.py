"""From the arguments that the API's functions share to an analysis and its pathways."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from pathshift.analysis import Analysis
from pathshift.api.inputs import PreparedStudy, existing, prepare_study
from pathshift.base.errors import InputError, examples
from pathshift.base.networks import FOOTPRINTS, REGULONS, Network
from pathshift.config import Contrast
from pathshift.config.loading import parse
from pathshift.model.changes import FinishedTable
from pathshift.model.collection import Collection
from pathshift.model.pathway import Pathway
from pathshift.model.study import Study
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.pathways.assembly import read_collection
from pathshift.readers.pathways.edge_table import from_frame
from pathshift.readers.pathways.footprints import joined
from pathshift.readers.pathways.regulons import read_regulons
from pathshift.readers.values.frames import as_cells
from pathshift.readers.values.scale import LARGEST_LOG
from pathshift.stats.design.custom import GivenDesign

Pathways = pd.DataFrame | str | Path | Collection | Iterable[Pathway]
Footprints = Pathways | Sequence[Pathways]
Sheet = pd.DataFrame | str | Path | None


def as_study(expression: Any, samples: Sheet, by_feature: bool = False) -> Study:
    """Take a study or a DataFrame of log2 values as it is, and prepare a path or an AnnData."""
    if isinstance(expression, FinishedTable):
        raise InputError(expression.name, "is a finished table", "Give a study with samples")
    if isinstance(expression, Study):
        if samples is not None:
            remedy = "Leave out samples, and write pathways=... and contrast=..."
            raise InputError("samples", "a prepared study has its own", remedy)
        return expression
    if not isinstance(expression, pd.DataFrame):
        return prepare_study(expression, samples)
    if not isinstance(samples, pd.DataFrame):
        raise InputError("samples", "a DataFrame of values needs its sheet", "Give a DataFrame")
    return _as_given(expression, samples, by_feature)


def as_analysis(
    expression: Any,
    samples: Sheet,
    contrast: Mapping[str, Any] | None,
    networks: Mapping[Network, Collection] | None = None,
    by_feature: bool = False,
    **how: Any,
) -> Analysis:
    """Return the analysis of a contrast, or of a finished table."""
    how["networks"] = networks or {}
    if isinstance(expression, FinishedTable):
        if samples is not None or contrast:
            remedy = "Leave out samples and contrast, and write pathways=..."
            raise InputError(expression.name, "is a contrast already", remedy)
        return Analysis(expression, **how)
    study = as_study(expression, samples, by_feature)
    return Analysis.of(study, _contrast(dict(contrast or {}), study), **how)


def as_networks(
    study: Any, regulons: Pathways | None = None, footprints: Footprints | None = None
) -> dict[Network, Collection]:
    """Read the regulons and the footprints that are given."""
    networks = {}
    if footprints is not None:
        listed: list[Any] = [*footprints] if isinstance(footprints, list | tuple) else [footprints]
        if listed and isinstance(listed[0], Pathway):
            listed = [listed]
        if listed:
            names = [str(own) if isinstance(own, str | Path) else "footprints" for own in listed]
            networks[FOOTPRINTS] = joined([as_collection(own, study) for own in listed], names)
    if regulons is not None:
        networks[REGULONS] = as_collection(regulons, study, are_regulons=True)
    return networks


def as_collection(pathways: Pathways | None, study: Any, are_regulons: bool = False) -> Collection:
    """Read a path or a DataFrame with the gene table that the study was prepared with, if any."""
    genes = getattr(study, "gene_table", GeneTable.empty())
    read = read_regulons if are_regulons else read_collection
    if pathways is None:
        raise InputError("regulons" if are_regulons else "pathways", "none are given", "Give some")
    if isinstance(pathways, Collection):
        return pathways
    if isinstance(pathways, str | Path):
        return read([existing(pathways)], genes)
    if not isinstance(pathways, pd.DataFrame):
        return Collection(sorted(pathways, key=lambda pathway: pathway.id))
    text = pathways.to_csv(index=False, sep="\t")
    is_edge_table = {"pathway", "source"} <= set(pathways.columns.astype("str").str.lower())
    if genes.is_empty and is_edge_table and not are_regulons:
        return _parsed(text)
    with TemporaryDirectory() as folder:
        path = Path(folder, "regulons.tsv" if are_regulons else "pathways.tsv")
        path.write_text(text, encoding="utf-8")
        return read([path], genes)


@lru_cache(maxsize=2)
def _parsed(edges: str) -> Collection:
    return Collection(from_frame(pd.read_table(StringIO(edges), dtype=str, na_filter=False)))


def _contrast(keys: dict[str, Any], study: Study) -> Contrast:
    if "table" in keys:
        raise InputError("contrast", "names a table", "Read it with pathshift.read_finished_table")
    if isinstance(design := keys.get("design"), pd.DataFrame):
        design = design.astype(dict.fromkeys(design.select_dtypes(bool).columns, int))
        cells = as_cells(design.rename_axis(index=None) if "sample" not in design else design)
        return parse(GivenDesign, keys | {"design": "design", "cells": cells}, "contrast")
    if isinstance(study, PreparedStudy) and study.settings and design is None:
        keys = study.settings.model_dump(include={"covariates", "block"}) | keys
    return parse(Contrast, keys, "contrast")


def _as_given(expression: pd.DataFrame, samples: pd.DataFrame, by_feature: bool) -> Study:
    sheet = samples.rename(columns=_column_name)
    sheet = sheet if "sample" in sheet else sheet.reset_index(names="sample")
    sheet = sheet.astype("string").fillna("")
    _require_unique(pd.Index(sheet["sample"]), "samples")

    table = expression.rename(columns=_column_name)
    _require_unique(table.columns, "expression")
    genes = pd.Index(table.get("gene", table.index)).astype("string").fillna("")
    rows = pd.Index(table.get("feature", genes)).astype("string") if by_feature else genes
    _require_unique(rows, "expression")
    values = _log2_values(table.loc[:, table.columns.isin(sheet["sample"])].set_axis(rows))
    features = values.set_axis(pd.MultiIndex.from_arrays([rows, genes])) if by_feature else None
    for matrix in (values, features):
        if matrix is not None:
            matrix.attrs = expression.attrs
    return Study("expression", values, sheet, features)


def _column_name(label: object) -> str:
    """Spell a label as text, and the columns of ids in lower case, as a file's may be in any."""
    name = str(label)
    return name.lower() if name.lower() in {"sample", "gene", "feature"} else name


def _log2_values(table: pd.DataFrame) -> pd.DataFrame:
    values: pd.DataFrame = table.apply(pd.to_numeric, errors="coerce").astype(float)
    is_wrong = (~np.isfinite(values.to_numpy()) & table.notna().to_numpy(bool)).any(axis=1)
    if is_wrong.any():
        cause = (
            f"it has text or infinite values for {examples(values.index[np.flatnonzero(is_wrong)])}"
        )
        raise InputError("expression", cause, "Give numbers, and NaN where one is missing")
    if (largest := np.nanmax(np.abs(values.to_numpy()), initial=0)) > 2 * LARGEST_LOG:
        cause = f"it reaches {largest:g}, so it is not on a log2 scale"
        raise InputError("expression", cause, "Pass it through pathshift.prepare_study")
    return values


def _require_unique(names: pd.Index, source: str) -> None:
    if names.has_duplicates:
        twice = examples(names[names.duplicated()].unique())
        raise InputError(source, f"it lists {twice} twice", "Keep one of each, or average them")
