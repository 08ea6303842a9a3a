# snakemake validate --cores 2 --configfile config/validate.yaml
# docs/validation.md describes the benchmark's layout, and what was measured on it.

pathways:
  kegg: {path: data/pathways/kegg-hsa}  # or {database: kegg}, with organism: human

genes: data/pathways/idmaps/hgnc_complete_set.txt.gz
regulons: {path: data/regulons/collectri_human.tsv.gz}  # or {database: collectri}

validation:
  targets: data/benchmark/targets.tsv  # or data/perturbation/targets.tsv
  collection: kegg
