"""Loading a benchmark's study from the files of a `validate` job."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pathshift.config import Config
from pathshift.evaluation.benchmark import Entry
from pathshift.evaluation.trial import Trial
from pathshift.model.collection import Collection
from pathshift.steps.references import load_gene_index
from pathshift.steps.testing import load_networks


def load_trial(inputs: Any, settings: Mapping[str, Any]) -> tuple[Trial, Config]:
    """Return the study, and the part of the config that applies to it."""
    config = Config(**settings["config"])
    trial = Trial.load(
        Entry(*settings["entry"]),
        {path.name.partition(".")[0]: path for path in map(Path, inputs["files"])},
        load_gene_index(inputs["genes"]),
        Collection.load(Path(inputs["collection"])),
        config.seed,
        load_networks(inputs["networks"]),
    )
    return trial, config
