"""The one bar for a result."""

FDR = 0.05
"""A result counts if its q-value is at most this."""

TYPICAL_GENES, TYPICAL_SETS = 100, 50
"""What a study could have shown is stated for one set of this size, among this many."""
