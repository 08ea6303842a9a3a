"""The methods on DataFrames, through the same code as the workflow's rules."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np
import pandas as pd

from pathshift.analysis import Analysis
from pathshift.base.errors import InputError, examples
from pathshift.config import Contrast, DeapSettings, GpcSettings
from pathshift.config.loading import parse
from pathshift.methods import DEAP, GPC
from pathshift.model.collection import Collection
from pathshift.model.pathway import Pathway
from pathshift.model.study import Study
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.pathways.assembly import read_collection
from pathshift.readers.pathways.edge_table import from_frame
from pathshift.readers.values.scale import LARGEST_LOG

if TYPE_CHECKING:
    from pathshift.methods.deap.results import DeapResult
    from pathshift.methods.gpc.results import GpcResult

Pathways = pd.DataFrame | str | Path | Collection | Iterable[Pathway]


def read_pathways(
    path: str | Path, genes: Iterable[str | Path] = (), organism: str | None = None
) -> Collection:
    """Read a file, folder or archive of pathways. Gene tables translate their ids to Entrez."""
    return read_collection([Path(path)], GeneTable.read(map(Path, genes)), organism=organism)


def run_deap(
    expression: pd.DataFrame,
    samples: pd.DataFrame,
    pathways: Pathways,
    contrast: Mapping[str, Any],
    *,
    seed: int = 1,
    threads: int = 1,
    describe_nodes: bool = False,
    **settings: Any,
) -> "DeapResult":
    """Find each pathway's best path, and test it by rotation.

    Args:
        expression: Normalised log2 values or NaN. Genes are the index or a `gene` column.
        samples: The sample sheet. Samples are the index or a `sample` column.
        pathways: An edge table, a path, a `Collection` or `Pathway` objects, with the same ids.
        contrast: A contrast as in the config, with any `covariates` and `block`.
        seed: Seeds the rotations.
        threads: How many threads share them. It never changes a result.
        describe_nodes: Also fill the result's `nodes`, which takes a bootstrap.
        **settings: The keys of the config's `deap` section.

    Returns:
        The result, whose `pathways` is the workflow's `deap.tsv`.
    """
    options = parse(DeapSettings, settings, "deap")
    study = _study(expression, samples)
    analysis = Analysis(study, _contrast(contrast), seed, threads, is_brief=not describe_nodes)
    return cast("DeapResult", analysis.run(DEAP, _collection(pathways), options))


def run_gpc(
    expression: pd.DataFrame,
    samples: pd.DataFrame,
    pathways: Pathways,
    contrast: Mapping[str, Any],
    *,
    seed: int = 1,
    threads: int = 1,
    **settings: Any,
) -> "GpcResult":
    """Score every gene against every pathway's summary, and test the pairs by permutation.

    The arguments are those of `run_deap`, with the keys of the config's `gpc` section. For
    `level="feature"`, `expression` has a `feature` column beside its `gene` column.

    Returns:
        The result, whose `pathways`, `pairs` and `top` are the workflow's three tables.
    """
    options = parse(GpcSettings, settings, "gpc")
    study = _study(expression, samples, by_feature=options.by_feature)
    analysis = Analysis(study, _contrast(contrast), seed, threads)
    return cast("GpcResult", analysis.run(GPC, _collection(pathways), options))


def compare_genes(
    expression: pd.DataFrame, samples: pd.DataFrame, contrast: Mapping[str, Any]
) -> pd.DataFrame:
    """Return each gene's effect, moderated t, p and q: the workflow's `genes.tsv`."""
    return Analysis(_study(expression, samples), _contrast(contrast)).genes()


@lru_cache(maxsize=2)
def _parsed(edges: str) -> Collection:
    return Collection(from_frame(pd.read_csv(StringIO(edges), dtype=str, na_filter=False)))


def _collection(pathways: Pathways) -> Collection:
    if isinstance(pathways, Collection):
        return pathways
    if isinstance(pathways, str | Path):
        return read_pathways(pathways)
    if isinstance(pathways, pd.DataFrame):
        return _parsed(pathways.to_csv(index=False))
    return Collection(sorted(pathways, key=lambda pathway: pathway.id))


def _contrast(contrast: Mapping[str, Any]) -> Contrast:
    return parse(Contrast, dict(contrast), "contrast")


def _study(expression: pd.DataFrame, samples: pd.DataFrame, by_feature: bool = False) -> Study:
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
        raise InputError("expression", cause, "Normalise it and take logarithms")
    return values


def _require_unique(names: pd.Index, source: str) -> None:
    if names.has_duplicates:
        twice = examples(names[names.duplicated()].unique())
        raise InputError(source, f"it lists {twice} twice", "Keep one of each, or average them")
