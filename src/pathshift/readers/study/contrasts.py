"""The little that reading a study needs to know of its contrasts."""

from typing import NamedTuple

from pathshift.config import StudySettings
from pathshift.io.files import head
from pathshift.readers.values.sample_names import LANE_COLUMN


class ContrastNeeds(NamedTuple):
    """Most changes to a contrast leave this, and so the study's values, the same.

    Attributes:
        ratios: Whether a contrast compares the values with zero, which makes them log ratios.
        columns: The sheet's columns on which rows must agree, if the study merges any rows.
    """

    ratios: bool
    columns: list[str]


def contrast_needs(study: StudySettings) -> ContrastNeeds:
    """Sum up a study's contrasts."""
    ratios = any(contrast.ratios for contrast in study.contrasts.values())
    return ContrastNeeds(ratios, design_columns(study) if _may_merge_rows(study) else [])


def design_columns(study: StudySettings) -> list[str]:
    """Return the sheet's columns that any contrast uses, in lower case."""
    columns = [*study.covariates, study.block]
    for contrast in (own for own in study.contrasts.values() if not own.table):
        columns += [*contrast.column, *contrast.where, *(contrast.covariates or ())]
        columns += [contrast.block, contrast.trend]
    return sorted({name.casefold() for name in columns if name})


def _may_merge_rows(study: StudySettings) -> bool:
    """Whether the sheet may have several rows for a sample: replicates, files or lanes."""
    if study.replicate_of or not (study.expression or study.accession):
        return True
    if not (study.samples and study.samples.is_file()):
        return False
    return LANE_COLUMN.search(head(study.samples, 1 << 16).decode("latin-1")) is not None
