# Needs: a study's files or downloads, and the index of gene ids.
# Makes: its normalised values, sample sheet and QC, and each contrast's genes and regulators.

from pathshift.workflow.resources import MAX_THREADS


rule extract_matches:
    input:
        files=lambda w: local(plan.spectra_file(w.study, w.entry)),
        manifests=lambda w: plan.spectra_manifest(w.study, w.entry),
        fasta=lambda w: local(settings.studies[w.study].proteomics.fasta or []),
        settings=watch(jobs.matches),
    output:
        "results/.work/{study}/{entry}.matches.parquet",
    log:
        "logs/extract_matches/{study}/{entry}.log",
    conda:
        ENVIRONMENT
    threads: lambda w: MAX_THREADS if settings.studies[w.study].proteomics.fasta else 1
    resources:
        **needs(mb=4000, mb_per_input_mb=1, minutes=60),
    script:
        "../scripts/extract_matches.py"


rule prepare_study:
    input:
        files=lambda w: local(plan.study_files(w.study)),
        manifests=lambda w: plan.geo_manifest(w.study),
        matches=lambda w: list(plan.matches(w.study).values()),
        genes=plan.gene_index(),
        settings=watch(jobs.study),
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
    script:
        "../scripts/prepare_study.py"


for study, own in settings.studies.items():
    if own.contrasts:

        rule:
            name:
                f"test_genes.{study}"
            input:
                study=plan.prepared(study),
                genes=plan.table_index(study, own.contrasts),
                regulons=plan.regulons(),
                files=local(plan.contrast_files(study, own.contrasts)),
                settings=watch(partial(jobs.genes, study)),
            output:
                [f"results/studies/{study}/{contrast}/genes.tsv" for contrast in own.contrasts],
                [
                    f"results/studies/{study}/{c}/regulators.tsv"
                    for c in own.contrasts
                    if settings.regulons
                ],
                [f"results/studies/{study}/{contrast}/qc.tsv" for contrast in own.contrasts],
                [f"results/studies/{study}/{contrast}/design.json" for contrast in own.contrasts],
                [
                    f"results/studies/{study}/{name}"
                    for name in ("study.json", "qc.tsv")
                    if not own.has_samples
                ],
            log:
                f"logs/test_genes/{study}.log",
            conda:
                ENVIRONMENT
            threads: 1
            resources:
                **needs(mb_per_input_mb=4),
            script:
                "../scripts/test_genes.py"
