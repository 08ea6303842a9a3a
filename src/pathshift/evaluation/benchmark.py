"""A benchmark's layout: a table of target pathways, with its studies or signatures beside it."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pathshift.base.errors import InputError, examples
from pathshift.config.fields import NAME


class Entry(NamedTuple):
    """One study, and what it should show. All but its name may be blank.

    Attributes:
        study: Its folder, or its column in the table of signatures.
        target: The pathway's id, and after it any others that are acceptable, apart by spaces.
        block: The column that pairs its samples.
        direction: `up` or `down`: the activity of that pathway and of the regulators.
        regulators: The transcription factors of which any one is right, apart by spaces.
        scale: That of its values.
        gene_set: The set that it should show when cut down; by default its first with all samples.
        accession: Its series.
        label: Its kind of treatment. Those of one series and label count as one.
        in_progeny_index: `true` if PROGENy was fitted to its series.
    """

    study: str
    target: str
    block: str
    direction: str = ""
    regulators: str = ""
    scale: str = ""
    gene_set: str = ""
    accession: str = ""
    label: str = ""
    in_progeny_index: str = ""

    @property
    def regulator_names(self) -> list[str]:
        """The regulators, in capitals."""
        return re.findall(r"[^\s;,]+", self.regulators.upper())


_OTHER_NAMES = {"study": ("experiment", "signature"), "target": ("kegg",)}


@cache
def read_targets(path: Path | None) -> dict[str, Entry]:
    """Read the table of studies, which has at least `study` and `target`."""
    from pathshift.io.tables import read_table  # The rules import this module on every run.

    if path is None:
        raise InputError(
            "config key validation.targets",
            "validate needs a benchmark",
            "Name its targets.tsv, as config/validate.yaml does",
        )
    table = read_table(path, expected=Entry._fields).rename(columns=str.lower)
    for name, others in _OTHER_NAMES.items():
        if not (found := [own for own in (name, *others) if own in table]):
            cause = f"has no column named {name}, only {examples(table, 8)}"
            raise InputError(path, cause, "Give it the columns study and target")
        table = table.rename(columns={found[0]: name})
    table = table.reindex(columns=Entry._fields, fill_value="")
    for name in ("direction", "in_progeny_index"):
        table[name] = table[name].str.lower()
    entries = [Entry(*row) for row in table.to_numpy().tolist()]
    if not entries or not all(entry.study for entry in entries):
        raise InputError(path, "a study's name is missing", "Fill it in on every row")
    if odd := sorted({entry.direction for entry in entries} - {"up", "down", ""}):
        raise InputError(path, f"{examples(odd)} is no direction", "Write up or down, or nothing")
    if len(twice := table["study"][table["study"].duplicated()]):
        raise InputError(path, f"it lists {examples(twice)} twice", "Give each study one row")
    if odd := [entry.study for entry in entries if not re.fullmatch(NAME, entry.study)]:
        cause = f"{examples(odd)} cannot name a study"
        raise InputError(path, cause, "Name it and its folder with letters, digits, _ and -")
    return {entry.study: entry for entry in entries}


def study_files(targets: Path, study: str) -> dict[str, Path]:
    """Return a study's `expression` and `samples` tables, or the `signatures` that hold it."""
    if not (targets.parent / study).exists() and (own := [*targets.parent.glob("signatures.*")]):
        return {"signatures": min(own)}
    files = {}
    for name in ("expression", "samples"):
        found = sorted((targets.parent / study).glob(f"{name}.*"))
        if len(found) != 1:
            cause = f"it has {len(found)} files named {name}.*"
            raise InputError(targets.parent / study, cause, f"Give it one, such as {name}.tsv")
        files[name] = found[0]
    return files
