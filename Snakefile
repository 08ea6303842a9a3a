# pathshift: from raw GEO and PeptideAtlas data to pathway results, figures and a report.


include: "rules/common.smk"
include: "rules/example.smk"
include: "rules/download.smk"
include: "rules/pathways.smk"
include: "rules/expression.smk"
include: "rules/methods.smk"
include: "rules/summary.smk"
include: "rules/report.smk"
include: "rules/small_run.smk"
include: "rules/paper.smk"
include: "rules/replication.smk"
include: "rules/validate.smk"


rule all:
    """Everything: tables, figures and the report."""
    default_target: True
    input:
        WANTED["all"],


rule tables:
    """Every table, without figures or the report."""
    input:
        WANTED["tables"],


rule download:
    """All network access, so that the rest runs offline."""
    input:
        plan.manifests(),
