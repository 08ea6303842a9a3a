import pytest

from pathshift.readers.identifiers import GeneTable
from pathshift.readers.pathways.assembly import read_collection


@pytest.fixture
def read(tmp_path):
    """Write files (`sets_gmt="..."` becomes sets.gmt) and read their folder as a collection."""

    def write_and_read(genes=None, organism=None, **files):
        folder = tmp_path / f"collection{len(list(tmp_path.iterdir()))}"
        folder.mkdir()
        for name, content in files.items():
            content = content.encode() if isinstance(content, str) else content
            (folder / name.replace("_", ".")).write_bytes(content)
        return read_collection([folder], genes or GeneTable.empty(), organism=organism)

    return write_and_read


@pytest.fixture
def edges():
    """Spell a collection's edges as a set of `A;B -| C`."""

    def spell(collection):
        arrows = {1: "->", -1: "-|"}
        return {
            f"{';'.join(source)} {arrows[sign]} {';'.join(target)}"
            for pathway in collection.pathways
            for source, target, sign in pathway.edges
        }

    return spell


@pytest.fixture
def gene_table(tmp_path_factory):
    """Make a gene table from a taxon id and {symbol: (Entrez id, UniProt accession)}."""

    def make(taxon, genes):
        folder = tmp_path_factory.mktemp("genes")
        rows = [f"{taxon}\t{entrez}\t{symbol}\t-\n" for symbol, (entrez, _) in genes.items()]
        (folder / "gene_info").write_text("#tax_id\tGeneID\tSymbol\tSynonyms\n" + "".join(rows))
        links = [f"{protein}\tGeneID\t{entrez}\n" for entrez, protein in genes.values()]
        (folder / "idmapping.dat").write_text("".join(links))
        return GeneTable.read(sorted(folder.iterdir()))

    return make


@pytest.fixture
def human(gene_table):
    genes = {"JAK1": (3716, "P23458"), "STAT1": (6772, "P42224"), "SOCS1": (8651, "O15524")}
    return gene_table(9606, genes)


@pytest.fixture
def mouse(gene_table):
    genes = {"Jak1": (16451, "P52332"), "Stat1": (20846, "P42225"), "Socs1": (12703, "O35716")}
    return gene_table(10090, genes)
