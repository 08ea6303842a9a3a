"""Where the user's cache is, and the Snakefile: in the installed package, or at a clone's top."""

import os
from pathlib import Path

from platformdirs import user_cache_dir

_PACKAGE = Path(__file__).parents[1]

ROOT = _PACKAGE / "bundle" if (_PACKAGE / "bundle").is_dir() else _PACKAGE.parents[1]
CURATED = ROOT / "resources/curated"
"""The tables that name pathways, as no code does."""


def user_cache() -> Path:
    """Return the folder that all of a user's projects share."""
    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_dir("pathshift"))
