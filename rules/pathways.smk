# Needs: gene tables and pathway files, the user's or downloaded.
# Makes: the index of gene ids, each collection as signed graphs, the regulons and the footprints.


rule index_genes:
    input:
        tables=local(settings.genes),
        manifests=plan.gene_manifest(),
        stamp=watch.stamp(jobs.gene_index),
    output:
        "results/.work/genes.parquet",
    log:
        "logs/index_genes.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(mb_per_input_mb=2),
    params:
        order=watch.order(jobs.gene_index),
    script:
        "../scripts/run_step.py"


rule parse_pathways:
    input:
        files=lambda w: local(plan.collection_files(w.collection)),
        manifests=lambda w: plan.database_manifest(w.collection),
        genes=plan.gene_index(),
        stamp=watch.stamp(jobs.collection),
    output:
        [f"results/pathways/{{collection}}/{name}" for name in COLLECTION_FILES],
    log:
        "logs/parse_pathways/{collection}.log",
    conda:
        ENVIRONMENT
    threads: thread_per(mb=25)
    resources:
        **needs(mb=3000, mb_per_input_mb=2),
    params:
        order=watch.order(jobs.collection),
    script:
        "../scripts/run_step.py"


rule parse_network:
    input:
        files=lambda w: local(plan.network_files(w.network)),
        links=lambda w: local(plan.network_links(w.network)),
        manifests=lambda w: plan.network_manifests(w.network),
        genes=plan.gene_index(),
        stamp=watch.stamp(jobs.network),
    output:
        "results/.work/{network}/collection.parquet",
    log:
        "logs/parse_{network}.log",
    wildcard_constraints:
        network=plan.pattern(kind.key for kind in settings.networks),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(),
    params:
        order=watch.order(jobs.network),
    script:
        "../scripts/run_step.py"
