"""GPC in the report, and how to read its figures."""

CAPTIONS = {
    "gpc_coordination": (
        "Pathways whose summaries move together differently in the two groups. Genes that two"
        " pathways share are left out of both. An arrow runs from the correlation in the controls"
        " to that in the cases; a star marks a change that array-wide factors do not explain."
    ),
    "gpc_disruption": (
        "How far each sample lies from the line that a pair follows in the controls, in standard"
        " errors. Each control is measured against the other controls. The pairs were chosen for"
        " differing, so read this for which samples are disrupted, and not as a test."
    ),
    "gpc_filters": (
        "A pathway is tested if one summary describes its genes well. Alignment says whether that"
        " summary means the same in both groups. Right: summaries that correlate near 1 with the"
        " whole study's first component all measure much the same thing."
    ),
    "gpc_scores": (
        "The scores of all gene-pathway pairs, against those expected when the group labels are"
        " permuted. Real differences lift the purple line above the grey tail."
    ),
    "gpc_coherence": (
        "Coherence is the mean absolute correlation of a pathway's members with the summary of its"
        " other members. Points above the diagonal mean that members follow their pathway more"
        " closely than other genes do."
    ),
    "gpc_variances": (
        "How much scores vary for one gene across pathways, and for one pathway across genes. If"
        " the first is much the smaller, a high score belongs to the gene more than to the pair."
    ),
    "gpc_pair": (
        "One point for each sample. Solid lines are loess fits, dashed lines least squares, and the"
        " ticks along the axes show each group's distribution. The score is the difference between"
        " the groups' Spearman correlations."
    ),
}
