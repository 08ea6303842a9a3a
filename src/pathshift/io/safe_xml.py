"""What every XML reader shares. It imports no parser, so that planning jobs stays quick."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lxml.etree import _Element

PARSER_OPTIONS: dict[str, Any] = {
    "load_dtd": False,
    "no_network": True,
    "resolve_entities": False,
    "remove_blank_text": True,
    "remove_comments": True,
}
"""With these, lxml never loads a DTD or an external entity."""


def local_name(element: _Element) -> str:
    """Return an element's tag without its namespace."""
    return str(element.tag).rpartition("}")[2]
