"""The job that combines contrasts: from their files to the combination, and back."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from pathshift.analysis import Analysis
from pathshift.config import Contrast
from pathshift.io.tables import read_result
from pathshift.methods import METHODS
from pathshift.methods.combination import Member, combine, require_independent
from pathshift.model.study import Study


def write_combination(folder: Path, settings: Mapping[str, Any]) -> None:
    """Fill `results/combined/{name}`, with the `settings` from `Jobs`."""
    results, members = folder.parents[1] / "studies", settings["contrasts"]
    studies = {name: Study.load(results / name) for name in {Path(m).parts[0] for m in members}}
    comparisons = {
        member: Analysis.of(studies[Path(member).parts[0]], Contrast(**contrast)).comparison()
        for member, contrast in members.items()
    }
    require_independent(comparisons, f"config key combine.{folder.name}")
    for collection, name in settings["tables"]:
        method, found = METHODS[name], {}
        for member, comparison in comparisons.items():
            family = results / member / collection
            table = read_result(family / method.files[0])
            paths = pd.read_parquet(family / method.paths) if method.paths and len(table) else None
            found[member] = Member(comparison, table, paths)
        combine(found, method).write(folder / collection, method)
