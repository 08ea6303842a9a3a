"""Writing out the contrasts that stand for several."""

from pathshift.base.errors import InputError
from pathshift.config import Config, Contrast


def expanded(config: Config) -> Config:
    """Put in the place of each contrast with `by` one for each value of that column."""
    for name, study in config.studies.items():
        contrasts: dict[str, Contrast] = {}
        for own, contrast in study.contrasts.items():
            parts = {own: contrast}
            if contrast.by:
                from pathshift.readers.study.finished import parts_of  # Most runs plan without it.

                parts = {f"{own}-{value}": part for value, part in parts_of(contrast).items()}
            if twice := parts.keys() & contrasts.keys():
                key = f"config key studies.{name}.contrasts"
                raise InputError(key, f"two are called {min(twice)}", "Rename one of them")
            contrasts |= parts
        study.contrasts = contrasts
    return config
