"""What readers make and methods take: pathways, prepared studies and comparisons."""
