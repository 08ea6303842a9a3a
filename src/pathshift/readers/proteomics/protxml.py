"""Read protXML: ProteinProphet's protein groups, with the spectra of each peptide ion pooled."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from pathshift.readers.proteomics.formats import Element, required, stream
from pathshift.readers.proteomics.scores import Hit, q_values


def read_protxml(path: Path) -> Iterator[Hit]:
    """Yield each group's peptide ions, scored by the group's q-value.

    The file holds no probabilities of single spectra, so the FDR is that among protein groups.
    """
    errors, groups = [], []
    for group in stream(path, "protein_group"):
        errors.append(1 - float(required(group, "probability")))
        groups.append(_ions(group))
    group_q = q_values("probability", np.array(errors), np.zeros(len(errors), bool))
    hits = [
        ion._replace(scores={"proteinprophet q-value": q_value})
        for ions, q_value in zip(groups, group_q, strict=True)
        for ion in ions
    ]
    yield from sorted(hits, key=lambda hit: hit.spectrum)  # an ion may be in several groups


def _ions(group: Element) -> list[Hit]:
    """List, once each, the ions that ProteinProphet counts as evidence for any member."""
    ions: dict[str, Hit] = {}
    evidence = set()
    for protein in group.iter("{*}protein"):
        members = [protein, *protein.iter("{*}indistinguishable_protein")]
        names = [required(member, "protein_name") for member in members]
        for peptide in protein.iter("{*}peptide"):
            sequence = required(peptide, "peptide_sequence")
            forms = [m.get("modified_peptide") for m in peptide.iter("{*}modification_info")]
            key = (
                f"{sequence} {peptide.get('charge')} {peptide.get('calc_neutral_pep_mass')} {forms}"
            )
            spectra = int(required(peptide, "n_instances"))
            ions.setdefault(key, Hit(key, sequence, [], {}, spectra)).proteins.extend(names)
            if peptide.get("is_contributing_evidence") != "N":
                evidence.add(key)
    return [ion for key, ion in ions.items() if key in evidence]
