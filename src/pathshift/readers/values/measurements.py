"""What every expression reader returns, before any normalisation."""

from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from pathshift.base.qc import Ledger
from pathshift.model.raw_study import Assay, Scale


@dataclass
class Measurements:
    """A study's values as its files give them, with whatever else those files know.

    Attributes:
        source: The file or accession to name in errors.
        values: Features by samples, NaN where missing. Feature ids are as written and may repeat.
        layout: What kind of file it is, in words.
        id_column: The column that names the features, where the format leaves a choice.
        samples: The files' own sample annotation as text, with a `sample` column.
        annotation: The files' own feature annotation as text, such as a GEO platform table. Its
            first column is the feature id; the others are candidates for naming the gene.
        scale: The scale, where the format states it.
        assay: What was measured; it selects the default normalisation and filters.
        normalised: The normalisation that the reader has applied already, such as "rma".
        unnormalised: A sample of log2 values from before that normalisation, for the QC figure.
        organism: The scientific name, where the files state it.
        probes: Whether the features are an array's probes, which only an annotation can name.
        transcripts: Whether the features are transcripts, which add up to their gene.
        proteins: Whether the features are proteins.
        quantity: Which of a protein table's quantities the values are, where its layout says.
        samples_inferred: Whether nothing but being numbers made the columns samples.
        unread: The samples in the file that the reader left out, as the sheet does not list them.
        left_out: The samples that the reader left out for having too few cells.
        plexes: Each sample's TMT plex, where its column's name shows one.
        qc: What the reader dropped, merged or filled.
    """

    source: str
    values: pd.DataFrame
    layout: str = "table"
    id_column: str = ""
    samples: pd.DataFrame | None = None
    annotation: pd.DataFrame | None = None
    scale: Scale | None = None
    assay: Assay = "expression"
    normalised: str | None = None
    unnormalised: pd.DataFrame | None = None
    organism: str | None = None
    probes: bool = False
    transcripts: bool = False
    proteins: bool = False
    quantity: Literal["counts", "intensity"] | None = None
    samples_inferred: bool = False
    unread: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    plexes: dict[str, str] = field(default_factory=dict)
    qc: Ledger = field(default_factory=Ledger)
