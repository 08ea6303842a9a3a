"""GEO's files: data sets, series matrices, family SOFT, platform tables and NCBI's counts.

`is_geo` is asked of every input, so the readers are imported only when they are called.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pathshift.io.files import head

if TYPE_CHECKING:
    import pandas as pd

    from pathshift.config import StudySettings
    from pathshift.io.manifest import Manifest
    from pathshift.readers.values.measurements import Measurements

OPENING = re.compile(
    rb'(\xef\xbb\xbf)?\s*"?'
    rb"(\^(database|dataset|series|platform|sample|annotation)\b|!(series|sample)_|#id = )",
    re.IGNORECASE,
)


def is_geo(path: Path) -> bool:
    """Tell from its first line whether a file is in one of GEO's own formats."""
    return OPENING.match(head(path, 256)) is not None


def read_geo(path: Path, platform: str | None = None) -> Measurements:
    """Read a GDS file, a series matrix, or one platform's samples from a family SOFT file."""
    from pathshift.readers.geo.records import read_record

    return read_record(path, platform).measurements()


def read_geo_samples(path: Path) -> pd.DataFrame:
    """Return the sample sheet of a GEO file, on all of its platforms, with or without values."""
    from pathshift.readers.geo.records import read_samples
    from pathshift.readers.geo.sheet import sample_sheet

    return sample_sheet(read_samples(path))


def read_platform(path: Path, platform: str | None = None) -> pd.DataFrame:
    """Return a platform's table as text, probe id first; `platform` picks one of several."""
    from pathshift.readers.geo.platforms import read_platform

    return read_platform(path, platform)


def read_accession(
    manifest: Manifest, study: StudySettings, threads: int = 1, listed: Sequence[str] = ()
) -> Measurements:
    """Read what `pathshift.sources.geo.download_geo` got for a study."""
    from pathshift.readers.geo.accession import read_accession

    return read_accession(manifest, study, threads, listed)
