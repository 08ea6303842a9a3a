"""A Methods paragraph for each study, written from what the run did."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import Any

from pathshift.base.networks import NETWORKS
from pathshift.report import FDR
from pathshift.report.run import ContrastResults, Run, StudyResults
from pathshift.report.sets.section import tested_as_sets
from pathshift.report.text import counted, listed

_ASSAYS = {
    "expression": "Expression values",
    "spectral_counts": "Spectral counts",
    "protein_intensities": "Protein intensities",
}
_NORMALISATIONS = {
    "none": "were analysed on the log2 scale without further normalisation",
    "quantile": "were quantile-normalised on the log2 scale (Bolstad et al. 2003)",
    "median": "were shifted to a common median on the log2 scale",
    "stable": "were aligned on the log2 scale by the half of the features that varied least",
    "tmm": "were converted to log2 counts per million with TMM factors (Robinson and Oshlack 2010)",
    "total": "were scaled to a common total and log2-transformed",
    "rma": "were computed from probe intensities by RMA (Irizarry et al. 2003)",
    "gcrma": "were computed from probe intensities by gcRMA (Wu et al. 2004)",
}
_MODELS = {"precision weights": " (Law et al. 2014), after each contrast's filter of low counts"}
_DATABASES = {
    "kegg": ("KEGG", "Kanehisa and Goto 2000", r"(hsa|mmu|rno|dre|dme|cel|sce|ath|map|ko)\d{5}"),
    "panther": ("PANTHER", "Mi and Thomas 2009", r"P0\d{4}"),
    "reactome": ("Reactome", "Milacic et al. 2024", r"R-[A-Z]{3}-\d+|REACTOME_.+"),
    "wikipathways": ("WikiPathways", "Agrawal et al. 2024", r"WP\d+|WP_.+"),
    "hallmark": ("the MSigDB hallmark sets", "Liberzon et al. 2015", r"HALLMARK_.+"),
    "ontology": ("the Gene Ontology", "Ashburner et al. 2000", r"GO(:\d+|(BP|CC|MF)?_.+)"),
    "progeny": ("PROGENy", "Schubert et al. 2018", ""),
    "collectri": ("CollecTRI", "Müller-Dott et al. 2023", ""),
}
"""Each one's name, its paper, and the form of its ids, by which a user's own copy is known."""
_HALLMARK = re.compile(r"^m?h\.all")


def paragraph(run: Run, study: StudyResults) -> str:
    """Describe a study's analysis, with citations that `citations.cited` can resolve."""
    sentences = [
        f"Data were analysed with pathshift {run.provenance['versions']['pathshift']} (seed"
        f" {run.settings['seed']}), a Snakemake workflow (Mölder et al. 2021).",
        *(_values(study) if study.has_samples else ()),
        *map(_contrast, study.contrasts),
    ]
    if names := dict.fromkeys(study.settings["pathways"]):
        sources = [_source(run, run.settings["pathways"][n], run.ids(n)) for n in names]
        sentences.append(f"Pathways came from {listed(sources)}.")
    tested = [section for contrast in study.contrasts for section in contrast.tested]
    for method in dict.fromkeys(section.method for section in tested):
        own = [section for section in tested if section.method == method]
        sentences += own[0].describe(study.settings[method], own)
    is_rotated = any(contrast.samples for contrast in study.contrasts)
    networks = [kind for kind in NETWORKS.values() if study.contrasts and run.settings[kind.key]]
    for kind in networks:
        given = run.settings[kind.key]
        sources = [_source(run, own) for own in (given if isinstance(given, list) else [given])]
        sentences.append(
            f"The activity of each {kind.noun} was scored by the signed t statistics of its"
            f" targets in {listed(sources)}, and {tested_as_sets(is_rotated)}."
        )
    if tested or networks:
        sentences.append(
            "The tests against random sets allowed for the correlation between genes (Wu and Smyth"
            " 2012), which was moderated towards a typical value. False discovery rates were"
            " estimated within each contrast, collection and method (Benjamini and Hochberg 1995)."
            f" A result was said to stand out at q ≤ {FDR} in that test, and pathways that stood"
            " out through the same genes were grouped into one finding."
        )
    if names and study.has_samples:
        sentences.append(
            "Samples were scored for each pathway, blind to their groups, by the first principal"
            " component of its genes, or by their weighted sum where weights were given."
        )
    return " ".join(sentences)


def combination_paragraph(members: Sequence[str]) -> str:
    """Describe how some contrasts were combined."""
    return (
        f"The p-values of {listed(members)} were combined for each pathway by Fisher's method. A"
        f" pathway was called replicated at q ≤ {FDR} in a partial conjunction test (Benjamini and"
        " Heller 2008), which needs two studies that do not point in opposite directions."
    )


def _contrast(contrast: ContrastResults) -> str:
    if contrast.samples:
        return f"The contrast “{contrast.name}” tested {contrast.title}, using {contrast.samples}."
    return (
        f"The contrast “{contrast.name}” took each gene's statistic from {contrast.title}. Without"
        " samples it could not be tested by rotation, and its genes were taken to have a typical"
        " correlation."
    )


def _values(study: StudyResults) -> Iterator[str]:
    facts, settings = study.facts, study.settings
    if (study.qc["item"] == "spectra").any():
        fdr = settings["proteomics"]["fdr"]
        yield f"Spectra were counted at a false discovery rate of {fdr:g}."
    if columns := settings["pseudobulk"]:
        yield (
            f"The counts of cells that share {listed(columns)} were summed into one sample, which"
            f" was kept if it had at least {counted(settings['min_cells'], 'cell')}."
        )
    is_reads = facts["scale"] == "counts" and facts["assay"] == "expression"
    values = "Read counts" if is_reads else _ASSAYS[facts["assay"]]
    source = settings["accession"] or PurePath(settings["expression"] or "").name
    origin = f" from {source}" if source else ""
    yield f"{values}{origin} {_NORMALISATIONS[facts['normalisation']]}."
    if settings["exclude"]:
        yield f"{counted(len(settings['exclude']), 'sample')} had been excluded."
    if settings["replicate_of"]:
        yield f"Technical replicates were {'summed' if facts['scale'] == 'counts' else 'averaged'}."
    genes, samples = counted(study.kept("genes"), "gene"), counted(study.kept("samples"), "sample")
    yield f"This gave {genes} in {samples}."
    for model in dict.fromkeys(c.design["variance_model"] for c in study.contrasts if c.samples):
        source = _MODELS.get(model, "")
        yield f"Genes were tested by moderated t (Smyth 2004), with {model}{source}."
    if any((contrast.qc["item"] == "values").any() for contrast in study.contrasts):
        yield (
            "A missing value counted as lying under the detection limit, as far as each sample's"
            " logistic curve of detection against abundance implied."
        )


def _source(run: Run, settings: Mapping[str, Any], ids: Sequence[str] = ()) -> str:
    """Name a database and its release, or the user's file and the database that it is from."""
    if database := settings["database"]:
        files = [file for file in run.provenance["inputs"] if file.get("source") == database]
        release = next((f", release {file['release']}" for file in files if file["release"]), "")
        return "{} ({})".format(*_DATABASES[database]) + release
    file = PurePath(settings["path"]).name
    for key, (name, paper, form) in _DATABASES.items():
        matches = sum(bool(re.fullmatch(form, id)) for id in ids)
        if 2 * matches > len(ids) or key in re.split(
            "[^a-z]+", _HALLMARK.sub("hallmark", file.lower())
        ):
            return f"{name} ({paper}; read from {file})"
    return file
