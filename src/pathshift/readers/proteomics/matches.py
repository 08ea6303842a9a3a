"""Reduce one run's files to the matches that pass the FDR, each spectrum counted once."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from pathshift.base.errors import InputError
from pathshift.base.qc import Entry, Ledger
from pathshift.config import ProteomicsSettings
from pathshift.readers.proteomics.formats import format_of
from pathshift.readers.proteomics.mzidentml import read_mzidentml
from pathshift.readers.proteomics.pepxml import read_pepxml
from pathshift.readers.proteomics.proteins import is_contaminant, is_decoy
from pathshift.readers.proteomics.protxml import read_protxml
from pathshift.readers.proteomics.scores import SCORES, UNSCORED, Hit, preferred_score, q_values
from pathshift.readers.proteomics.search import read_targets, search_spectra

READERS = {"pepXML": read_pepxml, "protXML": read_protxml, "mzIdentML": read_mzidentml}
BATCH = 20_000
HITS = pa.schema(
    {
        "spectrum": pa.int64(),
        "peptide": pa.large_string(),
        "proteins": pa.large_string(),
        "score": pa.int8(),
        "loss": pa.float64(),
        "spectra": pa.int64(),
        "matches": pa.int64(),
    }
)


class Matches(NamedTuple):
    """A run's accepted matches.

    Attributes:
        peptides: The columns `peptide`, `proteins` (joined by spaces) and `spectra`.
        qc: What was read, merged and dropped.
        contaminant_search: The run was searched against nothing but a list of contaminants, so
            they are what it set out to measure.
    """

    peptides: pd.DataFrame
    qc: list[Entry]
    contaminant_search: bool

    def save(self, path: Path) -> None:
        """Write one Parquet file."""
        notes = json.dumps([self.qc, self.contaminant_search])
        table = pa.Table.from_pandas(self.peptides, preserve_index=False)
        pq.write_table(table.replace_schema_metadata({"pathshift": notes}), path)

    @classmethod
    def load(cls, path: Path) -> Matches:
        """Read what `save` wrote."""
        table = pq.read_table(path)
        qc, contaminant_search = json.loads(table.schema.metadata[b"pathshift"])
        return cls(table.to_pandas(), [Entry(*entry) for entry in qc], contaminant_search)


def extract_matches(
    files: Sequence[Path], settings: ProteomicsSettings, output: Path, threads: int
) -> None:
    """Save the accepted matches of one file, or of one accession's files taken together."""
    unsearched = [path for path in files if format_of(path) in ("mzML", "mzXML")]
    targets = read_targets(unsearched[0], settings) if unsearched else {}

    def batches() -> Iterator[pa.RecordBatch]:
        for path in files:
            search = path in unsearched
            hits = search_spectra(path, targets, settings, threads) if search else _read(path)
            yield from _tabulate(hits, settings.decoy_prefix, path)

    qc = Ledger()
    source = files[0] if len(files) == 1 else files[0].parent
    table = pa.Table.from_batches(batches(), HITS).to_pandas()
    table = _best_per_spectrum(table, qc)
    table = _accept(table, settings.fdr, bool(unsearched), source, qc)
    peptides = table.groupby(["peptide", "proteins"], as_index=False, sort=False)[["spectra"]].sum()
    contaminant_search = bool(targets) and all(map(is_contaminant, targets))
    Matches(peptides, qc.entries, contaminant_search).save(output)


def _read(path: Path) -> Iterator[Hit]:
    reader: Callable[[Path], Iterator[Hit]] | None = READERS.get(format_of(path) or "")
    if reader is None:
        raise InputError(path, "holds no search results", "Give pepXML, protXML or mzIdentML")
    return reader(path)


def _tabulate(hits: Iterator[Hit], decoy_prefix: str, path: Path) -> Iterator[pa.RecordBatch]:
    """Gather hits in compact columns. A decoy hit is one that is left with no proteins."""

    @lru_cache(maxsize=1 << 18)
    def target(protein: str) -> str:
        accession = protein.split()[0]  # some programs append the description
        return "" if is_decoy(accession, decoy_prefix) else accession

    def row(spectrum: str, rivals: list[Hit]) -> tuple[object, ...]:
        """Keep a spectrum's best hit. Where several tie, it is shared among their proteins."""
        scores = [preferred_score(hit.scores) for hit in rivals]
        best = min(scores)
        tied = [hit for hit, score in zip(rivals, scores, strict=True) if score == best]
        return (
            hash(spectrum),  # 64 bits, and only ever compared for equality
            _joined(hit.peptide.replace("I", "L") for hit in tied),  # the two have one mass
            _joined(target(protein) for hit in tied for protein in hit.proteins),
            *best,
            tied[0].spectra,
            sum(hit.spectra for hit in rivals),
        )

    rows = (row(name, list(rivals)) for name, rivals in groupby(hits, attrgetter("spectrum")))
    try:
        while batch := list(islice(rows, BATCH)):
            yield pa.record_batch(list(map(list, zip(*batch, strict=True))), schema=HITS)
    except ValueError as error:
        raise InputError(path, f"is malformed: {error}", "Export it again") from error


def _joined(names: Iterable[str]) -> str:
    return " ".join(sorted(set(names) - {""}))


def _best_per_spectrum(hits: pd.DataFrame, qc: Ledger) -> pd.DataFrame:
    """Keep one row of a spectrum that several searches, files or charge states have matched."""
    ranked = hits["spectrum"].iloc[np.lexsort((hits["loss"], hits["score"]))]
    best = hits.loc[ranked.drop_duplicates().index]
    matches, spectra = hits["matches"].sum(), best["spectra"].sum()
    qc.record("matches", "read", matches, "first-ranked")
    qc.record("matches", "merged", matches - spectra, "a further match of the same spectrum")
    return best


def _accept(
    best: pd.DataFrame, fdr: float, searched: bool, source: Path, qc: Ledger
) -> pd.DataFrame:
    """Keep the target matches that pass the FDR, estimated apart for each kind of score."""
    decoy = (best["proteins"] == "").to_numpy()
    losses, scores, spectra = (best[name].to_numpy() for name in ("loss", "score", "spectra"))
    q = np.full(len(best), 1.0 if fdr == 1 else np.nan)
    for score in np.unique(scores[scores != UNSCORED]):
        name, kind = SCORES[score]
        rows = scores == score
        if kind in ("e-value", "score") and not (searched or decoy[rows].any()):
            continue
        q[rows] = q_values(kind, losses[rows], decoy[rows])
        passed = spectra[rows & ~decoy & (q <= fdr)].sum()
        qc.record("spectra", "kept", passed, f"within an FDR of {fdr:g}, by {name}")
    if len(best) and np.isnan(q).all():
        if decoy.any():
            cause = "has decoys, but no probability and no known search score"
            raise InputError(source, cause, "Run PeptideProphet or Percolator on it")
        remedy = (
            "Run PeptideProphet, search with decoys, or set proteomics.decoy_prefix;"
            " if it is filtered already, set proteomics.fdr to 1"
        )
        raise InputError(source, "has neither probabilities nor decoys to give an FDR", remedy)
    for detail, dropped in {
        "matched to a decoy": decoy,
        f"above an FDR of {fdr:g}": ~decoy & (q > fdr),
        "no probability, and no decoys to judge the score by": ~decoy & np.isnan(q),
    }.items():
        qc.record("spectra", "dropped", spectra[dropped].sum(), detail)
    return best[~decoy & (q <= fdr)]
