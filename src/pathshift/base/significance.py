"""The one bar for a result."""

FDR = 0.05
"""A result counts if its q-value is at most this."""
