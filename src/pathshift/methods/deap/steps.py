"""DEAP's steps, as the analysis calls them."""

from pathshift.methods.deap.prepare import obstacle, prepare
from pathshift.methods.deap.results import gather
from pathshift.methods.deap.rotate import resample

__all__ = ["gather", "obstacle", "prepare", "resample"]
