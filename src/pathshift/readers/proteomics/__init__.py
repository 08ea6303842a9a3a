"""Proteomics: spectral counts from search results, and protein tables."""
