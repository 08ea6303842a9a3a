"""Matching the groups that a config names to the text in a sample sheet."""

import re
from collections.abc import Sequence
from contextlib import suppress
from unicodedata import normalize

import yaml

from pathshift.base.errors import InputError, examples

_YAML_BOOLEANS = {"yes": "true", "on": "true", "no": "false", "off": "false"}


def fold(label: str) -> str:
    """Reduce a label to what survives letter case, YAML and a spreadsheet's number format."""
    text = " ".join(normalize("NFKC", label).casefold().split()).rstrip(".,;")
    if "_" not in text:  # Python reads both 1_11 and 11_1 as 111.
        with suppress(ValueError):
            return repr(float(text))
    return _YAML_BOOLEANS.get(text, text)


def match_labels(
    wanted: Sequence[str], values: Sequence[str], column: str, source: str
) -> list[str]:
    """Return the sheet's own spelling of each wanted label."""
    spellings = _spellings(values)
    matched = []
    for label in wanted:
        found = spellings.get(fold(label), [])
        told_apart = label in found and sum(fold(other) == fold(label) for other in wanted) > 1
        if not found:
            raise InputError(
                source,
                f"no sample has '{label}' in the column '{column}'",
                f"Use one of its values: {examples(sorted(set(values) - {''}), 12)}",
            )
        if len(found) > 1 and not told_apart:
            raise _ambiguous(found, column, source)
        if label not in found and (others := _misread_as(label, values) - set(found)):
            cause = f"'{label}' could be {examples([*found, *sorted(others)])} in '{column}'"
            raise InputError(source, cause, "Write it as the sheet does, in quotes")
        matched.append(label if told_apart else found[0])
    if len(set(matched)) < len(matched):
        raise InputError(source, f"{examples(wanted)} name one group twice", "Name each group once")
    return matched


def require_one_spelling(values: Sequence[str], column: str, source: str) -> None:
    """Refuse a column in which `b1` and `B1` might be one level or two."""
    for found in _spellings(values).values():
        if len(found) > 1:
            raise _ambiguous(found, column, source)


def _misread_as(label: str, values: Sequence[str]) -> set[str]:
    """Return the values that YAML turns into `label`, as it does 012 into 10."""
    numbers = {value for value in values if re.fullmatch(r"0[0-7]+|[1-9]\d*(_\d+|:\d+)+", value)}
    return {value for value in numbers if str(yaml.safe_load(value)) == label}


def _spellings(values: Sequence[str]) -> dict[str, list[str]]:
    spellings: dict[str, list[str]] = {}
    for value in sorted(set(values)):
        spellings.setdefault(fold(value), []).append(value)
    return spellings


def _ambiguous(found: list[str], column: str, source: str) -> InputError:
    return InputError(
        source,
        f"the column '{column}' has values that differ only in spelling: {examples(found)}",
        "Spell them alike if they are the same, or give them different names",
    )
