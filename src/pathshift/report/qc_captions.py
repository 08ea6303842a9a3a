"""How to read each figure of a study's quality."""

CAPTIONS = {
    "qc_distributions": (
        "Each sample's depth, and its values: the box spans the middle half, with a gap at the"
        " median, and the line spans 5% to 95%. After normalisation the boxes should be level,"
        " unless some samples lack many more values than others."
    ),
    "qc_samples": (
        "The samples on the first two principal components of all genes, after normalisation and"
        " before any adjustment. A sample that is far from all others is named."
    ),
    "qc_identifiers": (
        "How many of the rows that were read were mapped to genes, merged or dropped on the way to"
        " the expression matrix."
    ),
}
