"""The one error that users are meant to see."""

from collections.abc import Iterable
from os import PathLike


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
