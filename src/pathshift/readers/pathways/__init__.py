"""Pathways as signed graphs and gene sets: the model, and a reader per format."""
