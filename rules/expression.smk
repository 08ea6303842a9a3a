# Needs: a study's files or downloads, and the index of gene ids.
# Makes: its normalised values, sample sheet and QC.

from pathshift.workflow.resources import MAX_THREADS


rule extract_matches:
    input:
        files=lambda w: local(plan.spectra_file(w.study, w.entry)),
        manifests=lambda w: plan.spectra_manifest(w.study, w.entry),
        fasta=lambda w: local(settings.studies[w.study].proteomics.fasta or []),
        stamp=watch.stamp(jobs.matches),
    output:
        "results/.work/{study}/{entry}.matches.parquet",
    log:
        "logs/extract_matches/{study}/{entry}.log",
    conda:
        ENVIRONMENT
    threads: lambda w: MAX_THREADS if settings.studies[w.study].proteomics.fasta else 1
    resources:
        **needs(mb=4000, mb_per_input_mb=1, minutes=60),
    params:
        order=watch.order(jobs.matches),
    script:
        "../scripts/extract_matches.py"


rule prepare_study:
    input:
        files=lambda w: local(plan.study_files(w.study)),
        manifests=lambda w: plan.geo_manifest(w.study),
        matches=lambda w: list(plan.matches(w.study).values()),
        genes=plan.gene_index(),
        stamp=watch.stamp(jobs.study),
    output:
        [f"results/studies/{{study}}/{name}" for name in STUDY_FILES],
    log:
        "logs/prepare_study/{study}.log",
    wildcard_constraints:
        study=plan.pattern(plan.sampled),
    conda:
        ENVIRONMENT
    threads: thread_per(mb=50)
    resources:
        **needs(minutes=30),
    params:
        order=watch.order(jobs.study),
    script:
        "../scripts/run_step.py"
