"""Refusing a bad config before any job starts, with the key's name."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from itertools import takewhile
from pathlib import Path
from types import UnionType
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from pathshift.base.errors import InputError, examples
from pathshift.base.organisms import ORGANISMS, find_organism
from pathshift.config import Config, Section
from pathshift.config.files import as_typed
from pathshift.config.sources import Source


def load_run_config(
    config: Mapping[str, Any], files: Iterable[str | Path], generated: Collection[str] = ()
) -> Config:
    """Validate Snakemake's merged `config`, with names as they were typed in its `files`."""
    settings = as_typed(config, map(Path, files))
    run = load_config(settings, generated)
    if run.studies:
        for name, study in settings["studies"].items():
            _refuse_lost_spelling(study.get("exclude"), f"studies.{name}.exclude")
    return run


def load_config(settings: Mapping[str, Any], generated: Collection[str] = ()) -> Config:
    """Validate the settings, and check that their files exist, except the `generated` ones."""
    config = parse(Config, settings, "config")
    for key, path in named_files(config):
        if not path.exists() and path.as_posix() not in generated:
            raise InputError(
                f"config key {key}",
                f"there is no file {path}",
                f"Correct the path; relative paths start at {Path.cwd()}",
            )
        if path.is_dir() and not key.startswith("pathways."):
            raise InputError(f"config key {key}", f"{path} is a folder", "Name a file")
    _check_references(config)
    for name, members in config.combine.items():
        _check_members(config, members, f"config key combine.{name}")
    return config


def parse[Model: Section](model: type[Model], settings: Any, name: str) -> Model:
    """Validate one section, and turn pydantic's report into a message about its first fault."""
    try:
        return model.model_validate(settings)
    except ValidationError as report:
        errors = report.errors()
        unknown = [error for error in errors if error["type"] == "extra_forbidden"]
        raise _explain(model, unknown or errors, name) from None


def named_files(value: Any, key: str = "") -> Iterator[tuple[str, Path]]:
    """Yield every input path in a part of the config, with its dotted key."""
    if isinstance(value, Path) and key != "downloads.directory":
        yield key, value
    elif isinstance(value, list):
        for item in value:
            yield from named_files(item, key)
    elif isinstance(value, BaseModel | dict):
        for name, item in dict(value).items():
            yield from named_files(item, f"{key}.{name}" if key else name)


def _refuse_lost_spelling(samples: Any, key: str) -> None:
    """Refuse a bare number from a file that is out of reach. Only 0 to 7 have no other reading."""
    for sample in samples if isinstance(samples, list | tuple) else [samples]:
        if type(sample) is float or (type(sample) is int and sample not in range(8)):
            raise InputError(
                f"config key {key}",
                f"the number {sample} may not be the name that was typed (YAML reads 012 as 10)",
                "Put quotes around the samples' names",
            )


DATABASE_SPECIES = {
    "collectri": ("CollecTRI", ("human",)),
    "progeny": ("PROGENy", ("human",)),
    "hallmark": ("Hallmark", ("human", "mouse")),
}
"""The title of each database that serves only some species, and those."""


def _check_references(config: Config) -> None:
    if config.organism and not config.genes and not find_organism(config.organism):
        known = examples(organism.name for organism in ORGANISMS)
        raise InputError(
            "config key organism",
            f"there are no downloads for '{config.organism}'",
            f"Use one of {known}, or give local tables under genes",
        )
    sources: list[tuple[str, Source]] = [(f"pathways.{n}", s) for n, s in config.pathways.items()]
    sources += [(kind.key, source) for kind, own in config.networks.items() for source in own]
    organism = find_organism(config.organism or "")
    for key, source in sources:
        title, species = DATABASE_SPECIES.get(source.database or "", ("", ()))
        if species and not (organism and organism.name in species):
            raise InputError(
                f"config key {key}.database",
                f"{title} can be downloaded only for {' and '.join(species)}",
                f"Set organism to {species[0]}, or give a table of your organism's {key} as path",
            )
        if source.database and not organism:
            raise InputError(
                f"config key {key}.database",
                "a database is downloaded for one organism",
                f"Set organism to one of {examples(organism.name for organism in ORGANISMS)}",
            )
    for name, study in config.studies.items():
        if study.methods and study.contrasts and not config.pathways:
            cause = "there is no pathway collection to test"
            raise InputError(f"config key studies.{name}.methods", cause, "Add one under pathways")
        for wanted in study.pathways:
            if wanted not in config.pathways:
                raise InputError(
                    f"config key studies.{name}.pathways",
                    f"there is no collection '{wanted}'",
                    f"Add it under pathways, or use one of: {examples(config.pathways)}",
                )


def _check_members(config: Config, members: list[str], key: str) -> None:
    known = {
        f"{name}/{own}": contrast
        for name, study in config.studies.items()
        for own, contrast in study.contrasts.items()
    }
    for member in members:
        if member not in known:
            remedy = f"Write study/contrast, one of: {examples(known, 12)}"
            raise InputError(key, f"there is no contrast '{member}'", remedy)
        if known[member].table:
            cause = f"{member} is a finished table, which has no p-values to combine"
            raise InputError(key, cause, "Leave it out, or give its samples")
        if members.count(member) > 1:
            cause = f"{member} is listed twice, and the two would share samples"
            raise InputError(key, cause, "List it once")
    if len(members) < 2:
        raise InputError(key, "there is nothing to combine", "List at least two contrasts")


def _explain(model: type[Section], errors: list[ErrorDetails], name: str) -> InputError:
    """Describe the first fault; a value that fits no member of a union has a report for each."""
    keys, allowed = _locate(model, errors[0]["loc"])
    source = f"{name} key {'.'.join(keys)}" if keys else name
    if errors[0]["type"] == "extra_forbidden":
        close = get_close_matches(keys[-1].lower(), allowed, n=1)
        remedy = f"Write '{close[0]}'" if close else f"Use one of: {', '.join(allowed)}"
        return InputError(source, "unknown key", remedy)
    if errors[0]["type"] == "value_error":
        remedy = str(errors[0]["ctx"]["error"])
        return InputError(source, "these keys do not fit together", remedy[0].upper() + remedy[1:])
    if errors[0]["type"] in ("model_type", "dict_type"):
        cause = f"{examples([repr(errors[0]['input'])])} stands where keys and values belong"
        return InputError(source, cause, "Write key: value, and check the indentation")
    same = takewhile(lambda error: _locate(model, error["loc"])[0] == keys, errors)
    rules = [error["msg"].split("should ", 1)[-1] for error in same]
    cause = f"{examples([repr(errors[0]['input'])])} is not possible"
    return InputError(source, cause, f"It should {', or '.join(rules)}")


def _locate(model: type[Section], place: tuple[int | str, ...]) -> tuple[list[str], list[str]]:
    """Return the config's own keys along an error's location, and the last key's siblings."""
    keys: list[str] = []
    allowed: list[str] = []
    kind: Any = model
    for step in map(str, place):
        if isinstance(kind, UnionType):  # a section that may be left out
            kind = get_args(kind)[0]
        if isinstance(kind, type) and issubclass(kind, Section):
            allowed = list(kind.model_fields)
            kind = kind.model_fields[step].annotation if step in allowed else None
        elif getattr(kind, "__origin__", None) is dict:
            kind = get_args(kind)[1]
        else:
            break
        if step != "[key]":
            keys.append(step)
    return keys, allowed
