"""The rule for a table of no known layout: which columns can be samples, and which has the ids.

The patterns match names as `plain_name` spells them.
"""

import re
from pathlib import Path

import pandas as pd

from pathshift.base.errors import InputError, examples
from pathshift.io.tables import as_typed_ids, is_missing, is_number
from pathshift.io.tables.numbers import UNMEASURED

_P_VALUE = "p ?val(ue)?s?|p ?adj(ust(ed)?)?|adj ?p( ?val(ue)?)?|fdr|q ?val(ue)?s?"
_EFFECT = "log ?2? ?(fc|fold ?changes?)|lfc|fc|fold ?changes?"
STATISTIC = re.compile(f"{_P_VALUE}|base ?mean|lfc ?se|ave ?expr")
"""Never a sample, even if a sheet lists it."""
ROW_NAMES = re.compile(r"|x|v1|1|unnamed 0|row ?names?|index")
"""What R and pandas call a column of row names that has lost its own name."""
ANNOTATION = re.compile(
    rf"(.* )?({_P_VALUE}|base ?mean.?)( .*)?|{STATISTIC.pattern}|{_EFFECT}|stat|log ?cpm"
    r"|(mean|median|average|avg|ave|sd|stdev|variance)( \D.*)?|.* (mean|median|average|avg|sd)"
    r"|total|sum|min|max|var|cv|rank|score|weight|index|row( ?n(o|um(ber)?))?|no|spot( id)?"
    r"|\D*(length|entrez|locus ?link|coverage|peptides|psms?\b)\D*|width"
    r"|((percent(age)?|gene) )*gc( content)?"
    r"|(.* )?(gene|tax|probe|hgnc) ?id|id( ref)?|gene|mw( kda)?|mol weight.*"
    r"|(gene |tx )?(chr(om(osome)?)?( name)?|seqnames?|(start|end|stop)( position)?|strand)"
    r"|n (proteotypic )?sequences|maxpepprob|referenceintensity|refd?int .*|organism"
    r"|indistinguishable proteins"
    r"|reverse|decoy|(potential )?contaminant"
)
"""No sample unless a sheet lists it: statistics, summaries of samples, and facts about a gene."""

PROBE_NAME = re.compile(r"probe.*|id ref|spot( id)?")
PROBE_ID = r"(?i).+_[as]t|ILMN_\d+|A_\d+_P\d+"
TRANSCRIPT_NAME = re.compile(r"(ensembl )?(tx|transcript|isoform) ?(id|name)?( version)?|target id")
TRANSCRIPT_ID = r"ENS[A-Z]*T\d{11}|[NX][MR]_\d+"
ID_NAME = re.compile(r"id|gene|gene ?id|names?|feature.*|accession")
GENE_NAME = re.compile(
    r".*(symbol|entrez|locus ?link|ensembl|uniprot|accession).*|(.* )?genes|proteins?"
    r"|.*(gene|protein) ?(id|name|group)s?"
)
ACCESSION = r"ENS[A-Z]*[GP]\d{11}|(sp|tr)\||[OPQ]\d[A-Z\d]{3}\d\b"
NUMBERED_NAME = re.compile(
    rf"{PROBE_NAME.pattern}|id|feature.*|gene|(ncbi )?gene ?id|.*(entrez|locus ?link).*"
)
"""The names under which whole numbers are ids."""
ID_WORDS = re.compile(
    r"((probe(set)?|feature|gene|protein|transcript|tx|target|hugo|hgnc|ensembl|entrez|uniprot"
    r"|symbol|accession|name|id(ref)?)s?)+"
)
DESCRIPTION = re.compile(r".*(description|title|type|class|status|location|band|locus)s?")


def plain_name(name: str) -> str:
    """Spell a column's name in lower-case words, however R or Perseus (`T: Genes`) wrote it."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"^[CNTM]: ", "", name).lower()))


def is_id_name(name: str) -> bool:
    """Whether text is surely the heading of ids, and no id such as `probe_1` itself."""
    return ID_WORDS.fullmatch(plain_name(name).replace(" ", "")) is not None


def can_be_sample(name: str, cells: pd.Series[str]) -> bool:
    """Whether a column is mostly numbers, and is not named as a statistic or as annotation."""
    plain = plain_name(name)
    if not name or ANNOTATION.fullmatch(plain) or name.startswith(("N: ", "M: ", "C: ")):
        return False
    filled = cells[~cells.str.lower().isin(UNMEASURED)]
    if ROW_NAMES.fullmatch(plain) and not name.isdigit() and _are_keys(filled):
        return False
    return bool(is_number(filled).sum() > len(filled) / 2)


def finished_test(names: list[str]) -> list[str]:
    """Return the columns of a finished test, if the table has both effects and p-values."""
    effects, p_values = (
        [name for name in names if re.fullmatch(f"(.* )?({pattern})( .*)?", plain_name(name))]
        for pattern in (_EFFECT, _P_VALUE)
    )
    return [*effects, *p_values] if effects and p_values else []


def are_row_numbers(ids: pd.Series[str]) -> bool:
    """Whether the ids only count the rows, with at most a few gaps."""
    return bool(ids.str.fullmatch(r"\d{1,9}").all() and ids.astype(int).max() <= 2 * len(ids))


def are_probes(name: str, ids: pd.Series[str]) -> bool:
    """Whether a column is named as probes, or holds Affymetrix's, Illumina's or Agilent's ids."""
    return bool(PROBE_NAME.fullmatch(plain_name(name)) or ids.str.fullmatch(PROBE_ID).mean() > 0.5)


def are_transcripts(name: str, ids: pd.Series[str]) -> bool:
    """Whether a column is named as transcripts, or holds Ensembl's or RefSeq's ids of them."""
    is_named = TRANSCRIPT_NAME.fullmatch(plain_name(name))
    return bool(is_named or ids.str.match(TRANSCRIPT_ID).mean() > 0.5)


def find_ids(table: pd.DataFrame, positions: list[int], path: Path) -> int:
    """Return which of these columns names the features: the first of the best kind.

    A column that neither its name nor its content marks as ids must be the only one that can be.
    """
    some = table.iloc[:: 1 + len(table) // 2000]
    kinds = {n: _kind_of_ids(str(table.columns[n]), some.iloc[:, n]) for n in positions}
    kinds = {n: kind for n, kind in kinds.items() if kind}
    if not kinds:
        beside = f" among {examples(table.columns[positions], 8)}" if positions else ""
        remedy = "Add one, or name it as gene_column"
        raise InputError(path, f"has no column of gene or probe ids{beside}", remedy)
    best = [n for n, kind in kinds.items() if kind == min(kinds.values())]
    if len(best) > 1 and kinds[best[0]] >= _OTHER_TEXT:
        cause = f"could have its ids in any of {examples(table.columns[best], 8)}"
        raise InputError(path, cause, "Set gene_column to the one that names the genes")
    return best[0]


_PROBES, _TRANSCRIPTS, _NAMED, _ALSO_NAMED, _SPARSE, _OTHER_TEXT, _NUMBERS, _CATEGORY = range(1, 9)
"""The kinds of a column of ids, the best first."""


def _kind_of_ids(name: str, cells: pd.Series[str]) -> int:
    """Return a column's kind, or 0 if it holds prose, measurements or nothing."""
    plain, filled = plain_name(name), cells[~is_missing(cells)]
    if filled.empty or filled.str.contains(r"\w [a-z]").mean() > 0.5:
        return 0
    is_row_names = ROW_NAMES.fullmatch(plain)
    if is_number(filled).mean() > 0.9:
        ids = as_typed_ids(filled)
        if not NUMBERED_NAME.fullmatch(plain):
            is_open = is_row_names or not ANNOTATION.fullmatch(plain)
            return _NUMBERS if is_open and _are_keys(ids if is_row_names else filled) else 0
        if ids.str.isdigit().mean() < 0.9:
            return 0
        if plain.startswith("spot") or (are_row_numbers(ids) and not PROBE_NAME.fullmatch(plain)):
            return _NUMBERS
    if are_probes(name, filled):
        kind = _PROBES
    elif are_transcripts(name, filled):  # With gaps or repeats, they are only notes on the genes.
        kind = _TRANSCRIPTS if filled.nunique() == len(cells) else _SPARSE
    elif is_row_names or ID_NAME.fullmatch(plain):
        kind = _NAMED
    elif GENE_NAME.fullmatch(plain) or filled.str.match(ACCESSION).mean() > 0.5:
        kind = _ALSO_NAMED
    elif DESCRIPTION.fullmatch(plain) or ANNOTATION.fullmatch(plain):
        return 0
    else:
        return _CATEGORY if 2 * filled.nunique() <= len(cells) else _OTHER_TEXT
    return max(kind, _SPARSE) if 2 * len(filled) < len(cells) else kind


def _are_keys(cells: pd.Series[str]) -> bool:
    """Whether cells are whole numbers that seldom repeat."""
    return bool(cells.str.isdigit().all() and 2 * cells.nunique() > len(cells))
