"""Recognising a file's format by its content, and handing it to that format's reader."""

import re
from pathlib import Path

from pathshift.base.errors import InputError
from pathshift.io.files import head
from pathshift.io.safe_xml import local_name
from pathshift.io.tables.cells import TOP_ROWS
from pathshift.readers.pathways import (
    biopax,
    celldesigner,
    edge_table,
    gmt,
    gpml,
    kgml,
    markup,
    sbml,
    set_table,
    sif,
    signor,
)
from pathshift.readers.pathways.panther import ROW, Associations
from pathshift.readers.pathways.reading import Reading
from pathshift.readers.pathways.rows import read_rows

FORMATS = (
    "KGML, SBML, BioPAX, GPML, GMT, SIF, .edg, a table of pathway, source, target and sign,"
    " or one of pathway, gene and weight"
)
XML_SUFFIXES = {".xml", ".kgml", ".sbml", ".owl", ".gpml"}
TABLE_SUFFIXES = {".tsv", ".csv", ".xlsx"}
XML_START = re.compile(rb"\W*<(\?xml|pathway|sbml)\b", re.IGNORECASE)
RDF_START = re.compile(rb"[^\w<]*(?:<[?!][^<]*)*<(\w+:)?RDF\b")


def is_panther_table(path: Path) -> bool:
    """Recognise PANTHER's association table, which has no header."""
    return bool(ROW.search(head(path, 2000).decode("latin-1")))


def read_file(reading: Reading, panther: Associations | None) -> str | None:
    """Read a file's pathways and return its format's name, or None if it has none of them."""
    suffix, start = reading.name.suffix.lower(), head(reading.path, 2**14).replace(b"\0", b"")
    try:
        if RDF_START.match(start):
            biopax.read(reading)
            return "BioPAX"
        if suffix in XML_SUFFIXES or XML_START.match(start):
            return _read_xml(reading, panther)
        return _read_text(reading, suffix)
    except InputError as error:
        raise InputError(reading.label, error.cause, error.remedy) from None


def _read_xml(reading: Reading, panther: Associations | None) -> str | None:
    root = markup.parse(reading.path)
    model = root.find("{*}model")
    match local_name(root):
        case "pathway":
            kgml.read(root, reading)
            return "KGML"
        case "RDF":  # behind a preamble that RDF_START cannot see past
            biopax.read(reading)
            return "BioPAX"
        case "Pathway":
            gpml.read(root, reading)
            return "GPML"
        case "sbml" if model is not None and celldesigner.is_celldesigner(model):
            celldesigner.read(model, reading, panther)
            return "CellDesigner SBML"
        case "sbml" if model is not None:
            sbml.read(model, reading)
            return "SBML"
        case "html" if reading.name.suffix.lower() in XML_SUFFIXES:
            raise InputError(reading.path, "is a web page, not a pathway", "Download it again")
    return None


def _read_text(reading: Reading, suffix: str) -> str | None:
    """A name such as `sets.gmt` is a promise: that file is read or refused, never passed over."""
    promised = suffix in (".gmt", ".sif", ".edg")
    try:
        rows, separator = read_rows(reading.path)
    except InputError:
        if promised or suffix in TABLE_SUFFIXES:
            raise
        return None
    if promised and not rows:
        raise InputError(reading.path, "is empty", "Remove it, or fill it in")
    top = rows[:TOP_ROWS]
    if not promised and set_table.looks_like(top):
        set_table.read(top, reading)
        return "table of gene sets"
    if edge_table.looks_like(top):
        edge_table.read(reading)
        return "edge table"
    if signor.looks_like(top):
        signor.read(reading)
        return "SIGNOR table"
    if suffix == ".edg" or sif.looks_like_edg(top):
        sif.read_edg(rows, reading)
        return "DEAP .edg"
    if suffix == ".sif" or (not promised and sif.looks_like_sif(top)):
        sif.read_sif(rows, reading)
        return "SIF"
    if suffix == ".gmt" or gmt.looks_like(top, separator):
        gmt.read(rows, reading)
        return "GMT"
    return None
