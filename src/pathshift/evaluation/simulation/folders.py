"""Writing the simulations' tables and figures, named after the papers' own."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from pathshift.evaluation.simulation import RECONSTRUCTIONS, figures, power
from pathshift.evaluation.simulation.planted import Planted, reconstruction
from pathshift.evaluation.simulation.trials import CURVES
from pathshift.io.tables import write_table
from pathshift.report import style
from pathshift.report.svg import Drawing

_ALL = list(power.METHODS)
_MAIN = ["deap", "gsea", "spia"]


def write_reconstructions(trials: pd.DataFrame, seed: int, folder: Path) -> None:
    """Write the DEAP paper's Figures 3 to 7 and S1 to S4, and the GPC paper's Figure 1."""
    curves, errors = power.power(trials), power.type_one_error(trials)
    recovery = power.recovery(trials)
    pooled_curves, pooled_errors = (t[t["pathway"] == power.POOLED] for t in (curves, errors))
    drawn: dict[str, Figure | Drawing] = {
        "deap_figure3_pathways": figures.graphs_figure(list(map(reconstruction, RECONSTRUCTIONS))),
        "deap_figure7_type_one_error": figures.error_figure(pooled_errors, _MAIN),
        "deap_figureS4_type_one_error": figures.error_figure(errors, _ALL),
        "deap_recovery": figures.recovery_figure(recovery),
        "gpc_figure1_correlations": figures.correlation_figure(seed),
    }
    for n, curve in enumerate(CURVES):
        drawn[f"deap_figure{4 + n}_{curve}"] = figures.power_figure(pooled_curves, [curve], _MAIN)
        drawn[f"deap_figureS{1 + n}_{curve}"] = figures.power_figure(curves, [curve], _ALL)
    write_folder(folder, {"power": curves, "type_one_error": errors, "recovery": recovery}, drawn)


def write_planted(planted: Planted, trials: pd.DataFrame, folder: Path) -> None:
    """Write a real pathway's share of the DEAP paper's Figures 8, 9 and S5 to S7."""
    curves, errors = power.power(trials), power.type_one_error(trials)
    drawn: dict[str, Figure | Drawing] = {
        "pathway": figures.graph_figure(planted),
        "power": figures.power_figure(curves, list(CURVES), _MAIN),
        "power_of_variants": figures.power_figure(curves, list(CURVES), _ALL),
        "type_one_error": figures.error_figure(errors, _MAIN),
    }
    write_folder(folder, {"power": curves, "type_one_error": errors}, drawn)


def write_folder(
    folder: Path, tables: Mapping[str, pd.DataFrame], drawn: Mapping[str, Figure | Drawing]
) -> None:
    """Write each table as `name.tsv`, and each figure as `name.svg`."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        write_table(table, folder / f"{name}.tsv")
    for name, figure in drawn.items():
        style.save(figure, folder / f"{name}.svg")
