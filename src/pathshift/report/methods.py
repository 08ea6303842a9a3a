"""A Methods paragraph for each study, written from what the run did."""

from collections.abc import Iterator, Mapping
from pathlib import PurePath
from typing import Any

from pathshift.report import FDR
from pathshift.report.run import Family, Run, StudyResults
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
_STATISTICS = {
    "log_ratio": "log2 effects from a linear model",
    "moderated_t": "moderated t statistics (Smyth 2004)",
    "log_of_means": "log2 ratios of group means",
}
_VARIANCES = {"pooled": "a pooled variance", "unequal": "unequal group variances (Scheffé 1943)"}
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
    deap = [family for family in families if family.deap and family.deap.is_tested]
    gpc = [family for family in families if family.gpc and family.gpc.is_tested]
    sentences = [
        f"Data were analysed with pathshift {versions['pathshift']} (seed {seed}), a Snakemake"
        " workflow (Mölder et al. 2021).",
        *_values(study),
        *(f"The contrast “{c.name}” tested {c.title}, using {c.samples}." for c in study.contrasts),
    ]
    if families:
        sources = [_source(run, name) for name in dict.fromkeys(f.collection for f in families)]
        sentences.append(f"Pathways came from {listed(sources)}.")
    if deap:
        sentences += _deap(study, deap)
    if gpc:
        sentences += _gpc(study.settings["gpc"])
    if deap or gpc:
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
    if facts["scale"] == "counts":
        yield "Features with low counts were removed first."
    if settings["exclude"]:
        yield f"{counted(len(settings['exclude']), 'sample')} had been excluded."
    if settings["replicate_of"]:
        yield "Technical replicates were averaged."
    if filled := study.qc.loc[study.qc["action"] == "filled", "count"].sum():
        yield f"Missing values ({filled:,}) were filled without regard to the groups."
    genes, samples = counted(study.kept("genes"), "gene"), counted(study.kept("samples"), "sample")
    yield f"This gave {genes} in {samples}."


def _source(run: Run, name: str) -> str:
    collection = run.provenance["settings"]["pathways"][name]
    database = collection["database"]
    if not database:
        return PurePath(collection["path"]).name
    files = [file for file in run.provenance["inputs"] if file.get("source") == database]
    release = next((f", release {file['release']}" for file in files if file["release"]), "")
    return f"{_DATABASES[database]}{release}"


def _deap(study: StudyResults, families: list[Family]) -> Iterator[str]:
    settings = study.settings["deap"]
    contrasts: dict[str, dict[str, None]] = {}
    for family in families:
        model = _VARIANCES[family.results.deap_method["variance"]]
        contrasts.setdefault(model, {})[family.results.folder.parent.name] = None
    models = [f"{model} for {listed(list(names))}" for model, names in contrasts.items()]
    yield (
        "With DEAP (Haynes et al. 2013), each pathway was scored by the largest absolute signed sum"
        f" of {_STATISTICS[settings['statistic']]} along any of its paths, and tested against"
        f" {counted(settings['rotations'], 'rotation')} of the data (Langsrud 2005), with"
        f" {listed(models if len(models) > 1 else list(contrasts))}."
    )
    tables = [(family.collection, family.results.deap) for family in families]
    if inexact := {
        (name, id) for name, table in tables for id in table["pathway"][~table["exact"]]
    }:
        yield (
            f"In {counted(len(inexact), 'pathway')} with very many cycles, a fixed subset of the"
            " paths was searched."
        )
    if any(table["rank_score"].notna().any() for _, table in tables):
        yield (
            "Pathways were ranked by a score that joins their best path with their genes' mean"
            " absolute moderated t (Smyth 2004), with less weight on genes that many pathways"
            " share (Tarca et al. 2012)."
        )


def _gpc(settings: Mapping[str, Any]) -> Iterator[str]:
    variance, alignment = settings["min_variance"], settings["min_alignment"]
    share = "in 95% of random gene sets" if variance == "auto" else f"{100 * variance:g}%"
    bar = "its 5% quantile under label permutation" if alignment == "auto" else f"{alignment:g}"
    unit = "probe" if settings["level"] == "feature" else "gene"
    removed = counted(settings["remove_components"], "study-wide principal component")
    after = f", after removing {removed}" if settings["remove_components"] else ""
    yield (
        "For the GPC score (Braun et al. 2008), each pathway was summarised by the first principal"
        f" component of its {unit}s{after}. It was kept if that explained more of their variance"
        f" than {share}, and the alignment of the two groups' own"
        f" components reached {bar}."
    )
    yield (
        f"Each {unit} outside a kept pathway was scored by the absolute difference between the"
        " groups' Spearman correlations with the summary, and all pairs were tested against"
        f" {counted(settings['permutations'], 'label permutation')} of the group-centred data."
    )
