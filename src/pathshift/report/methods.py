"""A Methods paragraph for each study, written from what the run did."""

from collections.abc import Iterator
from pathlib import PurePath

from pathshift.report import FDR
from pathshift.report.run import Run, StudyResults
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
    "tmm": "were converted to log2 counts per million with TMM factors (Robinson and Oshlack 2010)",
    "total": "were scaled to a common total and log2-transformed",
    "rma": "were computed from probe intensities by RMA (Irizarry et al. 2003)",
    "gcrma": "were computed from probe intensities by gcRMA (Wu et al. 2004)",
}
_MODELS = {"precision weights": " (Law et al. 2014), after each contrast's filter of low counts"}
_DATABASES = {
    "kegg": "KEGG (Kanehisa and Goto 2000)",
    "panther": "PANTHER (Mi and Thomas 2009)",
    "reactome": "Reactome (Milacic et al. 2024)",
    "wikipathways": "WikiPathways (Agrawal et al. 2024)",
}


def paragraph(run: Run, study: StudyResults) -> str:
    """Describe a study's analysis, with citations that `citations.cited` can resolve."""
    versions, seed = run.provenance["versions"], run.provenance["settings"]["seed"]
    families = [family for contrast in study.contrasts for family in contrast.families]
    sentences = [
        f"Data were analysed with pathshift {versions['pathshift']} (seed {seed}), a Snakemake"
        " workflow (Mölder et al. 2021).",
        *_values(study),
        *(f"The contrast “{c.name}” tested {c.title}, using {c.samples}." for c in study.contrasts),
    ]
    if families:
        sources = [_source(run, name) for name in dict.fromkeys(f.collection for f in families)]
        sentences.append(f"Pathways came from {listed(sources)}.")
    tested = [s for family in families for s in family.sections.values() if s.answer.is_tested]
    for method in dict.fromkeys(section.method for section in tested):
        own = [section for section in tested if section.method == method]
        sentences += own[0].describe(study.settings[method], own)
    if tested:
        sentences.append(
            "False discovery rates were estimated within each contrast, collection and method"
            f" (Benjamini and Hochberg 1995), and q ≤ {FDR} was called significant."
        )
    return " ".join(sentences)


def _values(study: StudyResults) -> Iterator[str]:
    facts, settings = study.facts, study.settings
    if (study.qc["item"] == "spectra").any():
        fdr = settings["proteomics"]["fdr"]
        yield f"Spectra were counted at a false discovery rate of {fdr:g}."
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
    for model in dict.fromkeys(contrast.variance_model for contrast in study.contrasts):
        source = _MODELS.get(model, "")
        yield f"Genes were tested by moderated t (Smyth 2004), with {model}{source}."
    if any((contrast.qc["item"] == "values").any() for contrast in study.contrasts):
        yield (
            "A missing value counted as lying under the detection limit, as far as each sample's"
            " logistic curve of detection against abundance implied."
        )


def _source(run: Run, name: str) -> str:
    collection = run.provenance["settings"]["pathways"][name]
    database = collection["database"]
    if not database:
        return PurePath(collection["path"]).name
    files = [file for file in run.provenance["inputs"] if file.get("source") == database]
    release = next((f", release {file['release']}" for file in files if file["release"]), "")
    return f"{_DATABASES[database]}{release}"
