# snakemake validate --cores 2 --configfile config/validate.yaml
# docs/validation.md describes the benchmark's layout, and what was measured on it.

pathways:
  kegg: {path: data/pathways/kegg-hsa}  # or {database: kegg}, with organism: human
  hallmark: {path: data/pathways/gmt/h.all.v7.0.symbols.gmt}  # or {database: hallmark}

genes: data/pathways/idmaps/hgnc_complete_set.txt.gz
regulons: {path: data/regulons/collectri_human.tsv.gz}  # or {database: collectri}
footprints:
  - {path: data/regulons/progeny_top1000_human.tsv.gz}  # or {database: progeny}
  - {path: data/pathways/gmt/h.all.v7.0.symbols.gmt}

validation:
  targets: data/benchmark/targets.tsv  # or that of data/perturbation or data/drugs/geo
  collection: kegg
  sets: hallmark
