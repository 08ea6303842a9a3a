"""Which way each pathway went, on what evidence, and what speaks against it."""

from collections.abc import Sequence

import numpy as np

from pathshift.base.arrays import Flags, Floats
from pathshift.methods.findings import CALLED, activity

MEMBERS_DISAGREE = "its members moved the other way"
DRIVERS_DISAGREE = "its drivers mostly moved the other way"


def activity_columns(
    footprint: Floats,
    outputs: Sequence[Floats],
    members: Floats,
    is_signalling: Flags,
    driver_directions: Sequence[str],
) -> dict[str, list[str]]:
    """Call each pathway from signed z-scores, which are 0 where it has none.

    A clear footprint decides. Otherwise a signalling map goes by its `outputs` together, since
    feedback often moves its members the opposite way, and any other map by its members.
    """
    joined = np.sum(outputs, axis=0) / np.sqrt(np.count_nonzero(outputs, axis=0).clip(1))
    cases = [np.abs(footprint) >= CALLED, is_signalling]
    z = np.select(cases, [footprint, joined], members)
    is_called = np.abs(z) >= CALLED
    drivers = np.array([ways.count("up") - ways.count("down") for ways in driver_directions])
    against = [is_called & (np.sign(z) * members <= -CALLED), is_called & (z * drivers < 0)]
    source = np.select(cases, ["footprint", "targets"], "members")
    return {
        "activity": activity(z),
        "members_direction": activity(members),
        "activity_from": np.where(is_called, source, "").tolist(),
        "caveat": np.select(against, [MEMBERS_DISAGREE, DRIVERS_DISAGREE], "").tolist(),
    }
