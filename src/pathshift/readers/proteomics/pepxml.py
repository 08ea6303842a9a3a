"""Read pepXML: a search engine's matches, with PeptideProphet's or iProphet's probabilities."""

import re
from collections.abc import Iterator
from pathlib import Path

from pathshift.readers.proteomics.formats import Element, required, stream
from pathshift.readers.proteomics.scores import Hit

SPECTRUM_NAME = re.compile(r"(?P<run>.+)\.0*(?P<scan>[1-9]\d*)\.\d+\.\d+")
PROBABILITIES = {
    "{*}interprophet_result": "iprophet probability",
    "{*}peptideprophet_result": "peptideprophet probability",
}


def read_pepxml(path: Path) -> Iterator[Hit]:
    """Yield the first-ranked matches of every query."""
    for query in stream(path, "spectrum_query"):
        spectrum = _spectrum(query)
        for hit in query.iter("{*}search_hit"):
            if int(hit.get("hit_rank", "1")) > 1 or hit.get("is_rejected") == "1":
                continue
            proteins = [hit, *hit.iter("{*}alternative_protein")]
            yield Hit(
                spectrum,
                required(hit, "peptide"),
                [required(protein, "protein") for protein in proteins],
                _scores(hit),
            )


def _spectrum(query: Element) -> str:
    """Identify a query's scan.

    The name `run.scan.scan.charge` comes first, because search engines that share a file agree
    on it and not on `base_name`.
    """
    name = query.get("spectrum", "")
    if parts := SPECTRUM_NAME.fullmatch(name):
        return f"{parts['run']} {parts['scan']}"
    summary = query.getparent()
    run = "" if summary is None else summary.get("base_name")
    return f"{run} {name} {query.get('start_scan', '').lstrip('0') or query.get('index')}"


def _scores(hit: Element) -> dict[str, str]:
    scores = {
        score.get("name", ""): score.get("value", "") for score in hit.iter("{*}search_score")
    }
    for tag, name in PROBABILITIES.items():
        for result in hit.iter(tag):
            scores[name] = required(result, "probability")
    return scores
