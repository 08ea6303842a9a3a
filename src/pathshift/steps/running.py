"""The steps from a config's files to its report. A job runs one of them, or a small run's all.

Each takes the run's folder, its settings from `Jobs`, and its threads. It imports what it needs.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from pathshift.base.processes import forked
from pathshift.workflow.location import WORK

Settings = Mapping[str, Any]


def run_step(root: Path, settings: Settings, threads: int) -> None:
    """Run the step that the settings name."""
    STEPS[settings["step"]](root, settings, threads)


def _run_all(root: Path, settings: Settings, threads: int) -> None:
    """Run phases in turn. A phase has chains of steps, which may run side by side."""
    for chains in settings["phases"]:
        processes = min(threads, len(chains)) or 1
        if processes > 1:
            import_module("pathshift.steps.testing")  # once, for all of them
        list(forked(partial(_run_chain, root, threads // processes), chains, processes))


def _run_chain(root: Path, threads: int, steps: Sequence[Settings]) -> None:
    for settings in steps:
        run_step(root, settings, threads)


def _read_reference(root: Path, settings: Settings, threads: int) -> None:
    from pathshift.steps.references import read_reference

    read_reference(root, settings, threads)


def _prepare_study(root: Path, settings: Settings, threads: int) -> None:
    from pathshift.config import StudySettings
    from pathshift.preparation.study import prepare_study
    from pathshift.readers.study.read import read_study
    from pathshift.steps.references import load_gene_index

    study = StudySettings(**settings["study"])
    raw = read_study(
        study,
        load_gene_index([root / path for path in settings["genes"]]),
        organism=settings["organism"],
        manifest=next((root / path for path in settings["downloads"]), None),
        spectra={entry: root / path for entry, path in settings["matches"].items()},
        threads=threads,
    )
    prepare_study(raw, study.normalize, study.samples).write(root / settings["folder"])


def _test_study(root: Path, settings: Settings, threads: int) -> None:
    from pathshift.steps.testing import StudyJob

    inputs = {key: [root / path for path in paths] for key, paths in settings["inputs"].items()}
    StudyJob(SimpleNamespace(**inputs), settings, threads).run_batch(root / settings["folder"])


def _combine(root: Path, settings: Settings, _: int) -> None:
    from pathshift.steps.combining import write_combination

    write_combination(root / settings["folder"], settings)


def _summarise(root: Path, settings: Settings, _: int) -> None:
    """Stack one method's tables, with each one's study, contrast and collection in front."""
    name, fields = f"{settings['method']}.tsv", settings["fields"]
    with (root / "results/summary" / name).open("w", encoding="utf-8", newline="\n") as summary:
        if not settings["families"]:
            print(*fields, sep="\t", file=summary)
        for number, family in enumerate(settings["families"]):
            table = root.joinpath("results/studies", *family, name)
            with table.open(encoding="utf-8", newline="\n") as rows:
                header = next(rows)
                summary.write("" if number else "\t".join([*fields, header]))
                summary.writelines("\t".join([*family, row]) for row in rows)


def _record_provenance(root: Path, settings: Settings, _: int) -> None:
    from pathshift.config import Config
    from pathshift.io.files import write_json
    from pathshift.steps.provenance import provenance
    from pathshift.workflow.outdated import set_aside

    files, manifests = map(Path, settings["files"]), (root / m for m in settings["downloads"])
    record = provenance(settings["config"], files, settings["inputs"], manifests)
    set_aside(root / "results", Config(**settings["config"]))
    write_json(record, root / "results/provenance.json")


def _write_report(root: Path, _: Settings, threads: int) -> None:
    from pathshift.report.page import write_page
    from pathshift.workflow.outdated import redrawing

    with redrawing(root / "results", root / WORK / "figures.json"):
        write_page(root / "results/report.html", threads)


STEPS: dict[str, Callable[[Path, Settings, int], None]] = {
    step.__name__.lstrip("_"): step
    for step in (
        *(_read_reference, _prepare_study, _test_study, _combine),
        *(_summarise, _record_provenance, _write_report, _run_all),
    )
}
