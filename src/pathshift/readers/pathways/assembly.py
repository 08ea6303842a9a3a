"""From files to one collection: read each, check the species, translate, and settle the ids."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pathshift.base.errors import InputError, examples
from pathshift.base.progress import progress
from pathshift.base.qc import Action, Ledger
from pathshift.model.collection import Collection
from pathshift.model.pathway import Pathway
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.pathways.consensus import settle_signs
from pathshift.readers.pathways.discovery import find_files
from pathshift.readers.pathways.formats import FORMATS, is_panther_table, read_file
from pathshift.readers.pathways.gmt import restore_first_genes
from pathshift.readers.pathways.panther import Associations, read_associations
from pathshift.readers.pathways.reading import Reading
from pathshift.readers.pathways.species import settle_organism
from pathshift.readers.pathways.translation import known_symbols, translate_all

PARALLEL_BYTES = 50_000_000
"""Below this, starting processes costs more than it saves."""


def read_collection(
    paths: Sequence[Path], genes: GeneTable, *, organism: str | None = None, threads: int = 1
) -> Collection:
    """Read pathway files of any known format, and translate their ids.

    Args:
        paths: Files, folders or archives.
        genes: The table that translates ids. An id that it lacks stays as written.
        organism: The run's organism. Pathways of another are refused.
        threads: How many processes may parse at once.
    """
    paths = [Path(path) for path in paths]
    qc, source = Ledger(), examples(paths, 1) if len(paths) > 1 else "".join(map(str, paths))
    with TemporaryDirectory() as scratch:
        files = [file for path in paths for file in find_files(path, str(path), Path(scratch))]
        tables = [file for file in files if is_panther_table(file.path)]
        if len(tables) > 1:
            names = examples(table.path.name for table in tables)
            raise InputError(source, f"has several PANTHER tables ({names})", "Keep one release")
        panther = None
        if tables:
            files.remove(tables[0])
            panther = read_associations(tables[0].path, organism or genes.organism or "human")
        readings = _read_all(files, panther, threads, qc)
    if not any(reading.pathways for reading in readings):
        raise InputError(source, "has no pathway in a known format", f"Give {FORMATS}")
    if not any(pathway.genes for reading in readings for pathway in reading.pathways):
        raise InputError(
            source, "has no pathway that names a gene", "Use one organism's maps, with gene ids"
        )

    for reading in readings:
        restore_first_genes(reading, genes, qc)
    organism = settle_organism(readings, genes, organism)
    aliases = dict(panther.aliases) if panther else {}
    for reading in readings:
        aliases |= reading.aliases
    accessions = {name: id for reading in readings for name, id in reading.accessions.items()}
    written = [pathway for reading in readings for pathway in reading.pathways]
    pathways = _make_ids_unique(translate_all(written, aliases, accessions, genes, qc), qc)
    pathways = settle_signs(pathways, qc)
    _list_pathways_without_edges(pathways, qc)
    symbols = known_symbols({gene for pathway in pathways for gene in pathway.genes}, genes)
    return Collection([replace(p, organism=organism) for p in pathways], symbols, organism, qc)


def _read_all(
    files: list[Reading], panther: Associations | None, threads: int, qc: Ledger
) -> list[Reading]:
    if threads > 1 and sum(file.path.stat().st_size for file in files) > PARALLEL_BYTES:
        from joblib import Parallel, delayed

        jobs = (delayed(_read_one)(file, panther) for file in files)
        results = Parallel(threads, return_as="generator")(jobs)
    else:
        results = (_read_one(file, panther) for file in files)
    done = list(progress(results, len(files), "Reading pathways"))

    for kind, number in sorted(Counter(kind for kind, _ in done if kind).items()):
        qc.record("files", "read", number, kind)
    others = [reading.path.name for kind, reading in done if not kind]
    qc.record("files", "skipped", len(others), f"not a pathway format: {examples(others, 20)}")
    counts: Counter[tuple[str, Action, str]] = Counter()
    for _, reading in done:
        counts.update(reading.counts)
    for (item, action, detail), number in sorted(counts.items()):
        qc.record(item, action, number, detail)
    return [reading for _, reading in done]


def _read_one(reading: Reading, panther: Associations | None) -> tuple[str | None, Reading]:
    return read_file(reading, panther), reading


def _make_ids_unique(pathways: list[Pathway], qc: Ledger) -> list[Pathway]:
    """Keep one of exact copies. Pathways that differ and share an id become `id`, `id~2`..."""
    distinct = list(dict.fromkeys(pathways))
    qc.record("pathways", "merged", len(pathways) - len(distinct), "exact copies of another")
    taken, seen = {pathway.id for pathway in distinct}, Counter[str]()
    unique = []
    for pathway in distinct:
        id = pathway.id
        seen[pathway.id] += 1
        if seen[pathway.id] > 1:
            while (id := f"{pathway.id}~{seen[pathway.id]}") in taken:
                seen[pathway.id] += 1
            qc.record(
                "pathways", "warning", 1, f"another {pathway.id} differs, and is kept as {id}"
            )
        unique.append(replace(pathway, id=id))
    return sorted(unique, key=lambda pathway: pathway.id)


def _list_pathways_without_edges(pathways: list[Pathway], qc: Ledger) -> None:
    lacking = [pathway for pathway in pathways if not pathway.edges]
    qc.record("pathways", "kept", len(pathways) - len(lacking), "with edges")
    qc.record("edges", "kept", sum(len(pathway.edges) for pathway in pathways), "in all pathways")
    for pathway in lacking:
        title = pathway.id if pathway.name == pathway.id else f"{pathway.id} ({pathway.name})"
        reason = "so it is a gene set only" if pathway.genes else "and no gene"
        qc.record("pathways", "skipped", 1, f"{title}: no usable edge, {reason}")
