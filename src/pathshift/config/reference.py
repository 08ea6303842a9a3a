"""The config reference: `python -m pathshift.config.reference > docs/config.md`."""

import json
from collections.abc import Iterator
from typing import Any

from pathshift.config import Config

_INTRODUCTION = """\
# Config reference

<!-- Generated: edit src/pathshift/config/, and run python -m pathshift.config.reference -->

A config is a YAML file; `pathshift init` writes a commented one. Relative paths start at the
working directory. Names of studies, contrasts and collections match `[A-Za-z0-9][A-Za-z0-9_-]*`.
Wherever a list is expected, a single value will do. An unknown or repeated key, a missing file or
an impossible value is refused before any job starts. A changed setting reruns only what depends
on it, and the quick tests that share its job.

Names stay as typed, with or without quotes: `012`, `1.10`, `12:00`, `no` and `Null` are five
names. `null`, `~` or nothing leaves a key empty, but `null` is a name in a list, under `where`, and
as `case` or `control`. Where another workflow hands pathshift a config without its file, put quotes
around names that look like numbers; `exclude` then refuses a bare number above 7.
"""
_WORDS = {"string": "text", "integer": "whole number", "boolean": "`true`, `false`"}
_BOUNDS = {
    "minimum": "from",
    "ge": "from",
    "exclusiveMinimum": "above",
    "maximum": "to",
    "le": "to",
}


def reference() -> str:
    """Return the page, with a table for each section of the config."""
    schema = Config.model_json_schema()
    return "\n".join([_INTRODUCTION, *_tables("", schema, schema["$defs"], set())])


def _tables(key: str, section: Any, sections: Any, seen: set[str]) -> Iterator[str]:
    yield f"## {f'`{key}`' if key else 'Top level'}\n\n{section['description']}\n"
    yield "| Key | Values | Default | Meaning |\n|---|---|---|---|"
    inner = {}
    for name, field in section["properties"].items():
        default = field.get("default")
        shown = "" if default in (None, [], {}) else "`" + json.dumps(default).strip('"') + "`"
        yield f"| `{name}` | {_values(field)} | {shown} | {field['description']} |"
        named = field.get("patternProperties", {})
        itself = [field, *field.get("anyOf", [])]
        for kind in (*itself, *named.values(), field.get("additionalProperties") or {}):
            if "$ref" in kind and kind["$ref"] not in seen:
                seen.add(kind["$ref"])
                path = f"{key}.{name}".lstrip(".") + ("" if kind in itself else ".NAME")
                inner[path] = sections[kind["$ref"].rsplit("/", 1)[1]]
    yield ""
    for path, subsection in inner.items():
        yield from _tables(path, subsection, sections, seen)


def _values(field: Any) -> str:
    if "anyOf" in field:
        return ", ".join(_values(kind) for kind in field["anyOf"] if kind.get("type") != "null")
    if "enum" in field or "const" in field:
        return ", ".join(f"`{value}`" for value in field.get("enum") or [field["const"]])
    if "items" in field:
        return f"list of {_values(field['items'])}"
    if field.get("type", "object") == "object":
        return "keys and values"
    kind = field.get("format") or _WORDS.get(field["type"], field["type"])
    return " ".join([kind, *(f"{word} {field[k]:,}" for k, word in _BOUNDS.items() if k in field)])


if __name__ == "__main__":
    print(reference(), end="")
