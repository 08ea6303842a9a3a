"""Both methods on DataFrames, through the same code as the workflow's rules."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from pathshift.base.errors import InputError, examples
from pathshift.config import Contrast, DeapSettings, GpcSettings
from pathshift.config.loading import parse
from pathshift.model.collection import Collection
from pathshift.model.comparison import Comparison
from pathshift.model.pathway import Pathway
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.pathways.assembly import read_collection
from pathshift.readers.pathways.edge_table import from_frame
from pathshift.readers.values.scale import LARGEST_LOG
from pathshift.stats.design.build import build_design

if TYPE_CHECKING:
    from pathshift.methods.deap.circuit import Unfolded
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
        expression: Normalised log2 values without gaps. Genes are the index or a `gene` column.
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
    from pathshift.methods.deap.results import gather
    from pathshift.methods.deap.rotate import resample

    options = parse(DeapSettings, settings, "deap")
    collection = _collection(pathways)
    with threadpool_limits(1):
        comparison = _comparison(expression, samples, contrast)
        unfolded = _unfolded(tuple(collection.pathways), options.max_states)
        test = comparison.prepare_deap(
            collection, unfolded, options, seed=seed, required=True, describe_nodes=describe_nodes
        )
        return gather(test, [resample(test, range(test.blocks), threads)])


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
    from pathshift.methods.gpc.permute import resample
    from pathshift.methods.gpc.results import gather

    options = parse(GpcSettings, settings, "gpc")
    with threadpool_limits(1):
        comparison = _comparison(expression, samples, contrast, options.level)
        test = comparison.prepare_gpc(
            _collection(pathways), options, seed=seed, required=True, threads=threads
        )
        return gather(test, [resample(test, range(test.blocks), threads)])


def compare_genes(
    expression: pd.DataFrame, samples: pd.DataFrame, contrast: Mapping[str, Any]
) -> pd.DataFrame:
    """Return each gene's effect, moderated t, p and q: the workflow's `genes.tsv`."""
    from pathshift.stats.genewise import compare_rows

    comparison = _comparison(expression, samples, contrast)
    return compare_rows(comparison.values, comparison.design, comparison.symbols)


@lru_cache(maxsize=2)
def _unfolded(pathways: tuple[Pathway, ...], max_states: int) -> "Unfolded":
    """Remember the last collections, since a loop over studies unfolds the same graphs."""
    from pathshift.methods.deap.unfold import unfold_pathways

    return unfold_pathways(pathways, max_states)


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


def _comparison(
    expression: pd.DataFrame,
    samples: pd.DataFrame,
    contrast: Mapping[str, Any],
    level: str = "gene",
) -> Comparison:
    sheet = samples.rename(columns=_column_name)
    sheet = sheet if "sample" in sheet else sheet.reset_index(names="sample")
    sheet = sheet.astype("string").fillna("")
    _require_unique(pd.Index(sheet["sample"]), "samples")
    design = build_design(sheet, parse(Contrast, dict(contrast), "contrast"))

    table = expression.rename(columns=_column_name)
    _require_unique(table.columns, "expression")
    if missing := [sample for sample in design.samples if sample not in table]:
        cause = f"it has no column for {examples(missing)}"
        raise InputError("expression", cause, "Give genes as rows and samples as columns")
    genes = pd.Index(table.get("gene", table.index)).astype("string").fillna("")
    rows = pd.Index(table.get("feature", genes)).astype("string") if level == "feature" else genes
    _require_unique(rows, "expression")
    values = _log2_values(table[list(design.samples)].set_axis(rows))
    return Comparison("expression", values, genes.tolist(), design)


def _column_name(label: object) -> str:
    """Spell a label as text, and the columns of ids in lower case, as a file's may be in any."""
    name = str(label)
    return name.lower() if name.lower() in {"sample", "gene", "feature"} else name


def _log2_values(table: pd.DataFrame) -> pd.DataFrame:
    values: pd.DataFrame = table.apply(pd.to_numeric, errors="coerce").astype(float)
    if len(wrong := values.index[np.flatnonzero(~np.isfinite(values).all(axis=1))]):
        cause = f"it has missing values or text for {examples(wrong)}"
        raise InputError("expression", cause, "Drop or fill those rows")
    if (largest := np.abs(values.to_numpy()).max(initial=0)) > 2 * LARGEST_LOG:
        cause = f"it reaches {largest:g}, so it is not on a log2 scale"
        raise InputError("expression", cause, "Normalise it and take logarithms")
    return values


def _require_unique(names: pd.Index, source: str) -> None:
    if names.has_duplicates:
        twice = examples(names[names.duplicated()].unique())
        raise InputError(source, f"it lists {twice} twice", "Keep one of each, or average them")
