"""`pathshift compare`: the config of one study, from its two files and the name of its controls."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import yaml

from pathshift.base.errors import InputError, examples
from pathshift.base.organisms import ORGANISMS, find_organism
from pathshift.config.fields import as_names

CONFIG = Path("config.yaml")

_DATABASES = {
    "pathways": ["kegg"],
    "regulons": ["collectri"],
    "footprints": ["progeny", "hallmark"],
}


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    add = parser.add_argument
    add("expression", help="a table of genes by samples")
    add("samples", help="the sample sheet")
    add("--control", help="the group to compare with")
    add("--case", help="the group to compare; by default each other one")
    add("--column", default="group", help="the sheet's column of groups; default: %(default)s")
    add("--block", help="the sheet's column that pairs samples")
    add("--organism", help=f"{examples(own.name for own in ORGANISMS)}; default: human")
    add("--genes", metavar="FILE", action="append", help="a gene table, instead of a download")
    add("--pathways", metavar="PATH", action="append", help="pathways, instead of KEGG")
    add("--regulons", metavar="FILE", help="regulons, instead of CollecTRI")
    add("--footprints", metavar="FILE", action="append", help="instead of PROGENy and Hallmark")
    add("--offline", action="store_true", help="leave out what is neither given nor downloaded yet")


def write_config(options: Namespace) -> Path:
    """Write the config that the options mean, unless another one is in its place."""
    from pathshift.config.loading import load_config

    study: dict[str, Any] = {"expression": options.expression, "samples": options.samples}
    study |= {"block": options.block} if options.block else {}
    study["contrasts"] = _contrasts(options)
    config = _references(options) | {"studies": {_stems([options.expression], "study")[0]: study}}
    load_config(config)
    text = yaml.safe_dump(config, sort_keys=False, allow_unicode=True).encode()
    if CONFIG.exists() and CONFIG.read_bytes() != text:
        remedy = f"Move it away, or edit it and use: pathshift run --configfile {CONFIG}"
        raise InputError(CONFIG, "is there already, and says something else", remedy)
    CONFIG.write_bytes(text)
    return CONFIG


def _contrasts(options: Namespace) -> dict[str, dict[str, str]]:
    from pathshift.io.tables import find_column
    from pathshift.readers.values.samples import read_samples
    from pathshift.stats.design.labels import match_labels

    if not (path := Path(options.samples).expanduser()).is_file():
        raise InputError(path, "there is no such file", "Name the sample sheet second")
    sheet = read_samples(path)
    column = find_column(sheet, options.column, path)
    if options.block:
        find_column(sheet, options.block, path)
    groups = sorted(set(sheet[column]) - {""})
    if not options.control or len(groups) < 2:
        cause = f"the groups in its column '{column}' are {examples(groups, 12)}"
        raise InputError(path, cause, "Name one of two or more with --control")
    named = [options.control, *filter(None, [options.case])]
    control, *cases = match_labels(named, groups, column, str(path))
    cases = cases or [group for group in groups if group != control]
    names = as_names(cases, "case")
    return {
        name: {"column": column, "case": case, "control": control}
        for name, case in zip(names, cases, strict=True)
    }


def _references(options: Namespace) -> dict[str, Any]:
    """Return the keys of what is given, and of what can be downloaded for the rest."""
    from pathshift.config.loading import DATABASE_SPECIES

    organism = find_organism(options.organism or "human")

    def is_at_hand(manifest: str) -> bool:
        return not options.offline or Path(f"downloads/manifests/{manifest}.json").exists()

    has_genes = options.genes or not organism or is_at_hand(f"genes/{organism.name}")
    sources: dict[str, dict[str, dict[str, str]]] = {}
    left_out = [] if has_genes else ["the gene table, so ids are matched as written"]
    for key, databases in _DATABASES.items():
        given = getattr(options, key) or []
        paths = [given] if isinstance(given, str) else given
        names = _stems(paths, key)
        sources[key] = {name: {"path": path} for name, path in zip(names, paths, strict=True)}
        for name in [] if paths else databases:
            title, species = DATABASE_SPECIES.get(name, (name.upper(), ()))
            if not organism or (species and organism.name not in species):
                left_out.append(f"{title}, which has no download for {options.organism}")
            elif has_genes and is_at_hand(f"{name}/{organism.name}/current"):
                sources[key][name] = {"database": name}
            else:
                left_out.append(f"{title}, which is not in downloads/")
    if left_out:
        print(f"Left out: {'; '.join(left_out)}.", file=sys.stderr)
    downloads = any("database" in own for each in sources.values() for own in each.values())
    config = {
        "organism": has_genes
        and (options.organism or ((downloads or not options.genes) and "human")),
        "genes": options.genes,
        "downloads": options.offline and {"offline": True},
        "pathways": sources["pathways"],
        "regulons": next(iter(sources["regulons"].values()), None),
        "footprints": list(sources["footprints"].values()),
    }
    return {key: value for key, value in config.items() if value}


def _stems(paths: list[str], otherwise: str) -> list[str]:
    return as_names([Path(path).name.partition(".")[0] for path in paths], otherwise)
