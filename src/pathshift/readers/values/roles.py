"""What each column of a finished table is, by its name."""

import math
import re

from pathshift.readers.values.columns import plain_name

_CHANGE = "(fc|fold ?changes?|ratio)"
_Q = (
    r"p ?(val(ue)?s? ?)?adj(ust(ed)?)?|adj(usted)? ?p( ?val(ue)?s?)?|pvals adj"
    r"|fdr|fwer|[qs] ?val(ue)?s?"
)
_PATTERNS = {
    "logged q": rf"(?!.*{_CHANGE}).*log.*(\b|\d)({_Q}|q)\b.*",
    "logged p": rf"(?!.*{_CHANGE}).*log.*(\b|\d)p( ?val(ue)?s?)?\b.*|.*logp(val(ue)?)?",
    "q": rf"(.* )?({_Q})( .*)?|q",
    "p": r"(.* )?p ?val(ue)?s?( .*)?|p",
    "t": r"(moderated |mod )?[tz]|scores|wald"
    r"|(.* )?([tz] ?(stat(istic)?|value|score)|(?<!\bf )stat(istic)?)( .*)?",
    "square": r"f|lr|f stat(istic)?",
    "other": r"lfc ?se|se|b|df|ci [lr]|pct [12]|(.* )?(abs(olute)?|lower|upper|std error)( .*)?",
    "effect": rf"(.* )?((log ?(2|10)?|ln) ?{_CHANGE}|lfc|t test difference)( .*)?"
    r"|effect|estimate|beta|coef",
    "fold": r"(linear )?(fc|fold ?changes?)",
    "mean": r"ave ?expr|log ?cpm|mean",
    "count": r"base ?mean",
}
"""The first that matches a column's plain name counts."""

USUAL_COLUMNS = ("log2FoldChange", "pvalue", "logFC", "PValue", "P.Value", "avg_log2FC", "p_val")
"""These show which row is the header, where titles or empty rows leave a doubt."""


def roles_of(names: list[str]) -> dict[int, str]:
    """Return the role of each column that has one."""
    plain = list(map(plain_name, names))
    found = {
        number: next((role for role, form in _PATTERNS.items() if re.fullmatch(form, name)), "")
        for number, name in enumerate(plain)
    }
    if {"b", "se b"} <= set(plain):  # limma's B has no standard error.
        found[plain.index("b")] = "effect"
    return {number: role for number, role in found.items() if role}


def base_of(name: str, names: list[str], usual: float) -> float:
    """Return the base of a column's logarithms. Seurat 3's and sleuth's are natural ones."""
    plain = plain_name(name)
    is_sleuths = plain == "b" and "se b" in map(plain_name, names)
    if is_sleuths or re.search(r"\bln|^avg logfc$", plain):
        return math.e
    stated = re.search(r"log ?(2|10)(?!\d)", plain)
    return float(stated[1]) if stated else usual
