"""Which columns of a finished table say how each gene changed, and the signed statistic in them."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from pathshift.base.errors import InputError, examples
from pathshift.io.tables import find_column
from pathshift.readers.values import columns
from pathshift.readers.values.layouts import PLAIN, Quantity
from pathshift.readers.values.matrix import chosen_ids, read_blocks
from pathshift.readers.values.measurements import Measurements
from pathshift.readers.values.recognition import Table
from pathshift.readers.values.sample_columns import Block

_CHANGE = "(fc|fold ?changes?|ratio)"
ROLES = {
    "q": r"(.* )?(p ?(val(ue)?s? ?)?adj(ust(ed)?)?|adj(usted)? ?p( ?val(ue)?s?)?|pvals adj"
    r"|fdr|fwer|[qs] ?val(ue)?s?)( .*)?|q",
    "p": r"(.* )?p ?val(ue)?s?( .*)?|p",
    "t": r"(moderated |mod )?[tz]( ?(stat(istic)?|value|score))?|(wald |test )?stat(istic)?|scores",
    "square": r"f|lr",
    "effect": rf"(.* )?(log ?2? ?{_CHANGE}|lfc(?! ?se))( .*)?|effect|estimate|beta|coef",
    "fold": r"fc|fold ?changes?",
    "mean": r"ave ?expr|log ?cpm|mean",
    "count": r"base ?mean",
    "other": r"lfc ?se|se|b|df|ci [lr]|pct [12]",
}
"""What each column is, by the first pattern that its plain name matches."""
USUAL_COLUMNS = ("log2FoldChange", "pvalue", "logFC", "PValue", "P.Value", "avg_log2FC", "p_val")
"""These show which row is the header, where titles or empty rows leave a doubt."""
SIGNIFICANT = 0.1
"""A table of many genes without a p-value above this has been cut down to its significant ones."""

_LOGGED_P = re.compile(r".*log.*\b(p|p ?val(ue)?s?|padj|fdr|q)\b.*|.*log ?\d* ?p(adj|val(ue)?)?")
_FEW = 20
_ALL_GENES = "Give the unfiltered table, with every gene that was tested"


class Statistics(NamedTuple):
    """A table's `effect`, `t`, `mean` and `count` as the values of `measured`, and their source.

    `has_scale` says whether `t` is known to be a t or a z.
    """

    measured: Measurements
    description: str
    has_scale: bool


def read_statistics(
    table: Table, path: Path, gene_column: str | None, statistic: str | None
) -> Statistics:
    """Read the genes that have a result. `statistic` names the one column to go by."""
    table = Table(PLAIN, table.cells)
    names, ids = list(table.cells.columns), chosen_ids(table, gene_column, path)
    roles = {n: role for n, name in enumerate(names) if n not in ids and (role := _role(name))}
    if statistic:
        chosen = names.index(find_column(table.cells, statistic, path))
        used = {chosen: "fold" if roles.get(chosen) == "fold" else "t"}
    else:
        used = _choose(table, roles, ids, path)
    unread = {n: names[n] for n in roles if n not in used}
    measured = read_blocks(table, [Block(Quantity(), used, unread)], ids, path)
    called = {role: f"'{names[n]}'" for n, role in used.items()}
    values, how = _signed(measured.values, called, path)
    has_result = values[["effect", "t"]].notna().all(axis=1)
    measured.qc.record("features", "read", len(values), str(path))
    measured.qc.record("features", "dropped", (~has_result).sum(), "without a result")
    measured.values = values[has_result]
    column = f", ids in '{measured.id_column}'" if measured.id_column else ""
    is_named_t = any(role == roles.get(n) == "t" for n, role in used.items())
    has_scale = is_named_t or not measured.values["t"].equals(measured.values["effect"])
    return Statistics(measured, f"finished table{column}; {how}", has_scale)


def _role(name: str) -> str | None:
    plain = columns.plain_name(name)
    if _LOGGED_P.fullmatch(plain):
        return "other"
    return next((role for role, pattern in ROLES.items() if re.fullmatch(pattern, plain)), None)


def _choose(table: Table, roles: dict[int, str], ids: list[int], path: Path) -> dict[int, str]:
    """Return the columns to read. Without a known name, one column of numbers must stand alone."""
    names, held = list(table.cells.columns), list(roles.values())
    remedy = "Set the contrast's statistic to the column of signed changes"
    for role in ("effect", "t", "p", *(() if "effect" in held else ("fold",))):
        if len(rivals := [names[n] for n in roles if roles[n] == role]) > 1:
            raise InputError(path, f"has the results of several tests ({examples(rivals)})", remedy)
    used = {n: role for n, role in roles.items() if role != "other" and held.count(role) == 1}
    if {"effect", "fold", "t"} & set(held):
        return used
    some = table.cells.iloc[:: 1 + len(table.cells) // 300].fillna("")
    numbers = [
        n
        for n, name in enumerate(names)
        if n not in (*roles, *(ids or [0]))
        and not columns.is_id_name(name)
        and columns.can_be_sample("values", some.iloc[:, n])
    ]
    if not numbers:
        beside = f"only {examples(names[n] for n in roles)}" if roles else "no numbers"
        cause = f"does not say which way each gene changed: it has {beside}"
        raise InputError(path, cause, "Add the log fold change, or a signed statistic")
    if len(numbers) > 1 or roles:
        cause = f"could have its statistic in {examples(names[n] for n in numbers)}"
        raise InputError(path, cause, remedy)
    return {numbers[0]: "t"}


def _signed(given: pd.DataFrame, called: dict[str, str], path: Path) -> tuple[pd.DataFrame, str]:
    """Return each gene's effect, statistic and mean, and say which columns they are from."""
    given = given.dropna(axis=1, how="all")
    if "fold" in given and "effect" not in given:
        given = given.assign(effect=_logarithms(given["fold"], called["fold"], path))
        called = called | {"effect": f"log2 of {called['fold']}"}
    lead = "effect" if "effect" in given else "t"
    if lead not in given:
        raise InputError(path, "has no gene with a result", _ALL_GENES)
    effect = given[lead]
    if not effect.min() < 0 < effect.max():
        raise InputError(
            path,
            f"has values of one sign in {called[lead]}, as p-values, ratios or a filtered list do",
            "Give a log fold change or a signed statistic, for every gene that was tested",
        )
    p_role = next((role for role in ("p", "q") if role in given), None)
    if p_role:
        _check_p_values(given[p_role], called[p_role], path)

    t, how = effect, called[lead]
    if "t" in given and given["t"].min() < 0:  # DESeq2's likelihood ratio is a `stat` without sign.
        t, how = given["t"], called["t"]
        if (t * effect < 0).sum() > (t * effect > 0).sum() / 4:
            cause = f"gives {called['t']} and {called[lead]} opposite signs"
            raise InputError(path, cause, "Set the contrast's statistic to the right one")
    elif "square" in given:
        t, how = (
            np.sign(effect) * given["square"].clip(0) ** 0.5,
            f"signed root of {called['square']}",
        )
    elif p_role:
        p = given[p_role]
        z = -special.ndtri(p.clip(max(p[p > 0].min(), 1e-300)) / 2)
        t, how = np.sign(effect) * z, f"signed z of {called[p_role]}"
    mean = np.log2(given["count"].clip(0) + 1) if "count" in given else given.get("mean", np.nan)
    values = given.assign(effect=effect, t=t, mean=mean)
    values = values.reindex(columns=["effect", "t", "mean", "count"])
    return values, f"effect: {called[lead]}; statistic: {how}"


def _logarithms(fold: pd.Series[float], name: str, path: Path) -> pd.Series[float]:
    """Take ratios, or fold changes that write a halving as -2."""
    if fold.min() < 0 and (fold.abs() < 1).any():
        cause = f"has values in {name} that no fold change takes"
        raise InputError(path, cause, "Name the column logFC if they are logarithms")
    return pd.Series(np.sign(fold) * np.log2(fold.abs().where(fold != 0)))


def _check_p_values(p: pd.Series[float], name: str, path: Path) -> None:
    if p.min() < 0 or p.max() > 1:
        raise InputError(path, f"has values outside 0 to 1 in {name}", "Give plain p-values")
    if p.nunique() > _FEW and p.max() <= SIGNIFICANT:
        cause = "lists only significant genes, and pathways are ranked against all the others"
        raise InputError(path, cause, _ALL_GENES)
