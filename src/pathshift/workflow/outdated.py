"""Setting aside the results that the config no longer asks for. Nothing is deleted."""

import re
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pathshift.base.networks import NETWORKS
from pathshift.config import Config
from pathshift.io.files import read_json, sha256, write_json
from pathshift.methods import METHODS
from pathshift.report import FIGURES, QC_FIGURES
from pathshift.workflow.plan import STUDY_FILES, combined_files
from pathshift.workflow.sharding import methods_of

_OURS = {"study.json", "design.json", "collection.parquet", *(m.files[0] for m in METHODS.values())}
_FIGURES = f"summary/{FIGURES}", f"studies/*/{QC_FIGURES}", f"studies/*/*/*/{FIGURES}"
_FIGURE = re.compile(rf"({'|'.join(METHODS)}|qc|scores|contrasts)[_-].*\.(svg|pdf|graphml)")


def set_aside(results: Path, config: Config) -> None:
    """Move such results to `outdated/{date}` in the `results` folder."""
    _move(results, list(_outdated(results, config)))


@contextmanager
def redrawing(results: Path, record: Path) -> Iterator[None]:
    """Delete the figures that the last report drew, if they are as it left them, and no other file.

    One that has been edited is set aside, and so is all that is named like one without a record.
    """

    def files() -> dict[str, Path]:
        found = (file for folder in _FIGURES for file in results.glob(f"{folder}/*"))
        return {str(file.relative_to(results)): file for file in found if file.is_file()}

    unknown = {name: "" for name, file in files().items() if _FIGURE.fullmatch(file.name)}
    drawn = read_json(record) if record.exists() else unknown
    for name in drawn.keys() & files().keys():
        if sha256(results / name) == drawn[name]:
            (results / name).unlink()
        else:
            _move(results, [results / name])
    theirs = files()
    record.parent.mkdir(exist_ok=True)
    try:
        yield
    finally:
        write_json({n: sha256(file) for n, file in files().items() if n not in theirs}, record)


def _move(results: Path, paths: Iterable[Path]) -> None:
    aside = results / "outdated" / time.strftime("%Y-%m-%d_%H-%M-%S")
    for path in paths:
        target = aside / path.relative_to(results)
        target.parent.mkdir(parents=True, exist_ok=True)
        path.rename(target)


def _outdated(results: Path, config: Config) -> Iterator[Path]:
    yield from _others(results / "pathways", config.pathways)
    yield from _others(results / "studies", config.studies)
    yield from _others(results / "combined", config.combine)
    for name in config.combine:
        folder = results / "combined" / name
        current = {folder / file for file in combined_files(config, name)}
        ours = (
            f for m in METHODS.values() for n in m.combined_files for f in folder.glob(f"*/{n}")
        )
        yield from _except(ours, current)
    for name, study in config.studies.items():
        folder = results / "studies" / name
        scored = {folder / f"{own}.scores.tsv" for own in study.pathways if study.has_samples}
        yield from _except(folder.glob("*.scores.tsv"), scored)
        if not study.has_samples:
            files = (folder / file for file in (*STUDY_FILES, "qc.figures"))
            yield from _except(
                filter(Path.exists, files), {folder / "study.json", folder / "qc.tsv"}
            )
        yield from _others(folder, study.contrasts)
        for contrast in study.contrasts:
            dropped = [METHODS[m] for m in METHODS if m not in methods_of(study, contrast)]
            yield from _others(folder / contrast, study.pathways)
            for kind in set(NETWORKS.values()) - config.networks.keys():
                yield from (folder / contrast).glob(kind.file)
            for collection in dict.fromkeys(study.pathways):
                files = (folder / contrast / collection / f for m in dropped for f in m.files)
                yield from filter(Path.exists, files)


def _except(paths: Iterable[Path], current: Collection[Path]) -> list[Path]:
    """Return the other paths. A name in another letter case may be the same file."""
    kept = {path.stat().st_ino for path in current if path.exists()}
    return [path for path in sorted(paths) if path.stat().st_ino not in kept]


def _others(parent: Path, current: Collection[str]) -> Iterator[Path]:
    """Yield the folders of results that have none of these names, but no folder of the user's."""
    for folder in _except(filter(Path.is_dir, parent.glob("*")), [parent / n for n in current]):
        if any(file.name in _OURS for file in folder.rglob("*")):
            yield folder
