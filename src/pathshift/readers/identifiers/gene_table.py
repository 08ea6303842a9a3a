"""The index from every name of a gene to its id."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from pathshift.base.errors import InputError
from pathshift.readers.identifiers.formats import Kind, read_names
from pathshift.readers.identifiers.spelling import lookup_keys, members

SCHEMA = pa.schema([(name, pa.string()) for name in ("key", "gene", "symbol")])


@dataclass(frozen=True)
class GeneTable:
    """The genes of one species. A gene's id is its Entrez id, or its symbol if it has none.

    Attributes:
        index: A row for each upper-case name (`key`) of each `gene`. One row of a gene, whose key
            is its id, holds its `symbol`.
        organism: The scientific name, if the tables state it.
    """

    index: pa.Table
    organism: str | None = None

    @classmethod
    def empty(cls) -> Self:
        """Return the table under which every id is its own gene."""
        return cls(SCHEMA.empty_table())

    @classmethod
    def read(cls, paths: Iterable[Path]) -> Self:
        """Merge HGNC, NCBI gene_info and UniProt idmapping files, in any order."""
        files = {path: read_names(path) for path in paths}
        if not files:
            return cls.empty()
        species = {names.organism: path for path, names in files.items() if names.organism}
        if len(species) > 1:
            listed = " and ".join(f"{path} is for {name}" for name, path in species.items())
            raise InputError("genes", listed, "Give tables of one species")
        for path, names in files.items():
            if names.table.empty:
                raise InputError(path, "has no genes", "Give the whole gene table")
        merged = pd.concat(
            [names.table.assign(precedence=names.precedence) for names in files.values()],
            ignore_index=True,
        )
        return cls(_build_index(merged), next(iter(species), None))

    @classmethod
    def load(cls, path: Path) -> Self:
        """Load what `save` wrote."""
        index = pq.ParquetFile(path).read(use_threads=False)
        return cls(index, index.schema.metadata[b"organism"].decode() or None)

    def save(self, path: Path) -> None:
        """Save the index as Parquet."""
        pq.write_table(self.index.replace_schema_metadata({"organism": self.organism or ""}), path)

    @property
    def is_empty(self) -> bool:
        """Whether ids are matched as written."""
        return not self.index.num_rows

    def translate(self, ids: Iterable[str]) -> dict[str, tuple[str, ...]]:
        """Map each known id to its genes. A group such as `A;B` has those of all its members."""
        ids = dict.fromkeys(ids)
        if self.is_empty:
            return {identifier: (identifier,) for identifier in ids}
        keys = {identifier: [lookup_keys(m) for m in members(identifier)] for identifier in ids}
        rows = self._rows("key", {k for group in keys.values() for member in group for k in member})
        genes_of: dict[str, list[str]] = {}
        for key, gene in zip(rows["key"].to_pylist(), rows["gene"].to_pylist(), strict=True):
            genes_of.setdefault(key, []).append(gene)
        translated = {}
        for identifier, group in keys.items():
            known = (next(filter(None, map(genes_of.get, member)), ()) for member in group)
            if genes := tuple(dict.fromkeys(gene for genes in known for gene in genes)):
                translated[identifier] = genes
        return translated

    def symbols(self, genes: Iterable[str]) -> dict[str, str]:
        """Map each gene to its symbol, or to itself if the table has none."""
        symbols = {gene: gene for gene in genes}
        rows = self._rows("gene", symbols).drop_null()
        symbols.update(zip(rows["gene"].to_pylist(), rows["symbol"].to_pylist(), strict=True))
        return symbols

    def _rows(self, column: str, values: Iterable[str]) -> pa.Table:
        return self.index.filter(pc.is_in(self.index[column], pa.array(values, pa.string())))


def _build_index(names: pd.DataFrame) -> pa.Table:
    """Give each name to the gene with the best claim to it.

    An accession may belong to several genes, as one histone protein does. A symbol or alias with
    equal claims on it belongs to none.
    """
    names = names.assign(
        key=names["name"].str.upper(), claim=names["kind"] * 3 + names["precedence"]
    )
    names = names[(names["kind"] == Kind.ACCESSION) | ~names["key"].str.isdigit()]
    names = _prefer_entrez(names.sort_values("claim", kind="stable"))
    symbols = names[names["kind"].isin([Kind.APPROVED, Kind.SYMBOL])].drop_duplicates("gene")

    names = names.drop_duplicates(["key", "gene"])
    names = names[names["claim"] == names.groupby("key", sort=False)["claim"].transform("min")]
    names = names[(names["kind"] == Kind.ACCESSION) | ~names["key"].duplicated(keep=False)]

    own_rows = symbols.assign(key=symbols["gene"].str.upper(), symbol=symbols["name"])
    index = pd.concat([own_rows, names])[SCHEMA.names].drop_duplicates(["key", "gene"])
    table = pa.Table.from_pandas(index, SCHEMA, preserve_index=False)
    return table.sort_by([("key", "ascending"), ("gene", "ascending")]).replace_schema_metadata()


def _prefer_entrez(names: pd.DataFrame) -> pd.DataFrame:
    """Where one table knows a gene by its symbol alone, take its Entrez id from another."""
    has_entrez = names["gene"].str.isdigit()
    known = names[has_entrez & (names["kind"] < Kind.ALIAS)].drop_duplicates("key")
    entrez = names.loc[~has_entrez, "gene"].str.upper().map(known.set_index("key")["gene"])
    return names.assign(gene=entrez.reindex(names.index).fillna(names["gene"]).astype("str"))
