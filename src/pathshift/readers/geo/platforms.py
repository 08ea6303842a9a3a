"""Platform tables: from a platform's SOFT or .annot file, its plain table, or a family file."""

from pathlib import Path

import pandas as pd

from pathshift.base.errors import InputError
from pathshift.readers.geo.soft import Entity, Table, choose_platform, read_entities


def platform_tables(entities: list[Entity]) -> dict[str, Table]:
    """Return each platform's table by its accession, which is "" if the file gives none."""
    return {
        entity.name or entity.get("platform"): entity.table
        for entity in entities
        if entity.kind in ("platform", "annotation") and entity.table and entity.table.has_rows
    }


def read_platform(path: Path, platform: str | None = None) -> pd.DataFrame:
    """Return a platform's table as text, probe id first; `platform` picks one of several."""
    tables = platform_tables(read_entities(path))
    if not tables:
        raise InputError(
            path, "holds no platform table", "Set annotation to a GPL file that has its data table"
        )
    wanted = platform if len(tables) > 1 else None
    return tables[choose_platform(path, list(tables), wanted)].text()
