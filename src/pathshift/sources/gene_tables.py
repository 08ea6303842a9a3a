"""Where NCBI, UniProt and HGNC keep the tables that name an organism's genes."""

from pathshift.base.organisms import Organism
from pathshift.io.manifest import Manifest
from pathshift.sources.download import Downloader


def download_gene_tables(organism: Organism, downloader: Downloader) -> Manifest:
    """Get the tables that link Entrez, symbol, Ensembl and UniProt ids. Their role is `genes`.

    They change daily or with each UniProt release under one address, so their dates stand for
    a release.
    """
    mirrors = downloader.mirrors
    species = organism.scientific_name.replace(" ", "_")
    urls = [
        f"{mirrors.ncbi_gene}/DATA/GENE_INFO/Mammalia/{species}.gene_info.gz",
        f"{mirrors.uniprot}/current_release/knowledgebase/idmapping/by_organism"
        f"/{organism.uniprot}_{organism.taxon}_idmapping.dat.gz",
    ]
    if organism.name == "human":
        urls.append(f"{mirrors.hgnc}/tsv/tsv/hgnc_complete_set.txt")
    files = [downloader.fetch(url, f"genes/{url.rpartition('/')[2]}", role="genes") for url in urls]
    release = max(file.date for file in files)
    return Manifest(source=f"{organism.name} genes", release=release, files=files)
