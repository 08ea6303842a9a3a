"""From a study as it was read to normalised log2 values of genes."""
