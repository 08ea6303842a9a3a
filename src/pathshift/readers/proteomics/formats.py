"""Recognise and stream the XML formats of mass spectrometry."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pathshift.base.errors import InputError
from pathshift.io.files import head, open_binary
from pathshift.io.safe_xml import PARSER_OPTIONS, local_name

if TYPE_CHECKING:
    from lxml.etree import _Element

type Element = "_Element"
Format = Literal["pepXML", "protXML", "mzIdentML", "mzML", "mzXML"]

ROOTS: dict[bytes, Format] = {
    b"msms_pipeline_analysis": "pepXML",
    b"protein_summary": "protXML",
    b"MzIdentML": "mzIdentML",
    b"mzIdentML": "mzIdentML",  # version 1.0, which its reader refuses by name
    b"indexedmzML": "mzML",
    b"mzML": "mzML",
    b"mzXML": "mzXML",
    b"msRun": "mzXML",
}
ROOT_TAG = re.compile(rb"<(?:\w+:)?(%b)[\s>/]" % b"|".join(ROOTS))


def format_of(path: Path) -> Format | None:
    """Name a file's format from its root element, whatever the file is called."""
    root = ROOT_TAG.search(head(path, 16_384))
    return ROOTS[root[1]] if root else None


def holds_spectra(path: Path) -> bool:
    """Tell whether a file is pepXML, protXML, mzIdentML, mzML or mzXML."""
    return format_of(path) is not None


def stream(path: Path, *names: str) -> Iterator[Element]:
    """Yield each complete element that has one of these names, in any namespace, then free it."""
    from lxml import etree

    with open_binary(path) as file:
        elements = etree.iterparse(
            file,
            tag=[f"{{*}}{name}" for name in names],
            **PARSER_OPTIONS,
        )
        try:
            for _, element in elements:
                yield element
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]
        except etree.XMLSyntaxError as error:
            cause = f"is cut short or is not well-formed XML (line {error.lineno})"
            raise InputError(path, cause, "Export or download it again") from error


def required(element: Element, attribute: str) -> str:
    """Return an attribute that the format demands, or raise a ValueError that says where."""
    value = element.get(attribute, "").strip()
    if not value:
        raise ValueError(f"{local_name(element)} on line {element.sourceline} has no {attribute}")
    return value
