"""The ledger of everything that a stage dropped, merged, filled or decided."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, SupportsInt

if TYPE_CHECKING:
    import pandas as pd

Action = Literal["read", "kept", "dropped", "merged", "filled", "changed", "skipped", "warning"]


class Entry(NamedTuple):
    """One row of a `qc.tsv`."""

    item: str
    action: Action
    number: int
    detail: str


@dataclass
class Ledger:
    """Collects QC entries in the order in which the steps ran."""

    entries: list[Entry] = field(default_factory=list)

    def record(self, item: str, action: Action, number: SupportsInt, detail: str) -> None:
        """Note that `number` of `item` ("features", "samples", "edges"...) met `action`, if any."""
        if number:
            self.entries.append(Entry(item, action, int(number), detail))

    def extend(self, entries: Iterable[Entry]) -> None:
        """Append the entries of another step."""
        self.entries.extend(entries)

    def table(self) -> pd.DataFrame:
        """Return the ledger with the columns `item action count detail`."""
        import pandas as pd

        return pd.DataFrame(self.entries, columns=["item", "action", "count", "detail"])


def warning_text(item: str, number: int, detail: str) -> str:
    """Say a warning in one sentence, without its full stop."""
    return f"{item.capitalize()} ({number:,}): {detail}"
