"""From a finished table's columns of numbers to each gene's log2 effect and signed statistic.

A column's name says what it should be. Its values, and the other columns, have to bear that out.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger
from pathshift.readers.values.roles import base_of
from pathshift.readers.values.scale import LARGEST_LOG

HUGE = 1e300
"""What stands for infinity."""
SIGNIFICANT = 0.1
"""A table of many genes without a p-value above this has been cut down to its significant ones."""

_RESULTS = "effect", "fold", "t", "square", "p", "q"
_FEW, _MANY = 20, 50
_ALL_GENES = "Give the unfiltered table, with every gene that was tested, and not a list of hits"
_SAY_WHICH = "Set the contrast's statistic to a signed column, or its effect and p_value"


class _Column(NamedTuple):
    role: str
    name: str
    values: pd.Series[float]
    is_named: bool


def signed_statistics(
    numbers: pd.DataFrame,
    read: Sequence[tuple[str, str, bool]],
    names: list[str],
    is_closed: bool,
    path: Path,
    qc: Ledger,
) -> tuple[pd.DataFrame, str]:
    """Return each gene's `effect`, `t`, `mean` and `count`, and say which columns they are from.

    Args:
        numbers: The columns that have a role.
        read: Each one's role and name, and whether the contrast names it.
        names: All the table's columns.
        is_closed: Whether only those that the contrast names may give the result.
        path: The file.
        qc: Where to count the infinite values.
    """
    index, numbers = numbers.index, numbers.reset_index(drop=True)
    found = [
        _plain(_Column(role, name, values, is_named), names)
        for (role, name, is_named), (_, values) in zip(read, numbers.items(), strict=True)
        if values.notna().any()
    ]
    for column in found:
        if column.role in ("p", "q"):
            _check_p_values(column, path, is_used=column.is_named or not is_closed)
    named = {own.role for own in found if own.is_named}
    passed_over = set(_RESULTS) if is_closed else set()
    if named & {"p", "q"}:
        passed_over |= {"t", "square", "p", "q"}
    if named & {"effect", "fold"}:
        passed_over |= {"effect", "fold"}
    found = [own for own in found if own.is_named or own.role not in passed_over]
    given = _one_of_each(found, path)
    if not (lead := _effect(given, path, qc) or given.get("t")):
        raise InputError(path, "has no gene with a result", _ALL_GENES)
    effect = lead.values if lead.role == "effect" else _capped(lead.values, HUGE / 10, qc)
    if not effect.min() < 0 < effect.max():
        cause = (
            f"has values of one sign in '{lead.name}', as p-values, ratios or a filtered list do"
        )
        remedy = "Give a log fold change or a signed statistic, for every gene that was tested"
        raise InputError(path, cause, remedy)
    t, how = _statistic(given, lead._replace(values=effect), path, qc)
    sizes = t.abs().dropna()
    if len(sizes) >= _MANY and sizes.min() > 0.3 * sizes.median():
        cause = f"has no gene near 0 in {how}, so it lists only the top genes"
        raise InputError(path, cause, _ALL_GENES)

    if effect.isna().any():
        effect = effect.fillna(t * (effect / t[t != 0]).abs().median())
    count = given["count"].values if "count" in given else np.nan
    mean = given["mean"].values if "mean" in given else np.log2(np.maximum(count, 0) + 1)
    values = pd.DataFrame({"effect": effect, "t": t, "mean": mean, "count": count})
    return values.set_axis(index), f"effect: {_called(lead)}; statistic: {how}"


def _called(column: _Column) -> str:
    return f"'{column.name}'"


def _plain(column: _Column, names: list[str]) -> _Column:
    """Undo the logarithm of p-values, and bring that of fold changes to base 2."""
    role, name, values, _ = column
    if role.startswith("logged"):
        return column._replace(role=role[-1], values=base_of(name, names, 10) ** -values.abs())
    if role in ("effect", "t") and (base := base_of(name, names, 2)) != 2:
        return column._replace(values=values * np.log2(base))
    return column


def _one_of_each(found: list[_Column], path: Path) -> dict[str, _Column]:
    """Return each role's column. Any other of that role must be derived from it."""
    given: dict[str, _Column] = {}
    for role in dict.fromkeys(own.role for own in found):
        rivals = [own for own in found if own.role == role]
        rivals = [own for own in rivals if own.is_named] or rivals
        if role in ("effect", "t"):
            rivals = [own for own in rivals if own.values.min() < 0] or rivals[:1]
        elif role in ("p", "q"):
            rivals.sort(key=lambda own: own.values.mean())
        if all(_follows(own, rivals[0]) for own in rivals[1:]):
            given[role] = rivals[0]
        elif role in ("effect", "t", "p") or (role == "fold" and "effect" not in given):
            tests = examples(own.name for own in rivals)
            raise InputError(path, f"has the results of several tests ({tests})", _SAY_WHICH)
    return given


def _follows(other: _Column, first: _Column) -> bool:
    """Whether a column only adjusts the first one's p-values, or shrinks its changes."""
    if other.role in ("p", "q"):
        in_order = other.values[first.values.sort_values(kind="stable").dropna().index].dropna()
        return bool((in_order >= 0.9 * in_order.cummax()).mean() > 0.99)
    is_called_so = re.search(r"(?i)shr[iu]nk|apeglm|ashr|mle", other.name + first.name)
    return bool(is_called_so and (other.values * first.values < 0).mean() < 0.01)


def _effect(given: dict[str, _Column], path: Path, qc: Ledger) -> _Column | None:
    """Return the log2 fold changes. Linear ones beside them show the base of their logarithm."""
    effect, fold = given.get("effect"), given.get("fold")
    if fold and (fold.values.min() >= 0 or not (fold.values.abs() < 1).any()):
        ratios = fold.values.abs().clip(1 / HUGE)
        logs = np.where(fold.values < 0, -1, 1) * np.log2(ratios)
        slope = (logs / effect.values[effect.values != 0]).median() if effect else np.nan
        if not effect or np.isclose(slope, np.log2([np.e, 10]), 0.02).any():
            effect = fold._replace(role="effect", values=pd.Series(logs))
    elif fold and not effect:
        cause = f"has values in '{fold.name}' that no fold change takes"
        raise InputError(path, cause, "Name the column logFC if they are logarithms")
    if not effect:
        return None
    sizes = effect.values.abs()
    is_infinite = (sizes >= HUGE / 10) | (effect.name == getattr(fold, "name", None)) & (
        sizes > 900
    )
    if ((sizes > LARGEST_LOG) & ~is_infinite).mean() > 0.005:
        cause = f"reaches {sizes[~is_infinite].max():g} in '{effect.name}', which is no log2 change"
        remedy = "Test the logarithms of the values, or set the contrast's statistic to go by that"
        raise InputError(path, cause, remedy)
    return effect._replace(values=_capped(effect.values, LARGEST_LOG, qc))


def _statistic(
    given: dict[str, _Column], lead: _Column, path: Path, qc: Ledger
) -> tuple[pd.Series[float], str]:
    signs = pd.Series(np.sign(lead.values))
    # DESeq2's likelihood ratio is a `stat` without sign.
    if lead.role != "t" and (own := given.get("t")) and own.values.min() < 0:
        t = _capped(own.values, HUGE / 10, qc)
        if (t * signs < 0).sum() > (t * signs > 0).sum() / 4:
            cause = f"gives '{own.name}' and '{lead.name}' opposite signs"
            raise InputError(path, cause, "Set the contrast's statistic to the right one")
        return t, _called(own)
    is_statistic = lead.role == "t" and not any(
        own.is_named for own in given.values() if own.role in ("p", "q")
    )
    if not is_statistic and (own := given.get("square")):
        return signs * _capped(own.values, HUGE / 10, qc).clip(
            0
        ) ** 0.5, f"signed root of {_called(own)}"
    if not is_statistic and (own := given.get("p") or given.get("q")):
        p = own.values
        z = -special.ndtri(p.clip(max(p[p > 0].min(), 1e-300)) / 2)
        return signs * z, f"signed z of {_called(own)}"
    return lead.values, _called(lead)


def _capped(values: pd.Series[float], limit: float, qc: Ledger) -> pd.Series[float]:
    """Give the values beyond a limit the size of the largest within it."""
    is_beyond = values.abs() > limit
    qc.record("values", "changed", is_beyond.sum(), "infinite, and capped at the largest other one")
    largest = values[~is_beyond].abs().max()
    return values.clip(-largest, largest)


def _check_p_values(column: _Column, path: Path, *, is_used: bool) -> None:
    p = column.values
    if is_used and (p.min() < 0 or p.max() > 1):
        cause = f"has values outside 0 to 1 in '{column.name}'"
        raise InputError(path, cause, "Give plain p-values, or begin the column's name with -log10")
    if p.nunique() > _FEW and p.min() >= 0 and p.max() <= SIGNIFICANT:
        cause = "lists only significant genes, and pathways are ranked against all the others"
        raise InputError(path, cause, _ALL_GENES)
