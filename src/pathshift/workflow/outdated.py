"""Setting aside the results that the config no longer asks for. Nothing is deleted."""

import time
from collections.abc import Collection, Iterator
from pathlib import Path

from pathshift.config import Config
from pathshift.methods import METHODS
from pathshift.workflow.sharding import methods_of

_OURS = {"study.json", "design.json", "collection.parquet", *(m.files[0] for m in METHODS.values())}


def set_aside(results: Path, config: Config) -> None:
    """Move such results to `outdated/{date}` in the `results` folder."""
    aside = results / "outdated" / time.strftime("%Y-%m-%d_%H-%M-%S")
    for path in list(_outdated(results, config)):
        target = aside / path.relative_to(results)
        target.parent.mkdir(parents=True, exist_ok=True)
        path.rename(target)


def _outdated(results: Path, config: Config) -> Iterator[Path]:
    yield from _others(results / "pathways", config.pathways)
    yield from _others(results / "studies", config.studies)
    for name, study in config.studies.items():
        folder = results / "studies" / name
        dropped = [METHODS[method] for method in METHODS if method not in methods_of(study)]
        yield from _others(folder, study.contrasts)
        for contrast in study.contrasts:
            yield from _others(folder / contrast, study.pathways)
            if not config.regulons:
                yield from (folder / contrast).glob("regulators.tsv")
            for collection in dict.fromkeys(study.pathways):
                files = (folder / contrast / collection / f for m in dropped for f in m.files)
                yield from filter(Path.exists, files)


def _others(parent: Path, current: Collection[str]) -> Iterator[Path]:
    """Yield the folders of results that have none of these names, but no folder of the user's."""
    kept = {(parent / name).stat().st_ino for name in current if (parent / name).exists()}
    for folder in sorted(filter(Path.is_dir, parent.glob("*"))):
        if folder.stat().st_ino not in kept and any(f.name in _OURS for f in folder.rglob("*")):
            yield folder
