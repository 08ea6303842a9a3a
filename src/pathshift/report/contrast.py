"""One contrast's part of the report: its figures, and its files in the page."""

from typing import Any, NamedTuple

from pathshift.config import FigureSettings
from pathshift.io.tables import read_result
from pathshift.methods import METHODS
from pathshift.report import FDR, FIGURES
from pathshift.report.archive import Archive
from pathshift.report.run import ContrastResults, Run
from pathshift.report.section import Backdrop
from pathshift.report.volcano import volcano_figure

_NAMED = 5


class Moved(NamedTuple):
    """How many genes changed one way, and the surest of them."""

    number: int
    leading: list[str]


class DrawnContrast(NamedTuple):
    """What drawing a contrast leaves for the page.

    Attributes:
        results: The contrast, whose tables have now been read.
        archive: Its files.
        tested: How many genes were tested.
        genes: Those that went `up` and `down`.
        paths: By collection and id, each finding's best `path` in brief and the `notes` on it.
    """

    results: ContrastResults
    archive: Archive
    tested: int
    genes: dict[str, Moved]
    paths: dict[tuple[str, str], dict[str, Any]]


def draw_contrast(run: Run, contrast: ContrastResults) -> DrawnContrast:
    """Fill the `figures` folder of each of a contrast's families."""
    archive, genes = Archive(run.folder), read_result(contrast.folder / "genes.tsv")
    paths: dict[tuple[str, str], dict[str, Any]] = {}
    settings, source = FigureSettings(**run.settings["figures"]), contrast.id.replace("/", " · ")
    archive.add_files(contrast.folder.glob("*.tsv"), are_needed=True)
    if genes["p_value"].notna().any():
        volcano = volcano_figure(genes, f"{source}: {contrast.title}")
        archive.add(contrast.folder / "volcano.svg", volcano.svg.encode())
    for section in contrast.sections:
        folder, method = section.folder, section.method
        (folder / FIGURES).mkdir(exist_ok=True)
        if not section.answer.is_tested:
            section.draw_reasons()
            archive.add_files((folder / FIGURES).glob(f"{method}_*"))
            continue
        atlas, own = run.atlases[folder.name], f"{source} · {folder.name}"
        data = section.draw(Backdrop(own, atlas, genes, contrast.regulators, settings))
        archive.add_json(folder / f"{method}.page.json", data)
        main, *others = (folder / name for name in METHODS[method].files if name.endswith(".tsv"))
        figures = {*(folder / FIGURES).glob(f"{method}_*")}
        if graphs := data.get("pathways"):  # The page has these already, in parts.
            figures -= {*(folder / FIGURES).glob(f"{method}_*-*.svg")}
            leads = [row.pathway for row in section.answer.leads if row.pathway in graphs]
            paths |= {(folder.name, id): graphs[id] for id in leads}
        archive.add_files([main, *figures], are_needed=True)
        archive.add_files(others)
    changed = genes[genes["q_value"] <= FDR]
    sides = {"up": changed[changed["effect"] > 0], "down": changed[changed["effect"] < 0]}
    moved = {
        way: Moved(
            len(own), own.loc[own["moderated_t"].abs().nlargest(_NAMED).index, "symbol"].tolist()
        )
        for way, own in sides.items()
    }
    _ = contrast.warnings  # read here, where contrasts are worked on side by side
    return DrawnContrast(contrast, archive, len(genes), moved, paths)
