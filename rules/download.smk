# Needs: the network, unless the cache has the files.
# Makes: one manifest for each accession, database and organism; later rules read only those.
#
# The scripts take `downloads` from the config, not from params: another mirror is no reason to
# download again.

# KEGG allows three requests a second, and one job uses them all.
workflow.register_resource("kegg_connections", 1)


rule download_gene_tables:
    output:
        f"{plan.downloads}/manifests/genes/{{organism}}.json",
    log:
        "logs/download_gene_tables/{organism}.log",
    wildcard_constraints:
        organism=r"\w+",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../scripts/download_gene_tables.py"


rule download_database:
    output:
        f"{plan.downloads}/manifests/{{database}}/{{organism}}/{{release}}.json",
    log:
        "logs/download_database/{database}/{organism}/{release}.log",
    wildcard_constraints:
        database="kegg|panther|reactome|wikipathways|collectri|progeny|hallmark",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        kegg_connections=lambda w: int(w.database == "kegg"),
    script:
        "../scripts/download_database.py"


rule download_geo:
    output:
        f"{plan.downloads}/manifests/geo/{{accession}}/{{platform}}.{{content}}.json",
    log:
        "logs/download_geo/{accession}/{platform}.{content}.log",
    wildcard_constraints:
        platform=r"GPL\d+|any",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../scripts/download_geo.py"


rule download_peptideatlas:
    output:
        f"{plan.downloads}/manifests/peptideatlas/{{accession}}.json",
    log:
        "logs/download_peptideatlas/{accession}.log",
    wildcard_constraints:
        accession=r"PAe\d+",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../scripts/download_peptideatlas.py"
