"""How to read the figures that belong to no one method."""

CAPTIONS = {
    "qc_distributions": (
        "Each sample's depth, and its values: the box spans the middle half, with a gap at the"
        " median, and the line spans 5% to 95%. After normalisation the boxes should be level,"
        " unless some samples lack many more values than others."
    ),
    "qc_samples": (
        "The samples on the first two principal components of all genes, after normalisation and"
        " before any adjustment. A sample that is in doubt, or far from all others, is named."
    ),
    "qc_identifiers": (
        "How many of the rows that were read were mapped to genes, merged or dropped on the way to"
        " the expression matrix."
    ),
    "scores": (
        "Each sample's score for a pathway: its place on the first principal component of the"
        " members, or their weighted sum, standardised along the row. It measures expression, not"
        " activity, and is blind to the groups. Findings come first, so expect those rows to"
        " separate them."
    ),
    "contrasts": (
        "The leading results of each contrast, in all contrasts. Orange is more active and blue"
        " less, darker for a higher score; white has no clear direction, and grey was not tested."
        " A dot marks what stands out."
    ),
    "volcano": (
        "Each gene's effect against its p-value. Orange and blue genes changed significantly,"
        " up and down. The ring marks the chosen gene."
    ),
}
