"""The kinds of value that config keys take, as people type them."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)

Item = TypeVar("Item")

MAX_SHARDS = 1000
NAME = r"[A-Za-z0-9][A-Za-z0-9_-]*"


class _Typed:
    text: str

    def __str__(self) -> str:
        return self.text


class TypedInt(_Typed, int):
    """A whole number that, as a name, is the text that it was read from: `012` or `12:00`."""


class TypedFloat(_Typed, float):
    """A decimal number that, as a name, is the text that it was read from: `1.10`."""


class NullWord(str):
    """The word `null`. It leaves a key empty, and is a name where one must stand."""

    __slots__ = ()


def is_given(value: Any) -> bool:
    """Tell whether a key has a value."""
    return bool(value) and not isinstance(value, NullWord)


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def as_text(value: Any) -> Any:
    """Take a number, a date or a flag as a name."""
    return value if value is None or isinstance(value, list | dict) else str(value).strip()


def as_names(texts: Sequence[str], otherwise: str) -> list[str]:
    """Turn each run of characters that a name may not hold into `_`, and number any twins."""
    names = [re.sub(r"[^A-Za-z0-9_-]+", "_", text).lstrip("_-") or otherwise for text in texts]
    folded = [name.lower() for name in names]
    return [
        name if folded.count(name.lower()) == 1 else f"{name}-{number}"
        for number, name in enumerate(names, 1)
    ]


def _not_boolean(value: Any) -> Any:
    """Keep `yes` from passing for the number 1."""
    return str(value) if isinstance(value, bool) else value


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def upper(value: Any) -> Any:
    """Accept an accession in any letter case."""
    return value.strip().upper() if isinstance(value, str) else value


Several = Annotated[list[Item], BeforeValidator(_as_list)]
Choice = Annotated[Item, BeforeValidator(_lower)]
Label = Annotated[str, BeforeValidator(as_text)]
Name = Annotated[str, StringConstraints(pattern=f"^{NAME}$"), BeforeValidator(as_text)]
File = Annotated[Path, BeforeValidator(as_text), AfterValidator(Path.expanduser)]
Whole = Annotated[int, BeforeValidator(_not_boolean)]
Share = Annotated[float, Field(ge=0, le=1), BeforeValidator(_not_boolean)]
Auto = Choice[Literal["auto"]]
Shards = Annotated[Whole, Field(ge=1, le=MAX_SHARDS)] | Auto


class Section(BaseModel):
    """A part of the config. Unknown keys are refused, and a key left empty takes its default."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_empty_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        fields = cls.model_fields
        data = {key: None if isinstance(value, NullWord) else value for key, value in data.items()}
        return {
            key: value
            for key, value in data.items()
            if value is not None or key not in fields or fields[key].default is None
        }


class MethodSettings(Section):
    """What every method's settings can say."""

    @property
    def by_feature(self) -> bool:
        """Whether the method keeps the probes of a gene apart."""
        return False
