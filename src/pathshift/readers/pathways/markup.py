"""XML, parsed without ever loading a DTD or an external entity."""

import io
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean

from lxml import etree

from pathshift.base.errors import InputError
from pathshift.io.files import head
from pathshift.io.safe_xml import PARSER_OPTIONS
from pathshift.model.pathway import Point

type Element = etree._Element

MAX_BYTES = 400_000_000
OPTIONS = {**PARSER_OPTIONS, "remove_pis": True}
RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"


def parse(path: Path) -> Element:
    """Return the root of a file's tree."""
    with _checked(path) as content:
        return etree.fromstring(content, etree.XMLParser(**OPTIONS))


def stream(path: Path) -> Iterator[Element]:
    """Yield the root's children one by one, for files whose whole tree would take gigabytes."""
    with _checked(path) as content:
        for _, element in etree.iterparse(io.BytesIO(content), **OPTIONS):
            parent = element.getparent()
            if parent is not None and parent.getparent() is None:
                yield element
                element.clear()


@contextmanager
def _checked(path: Path) -> Iterator[bytes]:
    content = head(path, MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError(
            path, f"holds more than {MAX_BYTES // 10**6} MB of XML", "Use one file per pathway"
        )
    try:
        yield content.lstrip()
    except etree.XMLSyntaxError as error:
        raise InputError(
            path, f"is not well-formed XML ({error.msg})", "Download or export it again"
        ) from None


def point(element: Element | None, x: str = "x", y: str = "y") -> Point | None:
    """Return the numbers in two attributes, if both are there."""
    if element is None:
        return None
    try:
        pair = float(element.get(x, "")), float(element.get(y, ""))
    except ValueError:
        return None
    return pair if math.isfinite(sum(pair)) else None


def centre(corner: Point | None, size: Point | None) -> Point | None:
    """Return the middle of a box."""
    return (corner[0] + size[0] / 2, corner[1] + size[1] / 2) if corner and size else corner


def middle(points: Iterable[Point | None]) -> Point | None:
    """Return the mean of the points that are known."""
    known = [each for each in points if each]
    return (fmean(x for x, _ in known), fmean(y for _, y in known)) if known else None
