# A pathshift config. Fill in the study below, then:  pathshift run --configfile THIS_FILE
# Relative paths start at the folder that you run in. A commented key shows its default or an example.

# Selects the gene tables and pathway databases to download: human, mouse or rat.
# Leave it out to match ids exactly as your files spell them.
organism: human
# genes: [hgnc.txt.gz]        # local gene tables instead: HGNC, NCBI gene_info or UniProt idmapping

# Each collection is tested, and corrected for multiple testing, on its own.
pathways:
  kegg: {database: kegg}      # or panther, reactome, wikipathways; KEGG is free for academic use only
  # mine: {path: edges.tsv}   # your own file or folder of graphs
  # sets: {path: sets.gmt}    # gene sets, or a table of pathway, gene and weight

# Transcription factors and their targets, which name the regulators and sharpen the ranking.
regulons: {database: collectri}   # human only; or {path: FILE}, with the columns tf, target, sign

# The genes that respond to each signalling pathway, which find the target of a kinase inhibitor.
footprints:
  - {database: progeny}       # human only; or {path: FILE}, with the columns pathway, gene, weight
  - {database: hallmark}      # for what PROGENy lacks, such as mTORC1, Notch and E2F

studies:
  my_study:
    expression: matrix.tsv    # genes in rows and samples in columns, a GEO file or a protein table
    samples: samples.tsv      # a `sample` column that names those columns, and a column of groups
    # accession: GDS3126      # instead of both: a GEO series or data set to download
    # annotation: probes.tsv  # if the rows are probes: a probe-to-gene table or GEO platform file
    # exclude: [s17]          # samples that failed quality control
    # scale: auto             # log2, linear or counts, if qc.tsv shows that the guess was wrong
    # normalize: auto         # none, if the values are normalised already
    # covariates: [batch]     # columns to adjust for; never one that the treatment itself changes
    # block: patient          # the column that pairs samples, such as tumour and normal of a patient
    # methods: [deap, sets]   # by default each one that applies; GPC needs 5 samples in each group

    # Unsure of the group names? Run once without contrasts, and read
    # results/studies/my_study/samples.tsv.
    contrasts:
      treated:                # a positive effect means higher in `case`
        {column: group, case: treated, control: control}

# deap:
#   rotations: auto           # as many as each pathway needs; or a number
#   statistic: log_ratio      # moderated_t gives noisy genes less weight

# gpc:
#   permutations: 999         # the smallest p is 1 / (permutations + 1)
#   genes: []                 # test only these, if you have a hypothesis and few samples

# downloads:
#   directory: downloads      # give several projects one folder, and they download once
#   offline: false            # true where there is no network, after `pathshift run download`

# seed: 1                     # the same seed gives the same tables, on any number of cores or jobs
