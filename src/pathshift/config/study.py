"""A study and its contrasts."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, FiniteFloat, StringConstraints, model_validator

from pathshift.config.fields import (
    Choice,
    File,
    Label,
    Name,
    NullWord,
    Section,
    Several,
    Whole,
    is_given,
    upper,
)
from pathshift.config.gpc import GpcSettings
from pathshift.config.rotation import DeapSettings, SetsSettings


def split_covariate(typed: str) -> tuple[str, str | None]:
    """Return a covariate's column, and `factor` or `numeric` if it is declared as one."""
    declared = re.fullmatch(r"(?:as\.)?(factor|numeric)\s*\((.+)\)", typed, re.IGNORECASE)
    return (declared[2].strip(), declared[1].lower()) if declared else (typed, None)


class ProteomicsSettings(Section):
    """How identified spectra and protein tables become values."""

    fdr: float = Field(0.01, gt=0, le=1)
    """The false discovery rate among the spectra that are counted."""
    decoy_prefix: Label = "auto"
    """What the ids of decoy proteins begin with; `auto` knows the common prefixes."""
    fasta: File | None = None
    """The proteins to search mzML or mzXML spectra against."""
    quantity: Choice[Literal["auto", "counts", "intensity"]] = "auto"
    """Which columns of a protein table to use."""
    precursor_ppm: float = Field(50, gt=0)
    """The search's precursor mass tolerance, in parts per million."""
    fragment_da: float = Field(0.1, gt=0)
    """The search's fragment mass tolerance, in daltons."""


class Contrast(Section):
    """One comparison: groups, a trend, log ratios, a custom design or a finished table."""

    column: Several[Label] = []
    """The sample-sheet column that names the groups; the values of several are joined by `.`."""
    case: Label | None = None
    """The group whose higher expression counts as positive."""
    control: Label | None = None
    """The group to compare it with."""
    weights: dict[Label, FiniteFloat] = {}
    """Instead of `case` and `control`: a weight for each group, or for columns of `design`."""
    trend: Label | None = None
    """A numeric column of the sheet: the effect is the slope per unit of it."""
    ratios: bool = False
    """Every sample is a log ratio, and their mean is tested against zero."""
    design: File | None = None
    """A design matrix: a `sample` column and a column for each term, or R's `model.matrix`."""
    table: File | None = None
    """A finished DESeq2, edgeR or limma table, or ids and one statistic."""
    statistic: Label | None = None
    """The column of `table` to go by, where the table leaves it open."""
    effect: Label | None = None
    """The column of `table` that has the log fold changes."""
    p_value: Label | None = None
    """The column of `table` that has the p-values."""
    sheet: Label | None = None
    """The sheet of `table`, if that is a workbook."""
    by: Label | None = None
    """A column of `table`: each of its values gets a contrast, named `NAME-VALUE`."""
    where: dict[Label, Several[Label]] = {}
    """Use only the samples, or the rows of `table`, with these values in these columns."""
    covariates: Several[Label] | None = None
    """Replaces the study's `covariates`; `[]` for none."""
    block: Label | None = None
    """Replaces the study's `block`; `null` for none."""

    @model_validator(mode="before")
    @classmethod
    def _allow_a_group_called_null(cls, data: Any) -> Any:
        if not isinstance(data, dict) or not is_given(data.get("column")):
            return data
        groups = () if is_given(data.get("weights")) else ("case", "control")
        return data | {key: str(data[key]) for key in groups if isinstance(data.get(key), NullWord)}

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        keys = ("column", "case", "control", "weights", "trend", "ratios", "design", "table")
        given = {key for key in keys if getattr(self, key)}
        kinds = [{"column", "case", "control"}, {"column", "weights"}, {"design", "weights"}]
        if given not in [*kinds, {"trend"}, {"ratios"}, {"table"}]:
            raise ValueError(
                "give column, case and control; or column and weights; or design and weights;"
                " or trend; or ratios: true; or table"
            )
        if self.table and (self.covariates or self.block):
            raise ValueError("a table has no samples, so leave out covariates and block")
        for key in ("statistic", "effect", "p_value", "sheet", "by"):
            if getattr(self, key) and not self.table:
                raise ValueError(f"{key} names a part of a table; give that table")
        if self.case and self.case == self.control:
            raise ValueError("case and control are the same group")
        if self.weights and not any(self.weights.values()):
            raise ValueError("every weight is zero")
        return self


class StudySettings(Section):
    """One set of samples that are normalised together."""

    expression: File | None = None
    """A table of features by samples, a GEO file, a protein table, or AnnData (`.h5ad`)."""
    accession: (
        Annotated[str, StringConstraints(pattern=r"^(GSE|GDS)\d+$"), BeforeValidator(upper)] | None
    ) = None
    """A GEO series or data set to download, instead of `expression`."""
    raw: bool = False
    """Start from the CEL files of `accession`."""
    samples: File | None = None
    """The sample sheet, with a `sample` column. Optional where GEO names the groups."""
    sheet: Label | None = None
    """The sheet of `expression`, if that is a workbook."""
    gene_column: Label | None = None
    """The table's column of gene or feature ids, where the table leaves it open."""
    sample_column: Label | None = None
    """The sheet's column that names the samples, if that is not `sample`."""
    pseudobulk: Several[Label] = []
    """For single cells: those that share these columns of `obs` are summed into one sample."""
    min_cells: Whole = Field(10, ge=1)
    """A pseudobulk sample of fewer cells is left out."""
    layer: Label | None = None
    """The AnnData matrix to read: `X`, `raw` or a layer. By default, the one with raw counts."""
    exclude: Several[Label] = []
    """Samples to leave out."""
    platform: (
        Annotated[str, StringConstraints(pattern=r"^GPL\d+$"), BeforeValidator(upper)] | None
    ) = None
    """Which platform to take from a series that has several."""
    annotation: File | None = None
    """A probe-to-gene table or a GEO platform file."""
    layout: File | None = None
    """For CEL files: the chip's CDF or its probe table."""
    proteomics: ProteomicsSettings = Field(default_factory=ProteomicsSettings)
    """Settings for proteomics files."""
    scale: Choice[Literal["auto", "log2", "linear", "counts", "ct"]] = "auto"
    """The scale of the values in the files; `ct` for qPCR's cycle thresholds."""
    normalize: Choice[
        Literal["auto", "none", "quantile", "median", "tmm", "total", "rma", "gcrma"]
    ] = "auto"
    """How to make the samples comparable."""
    covariates: Several[Label] = []
    """Sample-sheet columns to adjust for; `factor(x)` or `numeric(x)` says how."""
    block: Label | None = None
    """The sample-sheet column that pairs or blocks the samples."""
    replicate_of: Label | None = None
    """The sample-sheet column that groups technical replicates, which are averaged."""
    pathways: Several[Name] = []
    """The collections to test; all of them by default."""
    methods: Several[Choice[Literal["deap", "sets", "gpc"]]] = []
    """The methods to run; by default each that applies, with `sets` where there are no edges."""
    deap: DeapSettings = Field(default_factory=DeapSettings)
    """Overrides the run's `deap`, key by key."""
    sets: SetsSettings = Field(default_factory=SetsSettings)
    """Overrides the run's `sets`, key by key."""
    gpc: GpcSettings = Field(default_factory=GpcSettings)
    """Overrides the run's `gpc`, key by key."""
    contrasts: dict[Name, Contrast] = {}
    """The comparisons, by name. Without any, the run stops at the QC and the samples' scores."""

    @property
    def has_samples(self) -> bool:
        """Whether the study is more than finished tables."""
        return bool(self.expression or self.accession or self.samples)

    @property
    def model_columns(self) -> set[str]:
        """The sample-sheet columns that the study's models rest on."""
        names, covariates = [self.block], list(self.covariates)
        for contrast in (own for own in self.contrasts.values() if not own.table):
            names += [*contrast.column, *contrast.where, contrast.trend, contrast.block]
            covariates += contrast.covariates or []
        return {*filter(None, names), *(split_covariate(name)[0] for name in covariates)}

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if self.expression and self.accession:
            raise ValueError("give expression or accession, not both")
        tables = [contrast.table for contrast in self.contrasts.values()]
        if not (self.has_samples or (tables and all(tables))):
            raise ValueError(
                "give expression, accession, or samples with a file column;"
                " or a table for every contrast"
            )
        if (self.pseudobulk or self.layer) and not self.expression:
            raise ValueError("pseudobulk and layer need an .h5ad file as expression")
        if self.raw and not (self.accession or "").startswith("GSE"):
            raise ValueError("raw needs the accession of a series (GSE...)")
        if self.raw and not self.layout:
            raise ValueError("raw needs layout, the chip's CDF or probe table")
        return self
