"""A GDS file, a series matrix and a family file, as one model: samples on one platform."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.model.raw_study import Scale
from pathshift.readers.geo.platforms import platform_tables
from pathshift.readers.geo.sheet import sample_sheet
from pathshift.readers.geo.soft import (
    FRESH_COPY,
    Entity,
    Table,
    choose_platform,
    read_entities,
)
from pathshift.readers.values.measurements import Measurements

VALUE_TYPES: dict[str, Scale] = {
    "count": "linear",
    "transformed count": "log2",
    "log ratio": "log2",
    "log2 ratio": "log2",
    "log10 ratio": "log2",
    "log e ratio": "log2",
}
OTHER_BASES = {"log10 ratio": 10, "log e ratio": math.e}


@dataclass
class Record:
    """What a GEO file says of the samples on one platform.

    Attributes:
        path: The file.
        platform: The platform's accession.
        samples: The samples; in a family file, each has a table of its own.
        matrix: The one table of a GDS file or a series matrix.
        platform_table: The platform's table, in a family file.
        value_type: What a GDS file calls its values.
        elsewhere: How many of the file's samples are on other platforms.
    """

    path: Path
    platform: str
    samples: list[Entity]
    matrix: Table | None
    platform_table: Table | None
    value_type: str
    elsewhere: int

    @property
    def layout(self) -> str:
        """Which of GEO's three kinds of file it is."""
        if not self.matrix:
            return "GEO family file"
        return "GEO series matrix" if self.matrix.quoted else "GEO data set"

    @property
    def has_values(self) -> bool:
        """Whether the file holds any values; those of RNA-seq series do not."""
        tables = [self.matrix, *(sample.table for sample in self.samples)]
        return any(table and table.has_rows for table in tables)

    @property
    def is_sequencing(self) -> bool:
        """Whether the samples were sequenced."""
        return any(sample.get("type") == "SRA" for sample in self.samples)

    @property
    def organism(self) -> str | None:
        """The samples' organism, if they share one."""
        names = {name for s in self.samples for name in s.attributes.get("organism_ch1", [])}
        return names.pop() if len(names) == 1 else None

    def measurements(self) -> Measurements:
        """Return the file's own values."""
        if not self.has_values:
            raise InputError(
                self.path,
                f"describes {len(self.samples)} samples but holds no values",
                "Give the series as accession, to use NCBI's RNA-seq counts; or give a table of"
                " values as expression and this file as samples",
            )
        values = self._matrix_values(self.matrix) if self.matrix else self._sample_values()
        id_column, scale = str(values.index.name or ""), VALUE_TYPES.get(self.value_type)
        found = Measurements(str(self.path), values, self.layout, id_column, scale=scale)
        if base := OTHER_BASES.get(self.value_type):
            found.values = values * math.log2(base)
            found.qc.record("features", "changed", len(values), f"{self.value_type} to log2 ratio")
        if self.matrix:
            described = [name for name in self.matrix.columns if name and name not in values]
            found.annotation = self.matrix.text(described) if len(described) > 1 else None
        return self.describe(found, "no values in GEO")

    def describe(self, found: Measurements, absence: str) -> Measurements:
        """Add what this file knows to values, and count the samples that lack them as `absence`."""
        sheet = sample_sheet(self.samples)
        present = sheet["sample"].isin(found.values.columns)
        absent = sheet["sample"][~present & ~sheet["sample"].isin(found.unread)]
        found.qc.record("samples", "skipped", self.elsewhere, f"not on {self.platform}")
        found.qc.record("samples", "dropped", len(absent), f"{absence}: {examples(absent)}")
        found.samples = sheet[present].reset_index(drop=True)
        found.organism = self.organism
        if self.platform_table:
            found.annotation = self.platform_table.text()
        return found

    def _matrix_values(self, matrix: Table) -> pd.DataFrame:
        columns = set(matrix.columns)
        names = [sample.name for sample in self.samples if sample.name in columns]
        if not names:
            raise InputError(self.path, "its table has none of its samples", FRESH_COPY)
        return matrix.numbers(names)

    def _sample_values(self) -> pd.DataFrame:
        columns = {}
        for sample in self.samples:
            if sample.table and sample.table.has_rows and "VALUE" in sample.table.columns:
                column = sample.table.numbers(["VALUE"])["VALUE"]
                if column.index.has_duplicates:
                    raise InputError(self.path, f"{sample.name} lists a probe twice", FRESH_COPY)
                columns[sample.name] = column
        if not columns:
            raise InputError(self.path, "its samples' tables have no VALUE column", FRESH_COPY)
        return pd.concat(columns, axis=1, sort=False)


def read_record(path: Path, platform: str | None) -> Record:
    """Read a file's samples on `platform`, which may be left out if there is only one."""
    entities = read_entities(path)
    samples = _samples(path, entities)
    present = list(dict.fromkeys(sample.get("platform_id") for sample in samples))
    platform = choose_platform(path, present, platform if any(present) else None)
    chosen = [sample for sample in samples if sample.get("platform_id") == platform]
    holder = _matrix_holder(entities) or Entity()
    return Record(
        path,
        platform,
        chosen,
        holder.table,
        platform_tables(entities).get(platform),
        holder.get("value_type").lower(),
        elsewhere=len(samples) - len(chosen),
    )


def read_samples(path: Path) -> list[Entity]:
    """Return a file's samples on all platforms."""
    return _samples(path, read_entities(path))


def _matrix_holder(entities: list[Entity]) -> Entity | None:
    return next((e for e in entities if e.kind in ("dataset", "") and e.table), None)


def _samples(path: Path, entities: list[Entity]) -> list[Entity]:
    holder = _matrix_holder(entities)
    if holder and holder.table and holder.kind == "dataset":
        subsets = [entity for entity in entities if entity.kind == "subset"]
        names = [name for name in holder.table.columns if re.fullmatch(r"GSM\d+", name)]
        samples = [_dataset_sample(name, holder, subsets) for name in names]
    elif holder and holder.table:
        samples = _matrix_samples(path, holder, holder.table)
    else:
        samples = [entity for entity in entities if entity.kind == "sample"]
        _check_family_is_whole(path, entities, samples)
    if not samples:
        kind = "a platform" if platform_tables(entities) else None
        raise InputError(
            path,
            f"describes {kind}, and no samples" if kind else "is truncated, or lists no samples",
            "Give it as annotation" if kind else FRESH_COPY,
        )
    if len({sample.name for sample in samples}) < len(samples):
        raise InputError(path, "lists a sample twice", FRESH_COPY)
    return samples


def _dataset_sample(name: str, dataset: Entity, subsets: list[Entity]) -> Entity:
    """Describe a sample of a data set as a series would, with its subsets as characteristics."""
    title, *sources = re.split(r";\s*src\d?:", dataset.notes.get(name, "").partition(":")[2])
    attributes = {
        "title": [title.strip()],
        "platform_id": [dataset.get("platform")],
        "organism_ch1": dataset.attributes.get("sample_organism", []),
        "subset": [
            f"{subset.get('type')}: {subset.get('description')}"
            for subset in subsets
            if name in re.split(r"[,\s]+", subset.get("sample_id"))
        ],
    }
    for channel, source in enumerate(sources, start=1):
        attributes[f"source_name_ch{channel}"] = [source.strip()]
    return Entity("sample", name, attributes)


def _matrix_samples(path: Path, series: Entity, table: Table) -> list[Entity]:
    """Turn a series matrix's rows of attributes into one entity for each sample."""
    columns = [name for name in table.columns[1:] if name]
    names = [name for name in dict(series.sample_rows).get("geo_accession", columns) if name]
    if unknown := sorted(set(columns) - set(names)):
        raise InputError(path, f"does not describe its columns {examples(unknown)}", FRESH_COPY)
    samples = [Entity("sample", name) for name in names]
    for key, cells in series.sample_rows:
        if any(cells[len(names) :]):
            raise InputError(path, f"its row !Sample_{key} has too many cells", FRESH_COPY)
        for sample, cell in zip(samples, cells, strict=False):
            sample.attributes.setdefault(key, []).append(cell)
    return samples


def _check_family_is_whole(path: Path, entities: list[Entity], samples: list[Entity]) -> None:
    """A family file has no closing line, so a cut shows only in what its header promised."""
    series = next((entity for entity in entities if entity.kind == "series"), Entity())
    whole = {s.name for s in samples if s.table or s.get("data_row_count") == "0"}
    if lost := [name for name in series.attributes.get("sample_id", []) if name not in whole]:
        raise InputError(path, f"is truncated: it lacks {examples(lost)}", FRESH_COPY)
