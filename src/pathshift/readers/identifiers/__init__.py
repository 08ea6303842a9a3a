"""Gene tables, and translation among Entrez, symbol, Ensembl and UniProt ids."""

from pathshift.readers.identifiers.gene_table import GeneTable

__all__ = ["GeneTable"]
