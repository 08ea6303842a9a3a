"""The one error that users are meant to see."""

import re
from collections.abc import Iterable
from os import PathLike

CONTROL = re.compile("\x1b\\[[0-9;]*[A-Za-z]|[\x01-\x08\x0e-\x1f\x7f]")
"""The codes that would command a terminal, and that no name needs."""


class InputError(Exception):
    """Something that the user can put right, shown as one line and without a traceback.

    Args:
        source: The file, config key or accession at fault.
        cause: What is wrong with it, without a full stop.
        remedy: What to do about it, as an instruction without a full stop.
    """

    def __init__(self, source: str | PathLike[str], cause: str, remedy: str) -> None:
        super().__init__(source, cause, remedy)
        self.source, self.cause, self.remedy = source, cause, remedy

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}. {self.remedy}."


def examples(items: Iterable[object], most: int = 5) -> str:
    """List the first few items for a message, and count the rest."""
    names = [str(item) for item in items]
    shown = ", ".join(name if len(name) <= 60 else f"{name[:57]}..." for name in names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"
