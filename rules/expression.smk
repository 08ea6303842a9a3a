# Needs: a study's files or downloads, and the index of gene ids.
# Makes: its normalised values, sample sheet and QC, and each contrast's table of genes.

from pathshift.readers.study.purpose import purpose_of
from pathshift.workflow.resources import MAX_THREADS


rule extract_matches:
    input:
        files=lambda w: local(plan.spectra_file(w.study, w.entry)),
        manifests=lambda w: plan.spectra_manifest(w.study, w.entry),
        fasta=lambda w: local(settings.studies[w.study].proteomics.fasta or []),
    output:
        f"{WORK}/{{study}}/{{entry}}.matches.parquet",
    log:
        "logs/extract_matches/{study}/{entry}.log",
    conda:
        ENVIRONMENT
    threads: lambda w: MAX_THREADS if settings.studies[w.study].proteomics.fasta else 1
    resources:
        **needs(mb=4000, mb_per_input_mb=1, minutes=60),
    params:
        settings=lambda w: plan.study_settings(w.study)["proteomics"],
        stamp=stamp(),
    script:
        "../scripts/extract_matches.py"


rule prepare_study:
    input:
        files=lambda w: local(plan.study_files(w.study)),
        manifests=lambda w: plan.geo_manifest(w.study),
        matches=lambda w: list(plan.matches(w.study).values()),
        genes=plan.gene_table(),
    output:
        [f"results/studies/{{study}}/{name}" for name in STUDY_FILES],
    log:
        "logs/prepare_study/{study}.log",
    conda:
        ENVIRONMENT
    threads: thread_per(mb=50)
    resources:
        **needs(minutes=30),
    params:
        settings=lambda w: plan.study_settings(w.study),
        entries=lambda w: list(plan.matches(w.study)),
        purpose=lambda w: list(purpose_of(settings.studies[w.study])),
        organism=settings.organism,
        stamp=lambda w: stamp(plan.study_files(w.study)),
    script:
        "../scripts/prepare_study.py"


rule test_genes:
    input:
        study=[f"results/studies/{{study}}/{name}" for name in STUDY_FILES],
        design=lambda w: local(plan.design_file(w.study, w.contrast)),
    output:
        genes="results/studies/{study}/{contrast}/genes.tsv",
        design="results/studies/{study}/{contrast}/design.json",
    log:
        "logs/test_genes/{study}/{contrast}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(mb_per_input_mb=4),
    params:
        recipe=lambda w: plan.recipe(w.study, w.contrast),
    script:
        "../scripts/test_genes.py"
