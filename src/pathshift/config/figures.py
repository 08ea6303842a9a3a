"""What the report draws."""

from pydantic import Field

from pathshift.config.fields import Label, Section, Several, Whole


class FigureSettings(Section):
    """How many results of each study, contrast and collection get figure files of their own.

    The page shows every pathway whatever these say.
    """

    pathways: Whole = Field(12, ge=1, le=500)
    """How many of DEAP's top pathways, and of its top findings, to save."""
    pairs: Whole = Field(8, ge=1, le=500)
    """How many of GPC's top pairs to draw."""
    also: Several[Label] = []
    """The ids of further pathways to save, whatever their rank."""
