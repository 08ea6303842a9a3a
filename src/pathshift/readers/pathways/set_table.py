"""Gene sets as a table: one row per member, with the columns `pathway gene` and `weight`."""

from collections import defaultdict
from collections.abc import Iterable
from math import isfinite
from statistics import fmean

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.io.tables import find_column, read_table, to_numbers
from pathshift.model.pathway import Pathway, one_line
from pathshift.readers.pathways.reading import Reading
from pathshift.readers.pathways.rows import Row, has_header, parse_genes
from pathshift.readers.pathways.signs import parse_sign

WEIGHT_COLUMNS = ("weight", "mor", "sign")
"""What the column of weights may be called, the preferred first."""

_SPELLINGS = (
    *(("pathway", "gene"), ("pathway", "genesymbol"), ("gs_name", "gene_symbol")),
    ("source", "target", "weight"),
)
"""The columns of the set and the gene: ours, OmniPath's, msigdbr's and decoupler's."""
_ANNOTATIONS = ("genesymbol", "label", "value", "record_id")
_OF_EDGES = ("pathway", "sign", "interaction", "effect", "is_stimulation")
_SUREST = 1000


def looks_like(rows: list[Row]) -> bool:
    """Tell whether a row is such a table's header."""
    return bool(_spelling(rows))


def _spelling(rows: list[Row]) -> tuple[str, ...]:
    """A table of edges has a source and a target too, but it names their pathway or their sign."""
    is_of_edges = any(has_header(rows, "target", name) for name in _OF_EDGES)
    found = (own for own in (*_SPELLINGS, _ANNOTATIONS) if has_header(rows, *own))
    return () if is_of_edges and has_header(rows, "source") else next(found, ())


def _from_annotations(table: pd.DataFrame) -> pd.DataFrame:
    """Turn OmniPath's row for each field into one for each gene, and keep each set's surest."""
    fields = table.drop_duplicates(["record_id", "genesymbol", "label"]).pivot(
        index=["record_id", "genesymbol"], columns="label", values="value"
    )
    sets = fields.reindex(columns=["pathway", "weight", "p_value"]).fillna("").reset_index()
    p = pd.to_numeric(sets["p_value"], errors="coerce")
    sets = sets.loc[p.sort_values(kind="stable").index]
    return sets.groupby("pathway").head(_SUREST).rename(columns={"genesymbol": "gene"})


def read(rows: list[Row], reading: Reading) -> None:
    """Read the sets. Without a column of weights, every gene counts alike."""
    names = _spelling(rows)
    table = read_table(reading.path, required=names, expected=WEIGHT_COLUMNS)
    if names == _ANNOTATIONS:
        table = _from_annotations(table)
    else:
        table = table.rename(columns={names[0]: "pathway", names[1]: "gene"})
    if not (weight := weight_column(table, reading.label)):
        if others := [name for name in table.columns if name not in ("", "pathway", "gene")]:
            detail = f"no column named weight, so all genes count alike; ignored {examples(others)}"
            reading.counts["files", "warning", detail] += 1
        table = table.assign(weight="1")
    columns = ["pathway", "gene", weight or "weight"]
    for id, weights in read_weights(table[columns], reading).items():
        reading.pathways.append(Pathway.build(id, id, [], weights=weights))


def weight_column(table: pd.DataFrame, source: str) -> str | None:
    """Return the column of weights. One without signs, beside one with them, is a confidence."""
    present = table.columns.str.lower()
    found = [find_column(table, name, source) for name in WEIGHT_COLUMNS if name in present]
    signed = (
        name
        for name in found
        if any(text.startswith("-") or parse_sign(text) == -1 for text in table[name].unique())
    )
    return next(signed, found[0] if found else None)


def read_weights(table: pd.DataFrame, reading: Reading) -> dict[str, dict[str, float]]:
    """Return each set's weights, from three columns of text: set, gene and weight."""
    table = table.set_axis(["set", "gene", "weight"], axis=1)
    is_note = table["gene"] == ""
    reading.drop("rows", "a note or a total, without genes", int(is_note.sum()))
    table = table[~is_note]
    numbers = to_numbers(table.set_index("gene")[["weight"]], reading.label)["weight"].tolist()
    nodes = {cell: parse_genes(cell, reading.label) for cell in table["gene"].unique().tolist()}
    listed: defaultdict[str, list[tuple[str, float]]] = defaultdict(list)
    for id, cell, weight in zip(
        table["set"].tolist(), table["gene"].tolist(), numbers, strict=True
    ):
        if not (id and isfinite(weight)):
            raise InputError(
                reading.label,
                f"the row '{examples(filter(None, (id, cell)))}' has no "
                + ("weight" if id else "pathway or regulator"),
                "Fill it in on every row",
            )
        listed[one_line(id)] += [(gene, weight) for gene in nodes[cell]]
    reading.check_spelling(dict.fromkeys(listed))
    sets = {id: merge_weights(listed[id]) for id in sorted(listed)}
    lost = sum(map(len, listed.values())) - sum(map(len, sets.values()))
    reading.drop("members", "listed twice, or with a weight of 0", lost)
    return sets


def merge_weights(weighted: Iterable[tuple[str, float]]) -> dict[str, float]:
    """Average the weights of a gene that is listed twice. A gene of weight 0 is no member."""
    listed: defaultdict[str, list[float]] = defaultdict(list)
    for gene, weight in weighted:
        listed[gene].append(weight)
    means = {gene: fmean(each) if len(each) > 1 else each[0] for gene, each in listed.items()}
    return {gene: mean for gene, mean in means.items() if mean}
