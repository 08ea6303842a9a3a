"""Finding a sheet's samples among names that R has respelt, or that are the paths of files."""

import re
from collections.abc import Callable, Iterable
from os.path import commonprefix

EXTENSION = re.compile(
    r"(\.(bam|sam|cram|cel|d|raw|wiff2?|mzml|mzxml|dia|htrms|sf|tab|tsv|txt|counts?|results|gz))+$",
    re.IGNORECASE,
)
PROGRAM_SUFFIX = re.compile(
    r"([._-]?(aligned\.(sortedbycoord\.|totranscriptome\.)?out|readspergene\.out)"
    r"|(^|[._-])(sort(ed)?|aligned|markdup|dedup|rmdup|trimmed|star|hisat2?|bowtie2?|bwa|htseq"
    r"|accepted_hits|quant|abundance|genes|isoforms|counts?))+$",
    re.IGNORECASE,
)
"""What aligners and counters put between a sample's name and the file's extension."""
LANE_COLUMN = re.compile(r"fastq_1|comment ?\[(fastq_uri|data file)\]", re.IGNORECASE)
"""nf-core's and SDRF's sheets have a row for each raw file, which a table has added up already."""


def match_names(names: Iterable[str], columns: Iterable[str]) -> dict[str, str]:
    """Find each sample among `columns`: as written, or else in a spelling that only it can have.

    Such spellings are another letter case, R's (`X1.a` for `1-a`), and the path of its file.
    """
    names, columns = dict.fromkeys(names), dict.fromkeys(columns)
    matches = {name: name for name in names if name in columns}
    # R writes a folder's slashes as dots, so it shows only as what all the files start with.
    start = commonprefix([c for c in columns if EXTENSION.search(c)])  # noqa: RUF071
    folder = start[: start.rfind(".") + 1]
    forms: list[Callable[[str], str]] = [
        str,
        _without_extension,
        _file_name,
        _sample_of_file,
        lambda name: _sample_of_file(name.removeprefix(folder)),
    ]
    for form in forms:
        for spell in (str, _respell):
            taken = set(matches.values())
            spare_names = _by_spelling((n for n in names if n not in matches), form, spell)
            if not spare_names:
                break
            spare_columns = _by_spelling((c for c in columns if c not in taken), form, spell)
            for spelling, spelt in spare_names.items():
                if len(spelt) == len(spare_columns.get(spelling, ())) == 1:
                    matches[spelt[0]] = spare_columns[spelling][0]
    return {name: matches[name] for name in names if name in matches}


def shorten_paths(columns: list[str]) -> list[str]:
    """Name runs by their files without folder or extension, unless two would share a name."""
    short = [_file_name(column) for column in columns]
    return [
        name if short.count(name) == 1 else _without_extension(column)
        for name, column in zip(short, columns, strict=True)
    ]


def _without_extension(name: str) -> str:
    return EXTENSION.sub("", name)


def _file_name(name: str) -> str:
    return re.split(r"[/\\]", _without_extension(name))[-1] if EXTENSION.search(name) else name


def _sample_of_file(name: str) -> str:
    """Return a file's name without what programs added, or its folder's if nothing else is left."""
    if not (EXTENSION.search(name) or name.endswith(".out")):
        return name
    *folders, file = re.split(r"[/\\]", _without_extension(name))
    return PROGRAM_SUFFIX.sub("", file) or "".join(folders[-1:])


def _respell(name: str) -> str:
    return re.sub(r"[\W_]", ".", re.sub(r"^x?0*(?=\d)|^x(?=\.)", "", name.casefold()))


def _by_spelling(
    names: Iterable[str], form: Callable[[str], str], spell: Callable[[str], str]
) -> dict[str, list[str]]:
    spellings: dict[str, list[str]] = {}
    for name in names:
        if spelling := spell(form(name)):
            spellings.setdefault(spelling, []).append(name)
    return spellings
