"""The little that preparing a study needs to know of its contrasts."""

from typing import NamedTuple

from pathshift.config import StudySettings


class Purpose(NamedTuple):
    """What the values are for. Most changes to a contrast leave it, and so the values, the same.

    Attributes:
        ratios: Whether a contrast compares the values with zero, which makes them log ratios.
        columns: The sheet's columns, in lower case, on which rows must agree to be merged.
    """

    ratios: bool
    columns: list[str]


def purpose_of(study: StudySettings) -> Purpose:
    """Sum up a study's contrasts."""
    contrasts = study.contrasts.values()
    ratios = any(contrast.ratios for contrast in contrasts)
    columns = [*study.covariates, study.block]
    for contrast in contrasts:
        columns += [*contrast.column, *contrast.where, *(contrast.covariates or ()), contrast.block]
    merges_rows = study.replicate_of or not (study.expression or study.accession)
    return Purpose(ratios, sorted({name.casefold() for name in columns if name and merges_rows}))
