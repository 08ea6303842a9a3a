"""Loading a job's input files as the objects that the library takes."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from pathshift.config import Contrast
from pathshift.io.files import read_json
from pathshift.io.manifest import Manifest
from pathshift.io.tables import read_table
from pathshift.model.comparison import Comparison
from pathshift.readers.identifiers import GeneTable
from pathshift.stats.design.build import build_design
from pathshift.stats.design.gaps import refill


def sources(files: Iterable[str], manifests: Iterable[str], role: str) -> list[Path]:
    """Return the user's files, and the downloaded ones that play `role`."""
    downloaded = [path for name in manifests for path in Manifest.read(Path(name)).paths(role)]
    return [*map(Path, files), *downloaded]


def gene_table(index: Sequence[str]) -> GeneTable:
    """Load the run's index of gene ids, if it has one."""
    return GeneTable.load(Path(index[0])) if index else GeneTable.empty()


def load_comparison(study: Path, recipe: Mapping[str, Any]) -> Comparison:
    """Load the samples of a prepared study that a recipe's contrast uses."""
    sheet = read_table(study / "samples.tsv", required=["sample"])
    design = build_design(sheet, Contrast(**recipe["contrast"]), recipe["sheet"])
    by_feature = recipe.get("settings", {}).get("level") == "feature"
    file, ids = ("features", ["feature", "gene"]) if by_feature else ("expression", ["gene"])
    table = pd.read_parquet(study / f"{file}.parquet", columns=[*ids, *design.samples])
    values = table.set_index(ids[0])[list(design.samples)]
    gaps = pd.read_parquet(study / f"{file}.gaps.parquet", columns=[ids[0], *design.samples])
    symbols = pd.read_parquet(study / "symbols.parquet")
    return Comparison(
        name=f"study {study.name}",
        values=refill(values, gaps.set_index(ids[0]), design),
        genes=table["gene"].tolist(),
        design=design,
        symbols=dict(zip(symbols["gene"].tolist(), symbols["symbol"].tolist(), strict=True)),
        organism=read_json(study / "study.json")["organism"],
    )
