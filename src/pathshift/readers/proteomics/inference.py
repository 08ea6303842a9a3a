"""Decide once, for a whole study, which protein group each spectrum is counted for."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pathshift.base.arrays import Ints
from pathshift.readers.proteomics.proteins import group_id, precedence


def assign_peptides(matches: pd.DataFrame) -> NDArray[np.object_]:
    """Return the id of the protein group that each match counts for, by the razor rule.

    Proteins with the same peptides are one group. A shared peptide goes to the group that has the
    most distinct peptides in the study, and then the most spectra.

    Args:
        matches: All runs' rows of `peptide`, `proteins` (joined by spaces) and `spectra`.
    """
    peptide = matches["peptide"].factorize()[0]
    spectra = np.bincount(peptide, matches["spectra"])
    listing, listings = matches["proteins"].factorize()
    peptides_of: dict[str, list[Ints]] = defaultdict(list)
    by_listing = np.split(peptide[np.argsort(listing)], np.bincount(listing).cumsum())
    for proteins, peptides in zip(listings, by_listing[:-1], strict=True):
        for protein in proteins.split():
            peptides_of[protein].append(peptides)
    alike: dict[bytes, tuple[Ints, list[str]]] = {}
    for protein in sorted(peptides_of, key=precedence):
        peptides = np.unique(np.concatenate(peptides_of[protein]))
        alike.setdefault(peptides.tobytes(), (peptides, []))[1].append(protein)
    groups = sorted(alike.values(), key=lambda group: (-len(group[0]), -spectra[group[0]].sum()))
    owner = np.empty(len(spectra), object)
    for peptides, members in reversed(groups):  # the strongest claim is made last
        owner[peptides] = group_id(members)
    return owner.take(peptide)


def unite_leaders(runs: Sequence[dict[str, frozenset[str]]]) -> dict[str, str]:
    """Give one id to proteins that take turns at leading the same group.

    Where each run was grouped on its own, near-identical proteins such as ACTB and ACTG1 swap
    places by chance. A protein is a stand-in for one that leads in more runs if each always lists
    the other in its group, and if it leads instead of the other at least as often as beside it.

    Args:
        runs: For each run, the members of each leader's group.

    Returns:
        For each leader, its group's id: the usual leader, then its stand-ins.
    """
    leads: dict[str, set[int]] = defaultdict(set)
    always_lists: dict[str, frozenset[str]] = {}
    for run, groups in enumerate(runs):
        for leader, members in groups.items():
            leads[leader].add(run)
            always_lists[leader] = members & always_lists.get(leader, members)
    order = sorted(leads, key=lambda protein: (-len(leads[protein]), precedence(protein)))
    rank = {protein: position for position, protein in enumerate(order)}
    united: dict[str, list[str]] = {}
    for protein in order:
        usual = [
            other
            for other in always_lists[protein]
            if other in united
            and protein in always_lists[other]
            and len(leads[protein] - leads[other]) >= len(leads[protein] & leads[other])
        ]
        united.setdefault(min(usual, key=rank.__getitem__, default=protein), []).append(protein)
    return {protein: group_id(group) for group in united.values() for protein in group}
