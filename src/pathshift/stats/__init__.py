"""Designs, gene-wise linear models and resampling."""
