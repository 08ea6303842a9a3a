"""From a study's CEL files and their chip's layout to the expression of each probe set."""

import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from pathshift.base.arrays import Floats
from pathshift.base.errors import InputError
from pathshift.base.qc import Ledger
from pathshift.readers.microarrays import Method, rma
from pathshift.readers.microarrays.cel import Chip, Scan, read_cel
from pathshift.readers.microarrays.gcrma import PROBE_LENGTH, AffinityModel, Binding
from pathshift.readers.microarrays.layout import Layout, read_layout
from pathshift.readers.values.measurements import Measurements

QC_PROBES = 5000
MIN_VARIANCE_RATIO = 1.5
"""Of log intensity between probe sets to that within them. Unrelated cells give about 1."""


def summarise(
    files: Mapping[str, Path], layout_path: Path, method: Method, threads: int
) -> Measurements:
    """Run RMA or gcRMA. Only the arrays' corrected perfect matches are held, at 4 bytes each."""
    paths = list(files.values())
    layout, first = read_layout(layout_path), read_cel(paths[0])
    _check_layout(layout, first, paths[0])
    chip, sizes = first.chip, layout.sizes()
    cells = layout.cells(chip.columns)
    model = _affinity_model(layout, chip) if method == "gcrma" else None
    signals = np.empty((len(paths), len(cells)), dtype=np.float32)
    shown = cells[:: -(-len(cells) // QC_PROBES)]
    raw = np.empty((len(shown), len(paths)))

    def correct(number: int, path: Path) -> Binding | None:
        scan = read_cel(path)
        _check_same_chip(scan.chip, path, chip, paths[0])
        intensities, binding = scan.intensities.astype(float), None
        raw[:, number] = np.log2(intensities[shown].clip(1))
        try:
            with np.errstate(divide="raise", invalid="raise"):
                if model:
                    pairs = intensities[cells], intensities[cells + chip.columns]
                    signals[number], binding = model.subtract_background(*pairs)
                else:
                    signals[number] = rma.subtract_background(intensities[cells])
        except (ValueError, FloatingPointError) as error:
            raise InputError(
                path, "its intensities vary too little to estimate a background", "Exclude it"
            ) from error
        return binding

    bindings = Parallel(threads, require="sharedmem")(
        delayed(correct)(number, path) for number, path in enumerate(paths)
    )
    if model:
        model.adjust_specific_binding(signals, bindings)
    rma.equalise_quantiles(signals)
    values = rma.summarise_probe_sets(signals, sizes.to_numpy())

    qc = Ledger()
    qc.record("arrays", "read", len(paths), f"CEL files of {chip}")
    qc.record("probes", "merged", len(cells), f"into {len(sizes):,} probe sets by {method}")
    return Measurements(
        source=str(paths[0].parent),
        values=pd.DataFrame(values, index=sizes.index, columns=list(files)),
        layout="CEL files",
        scale="log2",
        normalised=method,
        unnormalised=pd.DataFrame(raw, columns=list(files)),
        qc=qc,
    )


def _check_same_chip(chip: Chip, path: Path, first: Chip, first_path: Path) -> None:
    names = {_plain(name) for name in (chip.name, first.name) if name}
    if len(names) > 1 or (chip.columns, chip.rows) != (first.columns, first.rows):
        raise InputError(
            path,
            f"is a scan of {chip}, but {first_path.name} is one of {first}",
            "Make a study of each chip type, or exclude the samples of one",
        )


def _check_layout(layout: Layout, scan: Scan, path: Path) -> None:
    """Refuse another chip's layout. Many chips share a size, so the intensities are asked too."""
    chip = scan.chip
    shape = (chip.columns, chip.rows)
    named_alike = chip.name and _plain(chip.name) in _plain(layout.path.name)
    if layout.shape not in (None, shape) or (layout.probes[["x", "y"]].max() >= list(shape)).any():
        fault = "it describes a chip of another size"
    elif not named_alike and not _probe_sets_cohere(layout, scan):
        fault = "the probes of its sets are no more alike than random cells"
    else:
        return
    raise InputError(
        layout.path,
        f"does not fit {path.name}, a scan of {chip}: {fault}",
        "Set layout to the CDF or probe table of that chip",
    )


def _probe_sets_cohere(layout: Layout, scan: Scan) -> bool:
    logs: Floats = np.log1p(scan.intensities[layout.cells(scan.chip.columns)], dtype=float)
    sizes = layout.sizes().to_numpy()
    means = np.repeat(np.add.reduceat(logs, np.cumsum(sizes) - sizes) / sizes, sizes)
    between = means.var() * (len(logs) - len(sizes))
    within = (logs - means).var() * (len(sizes) - 1)
    return bool(between >= MIN_VARIANCE_RATIO * within)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _affinity_model(layout: Layout, chip: Chip) -> AffinityModel:
    sequences = layout.probes["sequence"].str.upper() if "sequence" in layout.probes else None
    if sequences is None or not sequences.str.fullmatch(f"[ACGT]{{{PROBE_LENGTH}}}").all():
        raise InputError(
            layout.path,
            f"gcRMA needs the {PROBE_LENGTH} bases of every probe, and this layout lacks them",
            "Set layout to the chip's probe table (probe_tab), or use normalize: rma",
        )
    cells = layout.cells(chip.columns)
    if (
        layout.probes["y"].max() + 1 >= chip.rows
        or np.isin(cells + chip.columns, cells).mean() > 0.1
    ):
        raise InputError(
            layout.path,
            "gcRMA needs a mismatch probe below each perfect match, and this chip has none",
            "Use normalize: rma",
        )
    return AffinityModel(sequences.tolist())
