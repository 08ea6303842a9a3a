"""Search mzML or mzXML spectra against a FASTA file, with OpenMS's simple search engine."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pathshift.base.errors import InputError
from pathshift.config import ProteomicsSettings
from pathshift.io.files import open_binary, read_text
from pathshift.readers.proteomics.formats import format_of, stream
from pathshift.readers.proteomics.proteins import is_decoy
from pathshift.readers.proteomics.scores import Hit


def read_targets(spectra: Path, settings: ProteomicsSettings) -> dict[str, str]:
    """Return the sequences to search `spectra` against, by id, without the FASTA's own decoys."""
    if settings.fasta is None:
        cause = "holds spectra that have not been searched"
        raise InputError(spectra, cause, "Name a FASTA file of proteins in proteomics.fasta")
    targets = {}
    for record in f"\n{read_text(settings.fasta)}".split("\n>")[1:]:
        header, _, lines = record.partition("\n")
        name, sequence = "".join(header.split()[:1]), re.sub("[^A-Z]", "", lines.upper())
        if name and sequence and not is_decoy(name, settings.decoy_prefix):
            targets[name] = sequence
    if not targets:
        raise InputError(settings.fasta, "holds no protein sequence", "Give a FASTA file")
    return targets


def search_spectra(
    path: Path, targets: dict[str, str], settings: ProteomicsSettings, threads: int
) -> Iterator[Hit]:
    """Yield each MS2 spectrum's best match among the targets and their reversed sequences."""
    openms = _load_openms(path, threads)
    names = list(targets)
    with TemporaryDirectory(prefix="pathshift-") as folder:
        spectra, database = Path(folder, "ms2.mzML"), Path(folder, "proteins.fasta")
        _write_ms2(openms, path, spectra)
        with database.open("w", encoding="utf-8") as file:
            for number, sequence in enumerate(targets.values()):
                file.write(f">{number}\n{sequence}\n>DECOY_{number}\n{sequence[::-1]}\n")
        found = openms.PeptideIdentificationList()
        try:
            with _silenced():
                _engine(openms, settings).search(str(spectra), str(database), found)
        except RuntimeError as error:
            remedy = "Check the file and proteomics.fasta"
            raise InputError(path, f"could not be searched ({error})", remedy) from error
    for spectrum, identification in enumerate(found):
        for hit in identification.getHits():
            numbers = [link.getProteinAccession() for link in hit.getPeptideEvidences()]
            yield Hit(
                f"{path} {spectrum}",
                hit.getSequence().toUnmodifiedString(),
                [names[int(number)] for number in numbers if number.isdigit()],
                {"hyperscore": hit.getScore()},
            )


@contextmanager
def _silenced() -> Iterator[None]:
    """The engine prints its timings past its own log, straight to the process's output."""
    with os.fdopen(os.dup(1), "wb") as original, Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        try:
            yield
        finally:
            os.dup2(original.fileno(), 1)


def _load_openms(path: Path, threads: int) -> Any:
    try:
        import pyopenms
    except ImportError as error:
        cause = f"holds spectra, and the search engine is not installed ({error})"
        remedy = "Install the extra pathshift[search], or give pepXML or mzIdentML results"
        raise InputError(path, cause, remedy) from error
    pyopenms.OpenMSBuildInfo.setOpenMPNumThreads(threads)
    pyopenms.LogConfigHandler.getInstance().setLogLevel("FATAL_ERROR")
    return pyopenms


def _write_ms2(openms: Any, path: Path, output: Path) -> None:
    """Save the MS2 scans, centroided, as the plain mzML that the engine reads."""
    scan = next(stream(path, "spectrum", "scan"), None)
    if scan is not None and scan.getroottree().docinfo.internalDTD is not None:
        cause = "has a DOCTYPE, which could make the search engine load other files"
        raise InputError(path, cause, "Remove it, or convert the raw file again")
    reader = openms.MzXMLFile() if format_of(path) == "mzXML" else openms.MzMLFile()
    options = reader.getOptions()
    options.setMSLevels([2])
    reader.setOptions(options)
    with open_binary(path) as source, output.open("wb") as copy:
        shutil.copyfileobj(source, copy)
    scans = openms.MSExperiment()
    try:
        if scan is not None:
            reader.load(str(output), scans)
    except RuntimeError as error:
        raise InputError(path, "is cut short or damaged", "Convert the raw file again") from error
    if not scans.size():
        raise InputError(path, "has no MS2 scans", "Give a run that holds fragment spectra")
    openms.MzMLFile().store(str(output), openms.PeakPickerHiRes().pickExperiment(scans))


def _engine(openms: Any, settings: ProteomicsSettings) -> Any:
    engine = openms.SimpleSearchEngineAlgorithm()
    parameters = engine.getDefaults()
    parameters.setValue("precursor:mass_tolerance", float(settings.precursor_ppm))
    parameters.setValue("fragment:mass_tolerance", float(settings.fragment_da))
    parameters.setValue("fragment:mass_tolerance_unit", "Da")
    engine.setParameters(parameters)
    return engine
