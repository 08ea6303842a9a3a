"""Finding the columns of a feature annotation that name genes."""

import re
from collections.abc import Callable

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.io.tables import as_typed_ids, is_missing
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.identifiers.spelling import members
from pathshift.readers.values.columns import ANNOTATION, are_row_numbers, plain_name

Spelling = Callable[["pd.Series[str]"], "pd.Series[str]"]

ENTREZ_NAME = re.compile(r".*(entrez|locus.?link|ncbi.?gene).*|gene.?id|gene|gene_assignment")
GENE_NAMES = (
    re.compile(r".*symbol.*"),
    re.compile(r"gene|genes|gene.?id|.*gene.?names?|identifier|orf"),
    re.compile(r".*(ensembl|uniprot).*"),
)
"""What the other columns of gene ids are called, the most dependable first."""
VERSIONED = r"^(ENS[A-Z]*\d+|[NX][MRP]_\d+)(\.\d+)?(\|.*)?$"
NUMBERS = r"\d+([ ,;/|]+\d+)*"


def index_by_feature(annotation: pd.DataFrame, ids: pd.Index, source: str) -> pd.DataFrame:
    """Index an annotation by the study's ids, through the column that holds the most of them.

    An id that is not there as written is looked for in any letter case, and without its version.
    """
    written = pd.Series(ids, dtype="str")
    spell: Spelling
    for spell in (pd.Series, _plain_ids):
        wanted = set(spell(written).tolist())
        n_shared = [len(wanted.intersection(spell(c).tolist())) for _, c in annotation.items()]
        if 2 * max(n_shared) > len(wanted):
            break
    if not any(n_shared):
        raise InputError(
            source,
            f"has none of the study's ids ({examples(ids, 3)}); it starts with"
            f" {examples(annotation.iloc[:3, 0]) or 'no rows'}",
            "Give the annotation of the study's platform",
        )
    key = n_shared.index(max(n_shared))
    if spell(pd.Series([annotation.columns[key]])).iloc[0] in wanted:  # The table has no header.
        rows = [list(annotation.columns), *annotation.to_numpy().tolist()]
        annotation = pd.DataFrame(rows).rename(columns=lambda number: f"column {number + 1}")
    keys = annotation.iloc[:, key].reset_index(drop=True)
    is_there = written.map(set(keys.tolist()).__contains__).astype(bool)
    found = [_rows_of(written[is_there], keys, pd.Series)]
    if not is_there.all():
        found.append(_rows_of(written[~is_there], keys, _plain_ids))
    links = pd.concat(found).sort_values("row", kind="stable")
    columns = [n for n in range(annotation.shape[1]) if n != key]
    indexed = annotation.iloc[links["row"].to_numpy(), columns]
    return indexed.set_axis(pd.Index(links["id"]), axis=0)


def gene_columns(
    annotation: pd.DataFrame, genes: GeneTable, *, assume: bool
) -> list[pd.Series[str]]:
    """Return the columns that name genes, without their blanks: Entrez ids first, then symbols.

    A column of numbers counts only if it is named as Entrez ids, since lengths and positions are
    valid ids too. Where no column is named as genes, one counts if the gene table knows its words,
    or if it is the only column and the caller may `assume` that there is one.
    """
    named, unnamed = [], []
    for label, cells in annotation.items():
        name = str(label).lower()
        if name == "gene_assignment":
            cells = _assigned_entrez_ids(cells)
        cells = as_typed_ids(cells[~(is_missing(cells) | (cells == "---"))])
        some = cells.iloc[:: 1 + len(cells) // 300]
        if cells.empty or some.str.contains(r"\w \w").mean() > 0.5:
            continue
        is_other = ANNOTATION.fullmatch(plain_name(name)) and not ENTREZ_NAME.fullmatch(name)
        if assume and annotation.shape[1] == 1 and not is_other:
            named.append((0, cells))
        elif some.str.fullmatch(NUMBERS).mean() > 0.8:
            if ENTREZ_NAME.fullmatch(name) and not (
                len(cells) > 10
                and "entrez" not in name
                and are_row_numbers(cells.drop_duplicates())
            ):
                named.append((-1, cells.str.replace("|", ";")))
        elif tiers := [tier for tier, names in enumerate(GENE_NAMES) if names.fullmatch(name)]:
            named.append((tiers[0], cells))
        elif not genes.is_empty and some.nunique() > 2 and known_share(some, genes) > 0.5:
            unnamed.append((0, cells))
    fullest = max((len(cells) for _, cells in named), default=0)
    named.sort(key=lambda entry: (2 * len(entry[1]) < fullest, entry[0]))
    return [_one_row_each(cells) for _, cells in named or unnamed]


def known_share(ids: pd.Series[str], genes: GeneTable) -> float:
    """Return the share of the distinct ids that the gene table knows."""
    return len(genes.translate(ids.tolist())) / ids.nunique()


def _plain_ids(ids: pd.Series[str]) -> pd.Series[str]:
    """Spell ids in capitals, and Ensembl's and RefSeq's without a version or GENCODE's fields."""
    return ids.str.upper().str.replace(VERSIONED, r"\1", regex=True)


def _rows_of(ids: pd.Series[str], keys: pd.Series[str], spell: Spelling) -> pd.DataFrame:
    """Pair each id with every row whose key is spelt like it."""
    rows = pd.DataFrame({"key": spell(keys), "row": keys.index})
    return rows.merge(pd.DataFrame({"key": spell(ids), "id": ids}))


def _assigned_entrez_ids(cells: pd.Series[str]) -> pd.Series[str]:
    """Reduce Affymetrix's `NM_007315 // STAT1 // title // 2q32.2 // 6772 /// ...` to its ids."""
    return cells.str.findall(r"(?<!/)// (\d+)(?= ///|$)").str.join(";")


def _one_row_each(cells: pd.Series[str]) -> pd.Series[str]:
    """Join the genes of a feature that has several rows."""
    if cells.index.is_unique:
        return cells
    listed: dict[str, dict[str, None]] = {}
    for feature, cell in zip(cells.index.tolist(), cells.tolist(), strict=True):
        listed.setdefault(feature, {}).update(dict.fromkeys(members(cell)))
    return pd.Series(
        {feature: ";".join(found) for feature, found in listed.items()}, name=cells.name
    )
