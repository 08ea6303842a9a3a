"""Readers of HGNC, NCBI gene_info and UniProt idmapping files.

Each returns the file's species and its names: a table with the columns `name`, `gene` and `kind`.
"""

import re
from collections.abc import Mapping
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from pathshift.base.errors import InputError
from pathshift.base.organisms import find_organism
from pathshift.io.files import head, open_binary
from pathshift.io.tables import read_table
from pathshift.readers.identifiers.spelling import UNIPROT


class Kind(IntEnum):
    """What a name is to its gene. Where two genes share a name, the lower kind has it."""

    APPROVED = 0
    ACCESSION = 1
    SYMBOL = 2
    PREVIOUS = 3
    ALIAS = 4


class Names(NamedTuple):
    """One file's names. Where files disagree, the one with the lower `precedence` is believed."""

    precedence: int
    organism: str | None
    table: pd.DataFrame


HGNC_COLUMNS = {
    "entrez_id": ("ncbi_gene_id", "ncbi_gene_id_supplied_by_ncbi", "entrez_gene_id", "entrezid"),
    "symbol": ("approved_symbol",),
    "hgnc_id": (),
    "ensembl_gene_id": ("ensembl_id_supplied_by_ensembl",),
    "uniprot_ids": ("uniprot_id_supplied_by_uniprot", "uniprot_accession"),
    "refseq_accession": ("refseq_ids",),
    "prev_symbol": ("previous_symbols", "previous_symbol"),
    "alias_symbol": ("alias_symbols",),
}
"""The columns of HGNC's complete set, and what its custom downloads call them."""

IDMAPPING_KINDS = {
    "UniProtKB-ID": Kind.ACCESSION,
    "Ensembl": Kind.ACCESSION,
    "Ensembl_PRO": Kind.ACCESSION,
    "RefSeq": Kind.ACCESSION,
    "Gene_Name": Kind.SYMBOL,
    "Gene_Synonym": Kind.ALIAS,
}
SELECTED_COLUMNS = {
    1: "UniProtKB-ID",
    2: "GeneID",
    3: "RefSeq",
    12: "NCBI_TaxID",
    18: "Ensembl",
    20: "Ensembl_PRO",
}
"""Where `idmapping_selected.tab` has what the `.dat` file names in its second column."""


def read_names(path: Path) -> Names:
    """Read a gene table of any of the three kinds, told apart by content."""
    first_line = head(path, 1 << 16).lstrip(b"\xef\xbb\xbf").split(b"\n")[0].decode("latin-1")
    if re.match(rf"{UNIPROT}(-\d+)?\t", first_line):
        return _read_idmapping(path, first_line.count("\t") + 1)
    spellings = {other: name for name, others in HGNC_COLUMNS.items() for other in others}
    table = read_table(path, expected=["GeneID", "Approved symbol", *HGNC_COLUMNS])
    names = ["_".join(re.findall("[a-z]+", column.lower())) for column in table.columns]
    table.columns = pd.Index([spellings.get(name, name) for name in names])
    table = table.loc[:, ~table.columns.duplicated()]
    if {"tax_id", "geneid", "symbol"} <= set(table.columns):
        return _read_gene_info(table, path)
    if {"hgnc_id", "symbol"} <= set(table.columns) or {"symbol", "entrez_id"} <= set(table.columns):
        return _read_hgnc(table)
    raise InputError(
        path,
        "is not a gene table",
        "Give HGNC's complete set, an NCBI gene_info file or a UniProt idmapping file",
    )


def _read_hgnc(table: pd.DataFrame) -> Names:
    organism = "Homo sapiens" if "hgnc_id" in table else None
    if "status" in table:
        table = table[~table["status"].str.contains("withdrawn", case=False)]
    table = table.reindex(columns=list(HGNC_COLUMNS), fill_value="")
    entrez = table["entrez_id"].str.extract(r"^(\d+)(?:\.0)?$", expand=False)
    table = table.assign(entrez_id=entrez.fillna(""), gene=entrez.fillna(table["symbol"]))
    kinds = dict.fromkeys(HGNC_COLUMNS, Kind.ACCESSION)
    kinds |= {"symbol": Kind.APPROVED, "prev_symbol": Kind.PREVIOUS, "alias_symbol": Kind.ALIAS}
    return Names(0, organism, _stack(table, kinds))


def _read_gene_info(table: pd.DataFrame, path: Path) -> Names:
    taxon = _main_taxon(table["tax_id"], path)
    table = table[(table["tax_id"] == taxon) & (table["symbol"] != "NEWENTRY")]
    kinds = {
        "symbol_from_nomenclature_authority": Kind.APPROVED,
        "geneid": Kind.ACCESSION,
        "dbxrefs": Kind.ACCESSION,
        "symbol": Kind.SYMBOL,
        "locustag": Kind.PREVIOUS,
        "synonyms": Kind.ALIAS,
    }
    table = table.reindex(columns=list(kinds), fill_value="")
    # "MIM:138670|HGNC:HGNC:5|Ensembl:ENSG00000121410": each id that is unambiguous on its own.
    links = table["dbxrefs"].str.replace(r"(^|\|)[^:|]+:(\d+\b)?", r"\1", regex=True)
    table = table.assign(gene=table["geneid"], dbxrefs=links)
    return Names(1, _organism_name(taxon), _stack(table, kinds))


def _read_idmapping(path: Path, width: int) -> Names:
    links = _read_links(path, width)
    by_type = {name: links[links["type"] == name] for name in (*IDMAPPING_KINDS, "GeneID")}
    entrez, symbols = by_type["GeneID"], by_type["Gene_Name"]
    genes = pd.concat([entrez, symbols[~_among(symbols["protein"], entrez["protein"])]])
    genes = genes[["protein", "name"]].rename(columns={"name": "gene"})
    of_one_gene = genes.drop_duplicates("protein", keep=False)
    parts = [
        genes.assign(name=genes["protein"], kind=Kind.ACCESSION),
        entrez.assign(gene=entrez["name"], kind=Kind.ACCESSION),
        *(
            by_type[name].merge(genes if name == "UniProtKB-ID" else of_one_gene).assign(kind=kind)
            for name, kind in IDMAPPING_KINDS.items()
        ),
    ]
    table = pd.concat(parts)[["name", "gene", "kind"]]
    table["name"] = table["name"].str.replace(r"^(ENS\w+|[NX]P_\d+)\.\d+$", r"\1", regex=True)
    taxa = links.loc[links["type"] == "NCBI_TaxID", "name"]
    if taxa.empty:
        taxa = by_type["UniProtKB-ID"]["name"].str.replace(".*_", "", regex=True)
    return Names(2, _organism_name(_main_taxon(taxa, path)) if len(taxa) else None, table)


def _read_links(path: Path, width: int) -> pd.DataFrame:
    """Stream an idmapping file, keeping `protein type name` for the few types that name genes."""
    columns = [str(number) for number in range(width)]
    try:
        with open_binary(path) as stream:
            batches = pyarrow.csv.open_csv(
                stream,
                pyarrow.csv.ReadOptions(column_names=columns, use_threads=False),
                pyarrow.csv.ParseOptions(delimiter="\t", quote_char=False),
                pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(columns, pa.string())),
            )
            parts = [part for batch in batches for part in _links_in(batch)]
    except pa.ArrowInvalid as error:
        raise InputError(
            path, "has rows of different lengths", "Download UniProt's idmapping file again"
        ) from error
    links = pa.Table.from_batches(parts).to_pandas().set_axis(["protein", "type", "name"], axis=1)
    links["protein"] = links["protein"].str.replace(r"-\d+$", "", regex=True)
    return _split(links, "; ")


def _links_in(batch: pa.RecordBatch) -> list[pa.RecordBatch]:
    if batch.num_columns == 3:
        return [
            batch.filter(
                pc.is_in(batch[1], pa.array([*IDMAPPING_KINDS, *SELECTED_COLUMNS.values()]))
            )
        ]
    return [
        pa.record_batch([batch[0], pa.repeat(name, len(batch)), batch[column]], names=list("012"))
        for column, name in SELECTED_COLUMNS.items()
        if column < batch.num_columns
    ]


def _among(values: pd.Series[str], others: pd.Series[str]) -> pd.Series[bool]:
    return pd.Series(pc.is_in(pa.array(values), pa.array(others)), index=values.index, dtype=bool)


def _stack(table: pd.DataFrame, kinds: Mapping[str, Kind]) -> pd.DataFrame:
    """List the names in these columns, which may hold several to a cell."""
    parts = [
        pd.DataFrame({"name": table[column], "gene": table["gene"], "kind": int(kind)})
        for column, kind in kinds.items()
    ]
    return _split(pd.concat(parts), "|", ", ")


def _split(table: pd.DataFrame, separator: str, *others: str) -> pd.DataFrame:
    """Give each of a cell's names its own row, and drop the blanks."""
    cells = pa.chunked_array(pa.array(table["name"])).combine_chunks()
    for other in others:
        cells = pc.replace_substring(cells, other, separator)
    lists = pc.split_pattern(cells, separator)
    table = table.take(pc.list_parent_indices(lists).to_numpy()).reset_index(drop=True)
    table["name"] = lists.flatten().to_pandas()
    return table[(table["name"] != "") & (table["name"] != "-")]


def _main_taxon(taxa: pd.Series[str], path: Path) -> str:
    """Return the file's species; NCBI adds a few rows of subspecies."""
    shares = taxa.value_counts(normalize=True)
    if shares.empty or shares.iloc[0] <= 0.8:
        cause = "has no genes" if shares.empty else "holds the genes of several species"
        raise InputError(path, cause, "Give the file of the study's species alone")
    return str(shares.index[0])


def _organism_name(taxon: str) -> str:
    known = find_organism(taxon)
    return known.scientific_name if known else f"taxon {taxon}"
