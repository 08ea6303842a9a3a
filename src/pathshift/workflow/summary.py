"""Every family's table in one."""

from collections.abc import Iterable, Sequence
from pathlib import Path


def write_summary(
    fields: Sequence[str], families: Iterable[Sequence[str]], tables: Sequence[Path], path: Path
) -> None:
    """Stack tables that have the same columns, with their families' `fields` in front."""
    with path.open("w", encoding="utf-8", newline="\n") as summary:
        if not tables:
            print(*fields, sep="\t", file=summary)
        for family, table in zip(families, tables, strict=True):
            with table.open(encoding="utf-8", newline="\n") as rows:
                header = next(rows)
                if table == tables[0]:
                    summary.write("\t".join([*fields, header]))
                summary.writelines("\t".join([*family, row]) for row in rows)
