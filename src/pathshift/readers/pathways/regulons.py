"""Regulons: each transcription factor's signed targets, as CollecTRI and DoRothEA list them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.base.qc import Ledger
from pathshift.io.tables import find_column, read_table
from pathshift.model.collection import Collection
from pathshift.model.pathway import Edge, Kind, Node, Pathway
from pathshift.readers.identifiers import GeneTable
from pathshift.readers.pathways import omnipath
from pathshift.readers.pathways.reading import Reading
from pathshift.readers.pathways.set_table import WEIGHT_COLUMNS, read_weights, weight_column
from pathshift.readers.pathways.signs import parse_sign
from pathshift.readers.pathways.species import settle_organism
from pathshift.readers.pathways.translation import known_symbols, look_up, translate_weights

COLUMNS = (("tf", "source"), ("target",), WEIGHT_COLUMNS)
"""The names of the regulator's, the target's and the weight's column."""
COMPLEXES = {"AP1", "NFKB"}
"""CollecTRI's names for families of dimers. Gene tables list them as aliases of single genes."""
EXPRESSION: tuple[Kind, ...] = ("expression",)

_TRRUST = "(?i)activation|repression|unknown"


def read_regulons(
    paths: Sequence[Path], genes: GeneTable, *, organism: str | None = None
) -> Collection:
    """Read tables of regulators and their targets, as one pathway for each regulator.

    A pathway's id and name are the regulator as written, and its `genes` and `weights` are the
    targets. Its edges start at the regulator's genes, or at its name if it is no known gene.
    """
    qc, reading = Ledger(), Reading(Path(paths[0]), examples(paths))
    table = pd.concat([_read_columns(Path(path), reading) for path in paths], ignore_index=True)
    written = read_weights(table, reading)
    if not any(written.values()):
        raise InputError(reading.label, "lists no target", "Give a row for each regulator's target")
    for (item, action, detail), number in sorted(reading.counts.items()):
        qc.record(item, action, number, detail)

    ids = sorted({id for targets in written.values() for id in targets})
    reading.pathways.append(Pathway.build("", "", [], ids))
    organism = settle_organism([reading], genes, organism)
    known = look_up(ids, reading.aliases, genes, qc)
    factors = _factors(list(written), genes)
    regulons = [
        _regulon(name, factors[name], translate_weights(targets, known), organism)
        for name, targets in written.items()
    ]
    qc.record("regulators", "kept", len(regulons), "with their targets")
    members = {gene for regulon in regulons for gene in regulon.genes}.union(*factors.values())
    return Collection(regulons, known_symbols(members, genes), organism, qc)


def _read_columns(path: Path, reading: Reading) -> pd.DataFrame:
    table = read_table(path, expected=[name for names in COLUMNS for name in names])
    present = set(table.columns.str.lower())
    if {"source", "target", "is_stimulation", "is_inhibition"} <= present:
        if not present.intersection(WEIGHT_COLUMNS):
            table = omnipath.as_edge_table(table.rename(columns=str.lower), reading)
    elif not present.intersection(COLUMNS[1]):
        rows = read_table(path, header=False)
        if rows.shape[1] > 2 and rows["2"].str.fullmatch(_TRRUST).all():
            table = rows.iloc[:, :3].set_axis(["tf", "target", "sign"], axis=1)
    present, chosen = set(table.columns.str.lower()), []
    for names in COLUMNS:
        if not present.intersection(names):
            raise InputError(
                path,
                f"has no column named {' or '.join(names)}, only {examples(table, 8)}",
                "Name the columns tf, target and sign",
            )
        chosen.append(find_column(table, next(name for name in names if name in present), path))
    chosen[-1] = weight_column(table, str(path)) or chosen[-1]
    table = table[chosen].set_axis(["regulator", "target", "weight"], axis=1)
    is_unsigned = table["weight"].str.fullmatch(r"(?i)unknown|n/?a|nan|\?")
    reading.drop("rows", "no sign stated", int(is_unsigned.sum()))
    signs = {text: str(parse_sign(text) or text) for text in table["weight"].unique().tolist()}
    return table.assign(weight=table["weight"].map(signs).astype("str"))[~is_unsigned]


def _factors(names: list[str], genes: GeneTable) -> dict[str, Node]:
    """Return each regulator's genes.

    An alias of a gene that has a regulon under its own symbol names something else, such as the
    gene's family, and stays as written.
    """
    found = genes.translate(name for name in names if name.upper() not in COMPLEXES)
    symbols = genes.symbols(gene for node in found.values() for gene in node)
    listed = {name.upper() for name in names}
    factors: dict[str, Node] = {}
    for name in names:
        node = tuple(sorted(found.get(name, ())))
        is_taken = len(node) == 1 and symbols[node[0]].upper() in listed - {name.upper()}
        factors[name] = node if node and not is_taken else (name,)
    return factors


def _regulon(
    name: str, factor: Node, weights: Mapping[str, float], organism: str | None
) -> Pathway:
    targets = tuple(sorted(weights))
    edges = tuple(
        Edge(factor, (gene,), 1 if weights[gene] > 0 else -1)
        for gene in targets
        if (gene,) != factor
    )
    return Pathway(
        name, name, edges, targets, {}, organism, dict.fromkeys(edges, EXPRESSION), weights
    )
