"""Every setting with its default, its limits and its meaning: the source of docs/config.md."""

from pathshift.config.fields import MAX_SHARDS, Section
from pathshift.config.figures import FigureSettings
from pathshift.config.gpc import GpcSettings
from pathshift.config.rotation import DeapSettings, SetsSettings
from pathshift.config.run import Config
from pathshift.config.sources import CollectionSettings, Downloads, Mirrors, RegulonSettings
from pathshift.config.study import Contrast, ProteomicsSettings, StudySettings

__all__ = [
    "MAX_SHARDS",
    "CollectionSettings",
    "Config",
    "Contrast",
    "DeapSettings",
    "Downloads",
    "FigureSettings",
    "GpcSettings",
    "Mirrors",
    "ProteomicsSettings",
    "RegulonSettings",
    "Section",
    "SetsSettings",
    "StudySettings",
]
