"""Where pathways and downloads come from."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    StringConstraints,
    field_serializer,
    model_validator,
)

from pathshift.config.fields import (
    Choice,
    File,
    Section,
)


def public(url: str) -> str:
    """Return an address without its user name and password."""
    return re.sub(r"^(\w+://)?.*@", r"\1", url)


def _as_release(value: object) -> str:
    """Write a date of KEGG's, such as 2026/01/05, so that it can name a folder."""
    return re.sub(r"(?<=\d)/(?=\d)", "-", str(value).strip())


Release = Annotated[str, StringConstraints(pattern=r"^\w[\w.+-]*$"), BeforeValidator(_as_release)]


class Source(Section):
    """A file of the user's, or a database to download."""

    path: File | None = None
    database: str | None = None
    release: Release | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if bool(self.path) == bool(self.database):
            raise ValueError("give either path or database")
        if self.release and not self.database:
            raise ValueError("release goes with database")
        if self.release and self.database == "progeny":
            raise ValueError(f"{self.database} has no release to choose")
        return self


class CollectionSettings(Source):
    """Pathways that are tested as one family."""

    path: File | None = None
    """A file, a folder or an archive of pathway files."""
    database: Choice[Literal["kegg", "panther", "reactome", "wikipathways", "hallmark"]] | None = (
        None
    )
    """A database to download for the run's `organism`, instead of `path`."""
    release: Release | None = None
    """The database's release; the current one by default."""


class RegulonSettings(Source):
    """Transcription factors and their signed targets."""

    path: File | None = None
    """A table with the columns `tf` or `source`, `target`, and `sign`, `weight` or `mor`."""
    database: Choice[Literal["collectri"]] | None = None
    """A database to download, instead of `path`; for human only."""
    release: None = None
    """CollecTRI comes from one fixed record, so there is none to choose."""


class FootprintSettings(Source):
    """The genes that respond to each of some pathways."""

    path: File | None = None
    """A GMT, or a table with the columns `pathway`, `gene` and optionally `weight`."""
    database: Choice[Literal["progeny", "hallmark"]] | None = None
    """A database to download, instead of `path`; `progeny` is for human only."""
    release: Release | None = None
    """MSigDB's release, for `hallmark`."""
    speaks_for: File | None = None
    """A table of `footprint` and `pathway`, which adds to the links that pathshift knows."""


class Mirrors(Section):
    """The base address of each service."""

    geo: str = "https://ftp.ncbi.nlm.nih.gov/geo"
    """GEO's file tree."""
    geo_web: str = "https://www.ncbi.nlm.nih.gov/geo"
    """GEO's web site, for RNA-seq counts and platform tables."""
    peptideatlas: str = "ftp://ftp.peptideatlas.org/pub/PeptideAtlas/Repository"
    """The folder that holds PeptideAtlas's PAe folders."""
    kegg: str = "https://rest.kegg.jp"
    """KEGG's REST service."""
    panther: str = "https://data.pantherdb.org/ftp/pathway"
    """The folder that holds PANTHER's pathway releases."""
    reactome: str = "https://reactome.org/download"
    """The folder that holds Reactome's current release."""
    reactome_releases: str = "https://download.reactome.org"
    """The folder that holds Reactome's numbered releases."""
    wikipathways: str = "https://data.wikipathways.org"
    """The folder that holds WikiPathways' releases."""
    collectri: str = "https://zenodo.org/records"
    """The folder that holds Zenodo's records, for CollecTRI."""
    omnipath: str = "https://omnipathdb.org"
    """OmniPath's web service, for PROGENy."""
    msigdb: str = "https://data.broadinstitute.org/gsea-msigdb/msigdb/release"
    """The folder that holds MSigDB's releases, for the Hallmark sets."""
    hgnc: str = "https://storage.googleapis.com/public-download-files/hgnc"
    """HGNC's files."""
    ncbi_gene: str = "https://ftp.ncbi.nlm.nih.gov/gene"
    """NCBI Gene's file tree."""
    uniprot: str = "https://ftp.uniprot.org/pub/databases/uniprot"
    """UniProt's file tree."""

    @field_serializer("*")
    def _without_credentials(self, url: str) -> str:
        return public(url)


class Downloads(Section):
    """Where downloads come from and are kept."""

    directory: File = Path("downloads")
    """The cache, which runs may share."""
    offline: bool = False
    """Never touch the network; a file that is not in the cache is an error."""
    mirrors: Mirrors = Field(default_factory=Mirrors)
    """Other base addresses."""
