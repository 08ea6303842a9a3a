"""Config files as they were typed. To Snakemake's YAML, `012` is 10 and `no` is False."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from pathshift.base.errors import InputError
from pathshift.config.fields import NullWord, TypedFloat, TypedInt

_QUOTE = "Indent with spaces, and put quotes around text that holds punctuation"


class _Scalar(NamedTuple):
    """A word without quotes, and what Snakemake makes of it."""

    text: str
    value: Any


class _Loader(yaml.FullLoader):
    """Snakemake's loader, but for keeping each word's text."""

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise _repeated(self.name, f"line {key.start_mark.line + 1}", key.value)
            seen.add(str(key.value))
        return node

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            value = super().construct_object(node, deep)
        except ValueError:  # as for the date 2021-02-30
            cause = f"line {node.start_mark.line + 1} has the impossible value {node.value}"
            raise InputError(self.name, cause, "Put quotes around it") from None
        is_word = isinstance(node, yaml.ScalarNode) and not isinstance(value, str)
        return _Scalar(node.value, value) if is_word else value


def read_config_file(path: Path) -> dict[Any, Any]:
    """Refuse a file that Snakemake cannot read, or whose repeated key it would silently drop."""
    try:
        tree = _parse(path)
    except OSError as error:
        raise InputError(path, f"cannot be opened ({error.strerror})", "Check the path") from None
    except UnicodeDecodeError, yaml.reader.ReaderError:
        raise InputError(path, "is not plain UTF-8 text", "Save it as UTF-8") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(path, f"line {line} is not YAML: {error.problem}", _QUOTE) from None
    if not isinstance(tree, dict):
        raise InputError(path, "has no keys", "Start from the file that `pathshift init` writes")
    return tree


def as_typed(config: Mapping[str, Any], files: Iterable[Path]) -> Any:
    """Respell the parts of Snakemake's config that came from its files as they stand there.

    A module's config is a section of those files. What was changed since they were read, as by
    `--config`, stays changed.
    """

    def likeness(section: dict[Any, Any]) -> tuple[int, int]:
        shared = config.keys() & section.keys()
        return len(shared), sum(config[key] == _read(section[key]) for key in shared)

    merged = reduce(_merge, map(read_config_file, files), dict[Any, Any]())
    return _restore(config, max(_sections(merged), key=likeness))


def _parse(path: Path) -> Any:
    """Try JSON and then YAML, as Snakemake does."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        section: dict[str, Any] = {}
        for key, value in pairs:
            if key in section:
                raise _repeated(str(path), "it", key)
            section[key] = value
        return section

    with path.open(encoding="utf-8") as file:
        with suppress(json.JSONDecodeError):
            return json.load(
                file, object_pairs_hook=unique, parse_float=lambda text: _Scalar(text, float(text))
            )
        file.seek(0)
        return yaml.load(file, _Loader)


def _repeated(file: str, place: str, key: str) -> InputError:
    cause = f"{place} repeats the key '{key}'"
    return InputError(file, cause, "Merge the two entries, or rename one")


def _merge(earlier: Any, later: Any) -> Any:
    if not (isinstance(earlier, dict) and isinstance(later, dict)):
        return later
    return earlier | {key: _merge(earlier.get(key), value) for key, value in later.items()}


def _sections(tree: Any) -> Iterator[dict[Any, Any]]:
    if isinstance(tree, dict):
        yield tree
        for value in tree.values():
            yield from _sections(value)


def _restore(value: Any, tree: Any) -> Any:
    """Return `tree` as typed where Snakemake's `value` agrees with it, and `value` elsewhere."""
    if not (isinstance(value, Mapping) and isinstance(tree, dict)):
        return _typed(tree) if repr(value) == repr(_read(tree)) else value
    spellings: dict[Any, list[Any]] = {}
    for word in tree:
        spellings.setdefault(_read(word), []).append(word)
    restored: dict[Any, Any] = {}
    for key, item in value.items():
        words = spellings.get(key, [key])
        for word in words:  # Of 1.1 and 1.10, Snakemake kept only one.
            typed = _typed(tree[word]) if len(words) > 1 else _restore(item, tree.get(word))
            restored[_text(word)] = _merge(restored.get(_text(word)), typed)
    return restored


def _read(tree: Any) -> Any:
    """Return what Snakemake reads."""
    if isinstance(tree, dict):
        return {_read(key): _read(value) for key, value in tree.items()}
    if isinstance(tree, list):
        return [_read(item) for item in tree]
    return tree.value if isinstance(tree, _Scalar) else tree


def _typed(tree: Any) -> Any:
    """Return values that serve both as names and, where a key takes one, as numbers or flags."""
    if isinstance(tree, dict):
        return {_text(key): _typed(value) for key, value in tree.items()}
    if isinstance(tree, list):
        return [_typed(item) for item in tree]
    if not isinstance(tree, _Scalar):
        return tree
    if type(tree.value) in (int, float):
        number = TypedInt(tree.value) if isinstance(tree.value, int) else TypedFloat(tree.value)
        number.text = tree.text
        return number
    return {"": None, "~": None, "null": NullWord("null")}.get(tree.text, tree.text)


def _text(key: Any) -> Any:
    return key.text if isinstance(key, _Scalar) else key
