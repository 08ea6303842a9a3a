"""Every family's table in one."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd

from pathshift.io.tables import read_result
from pathshift.workflow.plan import Family


def summarise(families: Iterable[Sequence[str]], tables: Iterable[Path]) -> pd.DataFrame:
    """Stack the families' tables, with `study contrast collection` in front."""
    frames = [
        pd.DataFrame(Family(*family)._asdict(), index=table.index).join(table)
        for family, table in zip(families, map(read_result, tables), strict=True)
    ]
    filled = [frame for frame in frames if len(frame)] or frames
    return pd.concat(filled) if filled else pd.DataFrame(columns=list(Family._fields))
