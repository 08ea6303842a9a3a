"""What every reader is given, and where it leaves what it found."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from unicodedata import normalize

from pathshift.base.errors import InputError
from pathshift.base.qc import Action
from pathshift.model.pathway import Pathway

COMPRESSED = {".gz", ".bz2", ".xz", ".zst"}


@dataclass
class Reading:
    """One file and what came of it.

    Attributes:
        path: Where the file is.
        label: What messages call it, which differs from `path` for a file from an archive.
        pathways: Its pathways, with the file's own gene ids.
        aliases: Other ids of a gene, to try in order where the gene table lacks the first.
        accessions: The UniProt accession that says which protein a name means.
        descriptions: A GMT's second field for each pathway, which may prove to be a gene.
        counts: How often something was dropped or changed, by (item, action, detail).
    """

    path: Path
    label: str
    pathways: list[Pathway] = field(default_factory=list)
    aliases: dict[str, tuple[str, ...]] = field(default_factory=dict)
    accessions: dict[str, str] = field(default_factory=dict)
    descriptions: list[str] = field(default_factory=list)
    counts: Counter[tuple[str, Action, str]] = field(default_factory=Counter)

    @property
    def name(self) -> Path:
        """The file's name, without the suffix that compression added."""
        return Path(self.path.stem if self.path.suffix.lower() in COMPRESSED else self.path.name)

    def drop(self, item: str, reason: str, number: int = 1) -> None:
        """Count something that was left out."""
        self.counts[item, "dropped", reason] += number

    def check_spelling(self, names: Mapping[str, str | None]) -> None:
        """Refuse ids that are one id in two spellings, unless their pathways' names differ."""
        spellings: dict[tuple[str, str | None], str] = {}
        for id in sorted(names):
            plain = normalize("NFKC", id).lower().rstrip(".")
            if (other := spellings.setdefault((plain, names[id]), id)) != id:
                raise InputError(
                    self.label,
                    f"the pathways {other} and {id} differ only in letter case or punctuation",
                    "Spell them alike, or give each a name of its own",
                )

    def choose_ids(self, ids: dict[str, list[str]]) -> list[str]:
        """Return one thing's ids of the first kind, keeping a lone gene's others as its aliases."""
        first, *others = list(ids.values()) or [[]]
        if len(set(first)) == 1 and others:
            self.aliases[first[0]] = tuple(kind[0] for kind in others if len(set(kind)) == 1)
        return first
