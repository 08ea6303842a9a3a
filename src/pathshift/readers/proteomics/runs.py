"""Combine the runs that a sample sheet lists into spectral counts of protein groups by samples."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Action, Entry, Ledger
from pathshift.config import ProteomicsSettings
from pathshift.readers.proteomics.inference import assign_peptides, unite_leaders
from pathshift.readers.proteomics.matches import Matches
from pathshift.readers.proteomics.protein_tables import as_proteomics, drop_unwanted
from pathshift.readers.values.matrix import read_sample_file
from pathshift.readers.values.measurements import Measurements
from pathshift.readers.values.samples import FRACTION_COLUMNS


def read_runs(
    sheet: pd.DataFrame, settings: ProteomicsSettings, spectra: Mapping[str, Path]
) -> Measurements:
    """Count each sample's spectra, summed over its fractions.

    Args:
        sheet: A row for each run, with its `sample`, and its `file` or `accession`.
        settings: The study's proteomics settings.
        spectra: What `extract_matches` wrote for a row's file or accession. Any other `file` is
            the path of one run's protein table.
    """
    runs = [_source(row, spectra) for _, row in sheet.iterrows()]
    study = _names(runs)
    if repeated := [run for run, rows in Counter(runs).items() if rows > 1]:
        raise InputError(_names(repeated), "is in the sample sheet twice", "Give it one row")
    if settings.quantity == "intensity":
        cause = "runs that a sample sheet lists give spectral counts only"
        raise InputError("proteomics.quantity", cause, "Set it to auto")
    qc = Ledger()
    keep_contaminants = False
    if tables := [run for run in runs if run not in spectra]:
        if len(tables) < len(runs):
            cause = "is listed beside search results, whose counts are not comparable with it"
            raise InputError(tables[0], cause, "Give the same kind of file for every sample")
        by_run = _count_tables(runs, qc)
    else:
        matches = {run: Matches.load(spectra[run]) for run in runs}
        by_run = _count_matches(matches, qc)
        keep_contaminants = all(run.contaminant_search for run in matches.values())
    counts = by_run.reindex(columns=runs).fillna(0).set_axis(sheet["sample"].tolist(), axis=1)
    counts = counts.T.groupby(level=0, sort=False).sum().T.astype(float)
    qc.record("samples", "merged", len(sheet) - counts.shape[1], "fractions summed into a sample")
    _refuse_empty(counts, sheet, runs, f"nothing identified at an FDR of {settings.fdr:g}")
    if keep_contaminants:
        qc.record("features", "kept", len(counts), "contaminants, since the FASTA has nothing else")
    else:
        counts = drop_unwanted(counts, settings.decoy_prefix, study, qc)
        _refuse_empty(counts, sheet, runs, "nothing identified but decoys and contaminants")
    layout = "protein table for each run" if tables else "identified spectra"
    return as_proteomics(Measurements(study, counts, layout, qc=qc), counts=True)


def _source(row: pd.Series[str], spectra: Mapping[str, Path]) -> str:
    file, accession = (str(row.get(column, "")) for column in FRACTION_COLUMNS)
    if not file and accession not in spectra:
        cause = f"has no file, and '{accession}' is not a PeptideAtlas accession"
        raise InputError(f"sample {row['sample']}", cause, "Give one, such as PAe001446")
    return file or accession


def _names(runs: list[str]) -> str:
    return examples((Path(run).name for run in runs), 3)


def _count_matches(matches: Mapping[str, Matches], qc: Ledger) -> pd.DataFrame:
    """Return protein groups by runs, with shared peptides assigned over all the runs."""
    _add_up([run.qc for run in matches.values()], qc)
    empty = [name for name, run in matches.items() if run.peptides.empty]
    qc.record("runs", "warning", len(empty), f"nothing identified in {_names(empty)}")
    table = pd.concat([run.peptides.assign(run=name) for name, run in matches.items()])
    table["group"] = pd.Categorical(assign_peptides(table))
    shared = table.loc[table["proteins"].str.contains(" "), "spectra"].sum()
    qc.record("spectra", "changed", shared, "shared by several proteins, and given to one group")
    counts = table.groupby(["group", "run"], observed=True)["spectra"].sum().unstack()
    return counts.set_axis(counts.index.tolist())


def _count_tables(runs: list[str], qc: Ledger) -> pd.DataFrame:
    """Return protein groups by runs, with one id for a group whichever protein leads it."""
    counts, groups, ledgers = {}, [], []
    for run in runs:
        table = read_sample_file(Path(run))
        if table.quantity != "counts":
            remedy = "Give Scavager's or FragPipe's table for every run"
            raise InputError(run, "is not one run's protein table", remedy)
        members = [group.split(";") for group in table.values.index.tolist()]
        counts[run] = table.values.iloc[:, 0].set_axis([leader for leader, *_ in members])
        groups.append({group[0]: frozenset(group) for group in members})
        ledgers.append([entry for entry in table.qc.entries if entry.item != "columns"])
    _add_up(ledgers, qc)
    united = unite_leaders(groups)
    stand_ins = len(united) - len(set(united.values()))
    qc.record("features", "merged", stand_ins, "leads another protein's group in some runs")
    # Where two of a group lead in one run, both rows count the spectra that they share.
    by_group = {
        run: column.groupby(column.index.map(united)).max() for run, column in counts.items()
    }
    return pd.DataFrame(by_group).sort_index()


def _add_up(ledgers: list[list[Entry]], qc: Ledger) -> None:
    """Record the runs' QC counts as totals."""
    totals: Counter[tuple[str, Action, str]] = Counter()
    for entries in ledgers:
        for item, action, number, detail in entries:
            totals[item, action, detail] += number
    for (item, action, detail), number in totals.items():
        qc.record(item, action, number, detail)


def _refuse_empty(counts: pd.DataFrame, sheet: pd.DataFrame, runs: list[str], why: str) -> None:
    empty = counts.columns[counts.sum() == 0]
    if len(empty):
        files = [file for file, name in zip(runs, sheet["sample"], strict=True) if name in empty]
        remedy = "Check the search and proteomics.fdr, or list the sample under `exclude`"
        raise InputError(_names(files), f"sample {examples(empty)} has {why}", remedy)
