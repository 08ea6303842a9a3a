"""The scores of search engines and validators, and the false discovery rates that they give."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np

from pathshift.base.arrays import Flags, Floats

Kind = Literal["probability", "error probability", "q-value", "e-value", "score"]

# In order of preference, and spelt in lower case as pepXML and mzIdentML name them.
NAMES: dict[Kind, tuple[str, ...]] = {
    "probability": (
        "iprophet probability",
        "peptideprophet probability",
        "scaffold:peptide probability",
        "psm-level probability",
    ),
    "error probability": ("percolator:pep", "percolator_pep", "psm-level local fdr"),
    "q-value": (
        "proteinprophet q-value",
        "percolator:q value",
        "percolator_qvalue",
        "psm-level q-value",
        "ms-gf:qvalue",
        "qvalue",
        "q-value",
    ),
    "e-value": (
        "ms-gf:specevalue",
        "specevalue",
        "ms-gf:evalue",
        "expect",
        "comet:expectation value",
        "mascot:expectation value",
        "sequest:expectation value",
        "x!tandem:expect",
        "omssa:evalue",
        "psm-level e-value",
        "evalue",
    ),
    "score": (
        "peptideshaker psm score",
        "myrimatch:mvh",
        "mvh",
        "mascot:score",
        "ionscore",
        "x!tandem:hyperscore",
        "hyperscore",
        "comet:xcorr",
        "sequest:xcorr",
        "xcorr_score",
        "xcorr",
        "amanda:amandascore",
        "andromeda:score",
        "byonic:score",
        "peaks:peptidescore",
        "ms-gf:rawscore",
        "metamorpheus:score",
        "morpheus:morpheus score",
    ),
}
SCORES = [(name, kind) for kind, names in NAMES.items() for name in names]
PREFERENCE = {name: position for position, (name, _) in enumerate(SCORES)}
UNSCORED = len(SCORES)


class Hit(NamedTuple):
    """A top-ranked match of a spectrum to a peptide.

    Attributes:
        spectrum: Equal for all matches of one spectrum, whatever their charge or search engine.
        peptide: The sequence, without modifications.
        proteins: The proteins that hold it, less any that the file itself marks as decoys.
        scores: Every score that the file gives, by name.
        spectra: How many spectra the match stands for, where the file has pooled them.
    """

    spectrum: str
    peptide: str
    proteins: list[str]
    scores: Mapping[str, str | float]
    spectra: int = 1


def preferred_score(scores: Mapping[str, str | float]) -> tuple[int, float]:
    """Return the best score's place in `SCORES` and its value, signed so that lower is better."""
    known = [(PREFERENCE.get(name.lower(), UNSCORED), text) for name, text in scores.items()]
    for position, text in sorted(known):
        if position < UNSCORED and text != "" and not math.isnan(value := float(text)):
            kind = SCORES[position][1]
            if kind == "probability":
                if value > 1.001:
                    raise ValueError(f"a probability is {text}, which is above 1")
                return position, 1 - max(value, 0)  # PeptideProphet negates its doubtful ones
            return position, -value if kind == "score" else value
    return UNSCORED, 0.0


def q_values(kind: Kind, losses: Floats, decoy: Flags) -> Floats:
    """Return the lowest FDR at which each match is accepted.

    With probabilities, the FDR of a list is its mean error probability. With other scores it is
    decoys / targets. Matches with equal scores are accepted or refused together.

    Args:
        kind: What the scores are.
        losses: The scores as `preferred_score` gives them.
        decoy: Which matches are to decoy proteins alone.
    """
    if kind == "q-value":
        return losses
    _, level = np.unique(losses, return_inverse=True)
    if kind in ("probability", "error probability"):
        false, listed = np.bincount(level, losses), np.bincount(level).astype(float)
    else:
        false, listed = np.bincount(level, decoy), np.bincount(level, ~decoy)
    fdr = np.minimum(false.cumsum() / np.maximum(listed.cumsum(), 1), 1)
    # Rounded, so that a probability of 0.99 passes an FDR of 0.01.
    lowest: Floats = np.minimum.accumulate(fdr[::-1])[::-1].round(12)
    return lowest[level]
