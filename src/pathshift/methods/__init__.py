"""The pathway tests. A new one is a folder here, a section of the config and one of the report."""

from pathshift.methods.deap import DEAP
from pathshift.methods.gpc import GPC
from pathshift.methods.sets import SETS

METHODS = {method.name: method for method in (DEAP, SETS, GPC)}

__all__ = ["DEAP", "GPC", "METHODS", "SETS"]
