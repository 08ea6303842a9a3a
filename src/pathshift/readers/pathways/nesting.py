"""Groups, complexes and sets, which may hold one another and even themselves."""

from collections import defaultdict

from pathshift.base.errors import InputError
from pathshift.model.pathway import Node, node

MAX_STEPS = 20_000_000


class Nesting:
    """Resolves each thing in a file to all the genes inside it.

    Attributes:
        genes: The genes that a thing names itself, by its id in the file.
        parts: The ids of the things that it holds.
    """

    def __init__(self, source: str) -> None:
        self.genes: defaultdict[str, list[str]] = defaultdict(list)
        self.parts: defaultdict[str, list[str]] = defaultdict(list)
        self._source = source
        self._nodes: dict[str, Node] = {}
        self._steps = 0

    def node(self, id: str) -> Node:
        """Return the genes of a thing and of everything inside it."""
        if id not in self._nodes:
            self._nodes[id] = node(
                gene for part in self.contents(id) for gene in self.genes.get(part, ())
            )
        return self._nodes[id]

    def contents(self, id: str) -> set[str]:
        """Return the ids of a thing and of everything inside it."""
        found, waiting = {id}, [id]
        while waiting:
            current = waiting.pop()
            parts = self.parts.get(current, ())
            self._steps += len(parts) + len(self.genes.get(current, ()))
            waiting.extend(set(parts) - found)
            found.update(parts)
        if self._steps > MAX_STEPS:
            raise InputError(
                self._source,
                f"its nested sets expand past the limit of {MAX_STEPS:,} parts",
                "Use one file per pathway",
            )
        return found
