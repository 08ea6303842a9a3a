"""The sample sheet that GEO's titles, sources, characteristics and subsets make."""

import re
from collections.abc import Iterator

import pandas as pd

from pathshift.readers.geo.soft import Entity
from pathshift.readers.geo.titles import title_groups

PLAIN_COLUMNS = {
    "title": "title",
    "source_name_ch1": "source",
    "source_name_ch2": "source_ch2",
    "description": "description",
    "platform_id": "platform",
}
KEYED_ATTRIBUTES = {"subset": "", "characteristics_ch1": "", "characteristics_ch2": "_ch2"}
"""The attributes that read `key: value`, and the suffix of their columns."""
RESERVED = {"sample", "title_group", "file", "accession", *PLAIN_COLUMNS.values()}
NEXT_PAIR = re.compile(r"[;,]\s*(?=[A-Za-z][^:;,]{0,60}: )")


def sample_sheet(samples: list[Entity]) -> pd.DataFrame:
    """Return one row of text for each sample, without the columns that are blank throughout."""
    rows = []
    for sample in samples:
        row: dict[str, list[str]] = {}
        for column, value in _fields(sample):
            if value and value not in row.setdefault(column, []):
                row[column].append(value)
        rows.append({column: "; ".join(values) for column, values in row.items()})
    sheet = pd.DataFrame(rows, dtype=str).fillna("")
    if "title" in sheet:
        sheet.insert(2, "title_group", title_groups(sheet["title"].tolist()))
    return sheet


def _fields(sample: Entity) -> Iterator[tuple[str, str]]:
    """Yield a sample's columns and values. Each cell names its own key, since keys shift."""
    yield "sample", sample.name
    for attribute, column in PLAIN_COLUMNS.items():
        yield from ((column, value) for value in sample.attributes.get(attribute, []))
    for attribute, suffix in KEYED_ATTRIBUTES.items():
        for cell in sample.attributes.get(attribute, []):
            for pair in [cell] if attribute == "subset" else NEXT_PAIR.split(cell):
                key, colon, value = pair.partition(":")
                name = re.sub(r"[\W_]+", "_", key.lower()).strip("_")
                if not (colon and name):
                    name, value = "characteristics", pair
                yield name + (suffix or ("_ch1" if name in RESERVED else "")), value.strip()
