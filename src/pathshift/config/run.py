"""The whole config."""

from typing import Self

from pydantic import Field, model_validator

from pathshift.base.networks import FOOTPRINTS, REGULONS, Network
from pathshift.config.evaluation import PaperSettings, ValidationSettings
from pathshift.config.fields import File, Label, MethodSettings, Name, Section, Several
from pathshift.config.figures import FigureSettings
from pathshift.config.gpc import GpcSettings
from pathshift.config.rotation import DeapSettings, SetsSettings
from pathshift.config.sources import (
    CollectionSettings,
    Downloads,
    FootprintSettings,
    RegulonSettings,
    Source,
)
from pathshift.config.study import StudySettings


class Config(Section):
    """A whole run."""

    seed: int = Field(1, ge=0)
    """Seeds every rotation and permutation."""
    organism: Label | None = None
    """Selects the gene tables and databases to download, such as `human`, `mouse` or `rat`."""
    genes: Several[File] = []
    """Local gene tables to use instead: HGNC, NCBI gene_info or UniProt idmapping."""
    downloads: Downloads = Field(default_factory=Downloads)
    """The cache, offline mode and mirrors."""
    pathways: dict[Name, CollectionSettings] = {}
    """The pathway collections, by name."""
    regulons: RegulonSettings | None = None
    """The regulators to test, and to explain pathways by."""
    footprints: Several[FootprintSettings] = []
    """One source or several of footprints, which tell a pathway's activity from its responders."""
    studies: dict[Name, StudySettings] = {}
    """The studies, by name."""
    combine: dict[Name, Several[Label]] = {}
    """Contrasts of independent samples to combine, by name: each a list of `study/contrast`."""
    deap: DeapSettings = Field(default_factory=DeapSettings)
    """DEAP's settings."""
    sets: SetsSettings = Field(default_factory=SetsSettings)
    """The settings of the test of gene sets."""
    gpc: GpcSettings = Field(default_factory=GpcSettings)
    """GPC's settings."""
    figures: FigureSettings = Field(default_factory=FigureSettings)
    """Which results are drawn."""
    paper: PaperSettings = Field(default_factory=PaperSettings)
    """Settings of the `paper` target."""
    validation: ValidationSettings = Field(default_factory=ValidationSettings)
    """Settings of the `validate` target."""

    @property
    def networks(self) -> dict[Network, list[Source]]:
        """The sources of each network that the run has."""
        given: dict[Network, list[Source]] = {
            FOOTPRINTS: list(self.footprints),
            REGULONS: [self.regulons] if self.regulons else [],
        }
        return {kind: sources for kind, sources in given.items() if sources}

    @model_validator(mode="after")
    def _pass_defaults_down(self) -> Self:
        """Leave each study and contrast with the settings that apply to it."""
        for study in self.studies.values():
            for method, own in study:
                if isinstance(own, MethodSettings):
                    changes = own.model_dump(exclude_unset=True)
                    setattr(study, method, getattr(self, method).model_copy(update=changes))
            study.pathways = study.pathways or list(self.pathways)
            for contrast in study.contrasts.values():
                for key in {"covariates", "block"} - contrast.model_fields_set:
                    is_whole = contrast.design or contrast.table
                    setattr(contrast, key, None if is_whole else getattr(study, key))
        return self
