"""Which genes each feature measures."""

from typing import NamedTuple

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.identifiers.spelling import members
from pathshift.readers.study.annotation import gene_columns, index_by_feature, known_share
from pathshift.readers.study.entrez import are_entrez_ids, could_pass_for_entrez_ids
from pathshift.readers.values.measurements import Measurements

MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|mrz|mär|okt|dez)"
DATE = (
    rf"(?i)\d\d?[-. /]+{MONTH}([-. /]+\d+)?|{MONTH}[- ]\d\d"
    r"|\d{4}[-/]\d\d?[-/]\d\d?( 00:00:00)?|\d\d?[-/.]\d\d?[-/.]\d{2,4}"
)
DAY_NUMBER = r"(3[6-9]|4\d)\d{3}"
"""A date from about 2000 to 2035, as a spreadsheet counts days."""


class Assignment(NamedTuple):
    """The genes of each feature that has any, and the gene ids as the files wrote them."""

    genes_of: dict[str, tuple[str, ...]]
    written: list[str]


def assign_genes(
    measured: Measurements,
    annotation: pd.DataFrame | None,
    source: str,
    genes: GeneTable,
    qc: Ledger,
    *,
    declared: bool,
) -> Assignment:
    """Name each feature's genes: by the user's annotation, the files' own, or the feature's id.

    Args:
        measured: The study as it was read.
        annotation: The user's annotation, if any.
        source: The file that the annotation is from.
        genes: The run's gene table.
        qc: Where to count what could not be named.
        declared: Whether the config's `gene_column` chose the ids.
    """
    ids = pd.Series(measured.values.index.unique(), name="id")
    ids.index = pd.Index(ids)
    table = measured.annotation if annotation is None else annotation
    columns = []
    if table is not None:
        indexed = index_by_feature(table, ids.index, source)
        columns = gene_columns(indexed, genes, assume=annotation is not None)
        if not columns and annotation is not None:
            raise InputError(
                source,
                f"has no column of genes among {examples(table.columns, 8)}",
                "Name one 'entrez_id' or 'symbol'",
            )
    are_numbers = ids.str.isdigit().mean() > 0.9
    are_mere_numbers = are_numbers and not are_entrez_ids(
        ids[ids.str.isdigit()], measured, columns, genes, declared=declared
    )
    needs_annotation = (
        annotation is not None
        or measured.probes
        or measured.transcripts
        or are_mere_numbers
        or ids.str.match("IPI").mean() > 0.5
        or known_share(ids, genes) < 0.1
    )
    if columns and needs_annotation:
        return _by_annotation(ids, columns, genes, qc)
    _refuse_unmappable(ids, measured, are_mere_numbers=are_mere_numbers)
    if needs_annotation and not genes.is_empty:
        _refuse_transposed(measured, genes)
    return _by_own_ids(ids, columns, genes, qc)


def _by_annotation(
    ids: pd.Series[str], columns: list[pd.Series[str]], genes: GeneTable, qc: Ledger
) -> Assignment:
    """Use the annotation's columns; without a gene table, only its best, as it is written."""
    columns = [
        _without_dates(column, qc) for column in (columns[:1] if genes.is_empty else columns)
    ]
    found = Assignment({}, []) if genes.is_empty else _look_up(columns, genes, qc)
    if not found.genes_of:
        best = columns[0]
        genes_of = {str(feature): tuple(dict.fromkeys(members(c))) for feature, c in best.items()}
        found = Assignment({feature: g for feature, g in genes_of.items() if g}, best.tolist())
        qc.record("features", "kept", len(found.genes_of), f"named by '{best.name}', as written")
    lost = [feature for feature in ids.tolist() if feature not in found.genes_of]
    qc.record("features", "dropped", len(lost), f"no gene in the annotation: {examples(lost)}")
    if len(lost) > 0.9 * len(ids):
        qc.record("features", "warning", len(lost), "without a gene: is this the right annotation?")
    return found


def _by_own_ids(
    ids: pd.Series[str], columns: list[pd.Series[str]], genes: GeneTable, qc: Ledger
) -> Assignment:
    """Use the features' ids, then the columns beside them. An unknown id stays as it is."""
    names = _without_dates(ids, qc)
    genes_of = {}
    if not genes.is_empty:
        genes_of = _look_up([names, *(_without_dates(c, qc) for c in columns)], genes, qc).genes_of
        unknown = [name for name in names.tolist() if name not in genes_of]
        detail = f"not in the gene table, so matched as written: {examples(unknown)}"
        qc.record(
            "features", "warning" if 2 * len(unknown) > len(ids) else "kept", len(unknown), detail
        )
    return Assignment({name: (name,) for name in names.tolist()} | genes_of, names.tolist())


def _look_up(columns: list[pd.Series[str]], genes: GeneTable, qc: Ledger) -> Assignment:
    """Give each feature the genes of the first of its cells that the gene table knows."""
    found = Assignment({}, [])
    for column in columns:
        cells = zip(column.index.tolist(), column.tolist(), strict=True)
        waiting = {feature: cell for feature, cell in cells if feature not in found.genes_of}
        known = genes.translate(waiting.values())
        named = {feature: known[cell] for feature, cell in waiting.items() if cell in known}
        if len(named) > len(found.genes_of):
            found.written[:] = waiting.values()
        found.genes_of.update(named)
        qc.record("features", "kept", len(named), f"mapped to genes by '{column.name}'")
    return found


def _without_dates(names: pd.Series[str], qc: Ledger) -> pd.Series[str]:
    """Set aside names like 1-Mar, which could be MARCH1 or MARC1, and report every one."""
    dates = names.str.fullmatch(DATE)
    if names.str.isdigit().mean() < 0.1:
        dates |= names.str.fullmatch(DAY_NUMBER)
    detail = (
        "left out, as a spreadsheet turned their gene names into dates; restore the names:"
        f" {examples(names[dates].unique(), 100)}"
    )
    qc.record("features", "warning", dates.sum(), detail)
    return names[~dates]


def _refuse_transposed(measured: Measurements, genes: GeneTable) -> None:
    names = measured.values.columns.to_series()
    if len(names) > len(measured.values) and known_share(names, genes) > 0.8:
        cause = f"has genes in columns ({examples(names, 3)})"
        raise InputError(measured.source, cause, "Transpose it: one column for each sample")


def _refuse_unmappable(
    ids: pd.Series[str], measured: Measurements, *, are_mere_numbers: bool
) -> None:
    if ids.str.match("IPI").mean() > 0.5:
        raise InputError(
            measured.source,
            f"has ids of the retired IPI database ({examples(ids, 2)}), which no gene table maps",
            "Search against a UniProt FASTA, or set annotation to a table from IPI ids to genes",
        )
    if not (are_mere_numbers and could_pass_for_entrez_ids(ids[ids.str.isdigit()])):
        return
    column = measured.id_column
    settle = f"set gene_column: {column}" if column else "head their column entrez_id"
    raise InputError(
        measured.source,
        f"numbers its {'probes' if measured.probes else 'rows'} ({examples(ids, 3)}),"
        " and those numbers would pass for Entrez ids",
        ("Set annotation to the platform's file" if measured.probes else "Add a column of genes")
        + f"; or, if they are Entrez ids, {settle}",
    )
