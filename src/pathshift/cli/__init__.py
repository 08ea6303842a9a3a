"""The `pathshift` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from pathshift.workflow.job import short_errors
from pathshift.base.errors import InputError
from pathshift.base.location import ROOT
from pathshift.cli.compare import add_arguments, write_config
from pathshift.workflow.location import SNAKEFILE

_CONFIG_SUFFIXES = (".yaml", ".yml")


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command that the arguments name."""
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    if arguments[:1] == ["run"]:
        run(arguments[1:])
    elif arguments[:1] == ["compare"]:
        options, rest = _parser().parse_known_args(arguments)
        with short_errors():
            file = write_config(options)
        run([*rest, "--configfile", str(file)])
    else:
        init(_parser().parse_args(arguments).file)


def run(arguments: Sequence[str]) -> None:
    """Run Snakemake on the bundled workflow, in this process."""
    from snakemake import cli
    from snakemake.exceptions import print_exception
    from snakemake.utils import available_cpu_count

    from pathshift.config.files import read_config_file

    words = _with_bundled_profiles(arguments)
    try:
        parser, options = cli.parse_args(["--snakefile", str(SNAKEFILE), *words])
        if options.executor in (None, "local"):
            options.cores = options.cores or options.jobs or available_cpu_count()
            if not any("max-jobs-per" in word for word in words):
                # A limit on the rate of jobs is for clusters, and holds the prompt for a second.
                options.max_jobs_per_timespan = options.max_jobs_per_second = None
        _separate_targets(options)
        with short_errors():
            for file in options.configfile:
                read_config_file(file)
        succeeded = cli.args_to_api(options, parser)
    except Exception as error:
        print_exception(error)
        succeeded = False
    sys.exit(0 if succeeded else 1)


@short_errors()
def init(file: Path) -> None:
    """Write the starter config, unless that would replace a file."""
    starter = (ROOT / "resources/starter.yaml").read_bytes()
    if file.is_dir():
        file /= "config.yaml"
    try:
        with file.open("xb") as config:
            config.write(starter)
    except OSError as error:
        raise InputError(file, str(error.strerror), "Name another: pathshift init FILE") from None
    print(f"Wrote {file}. Edit it, then: pathshift run --configfile {file}")


def _parser() -> argparse.ArgumentParser:
    from importlib.metadata import version

    parser = argparse.ArgumentParser(
        prog="pathshift",
        description="From GEO, PeptideAtlas or your own tables to DEAP and GPC pathway results.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="""examples:
  pathshift compare counts.tsv samples.tsv --control none  from two files to the report
  pathshift run                                            the bundled example
  pathshift run --configfile config.yaml                   tables, figures and the report
  pathshift run tables --configfile config.yaml --cores 4  tables only, on four cores
  pathshift run download --configfile config.yaml          all that needs the network
  pathshift run --configfile config.yaml --profile slurm   on a cluster""",
    )
    parser.add_argument("--version", action="version", version=f"pathshift {version('pathshift')}")
    commands = parser.add_subparsers(title="commands", dest="command", required=True)
    about = "write config.yaml for one study, and run it; other options go to Snakemake"
    add_arguments(commands.add_parser("compare", help=about, description=about, allow_abbrev=False))
    commands.add_parser("run", help="run the workflow; takes Snakemake's arguments")
    starter = commands.add_parser("init", help="write a commented starter config")
    starter.add_argument(
        "file", nargs="?", type=Path, default="config.yaml", help="default: %(default)s"
    )
    return parser


def _with_bundled_profiles(arguments: Sequence[str]) -> list[str]:
    """Point `--profile slurm` or `profiles/slurm` at the bundled one, unless the user has one."""
    from snakemake.cli import get_profile_dir

    words: list[str] = []
    for word in arguments:
        words += word.split("=", 1) if word.startswith("--profile=") else [word]
        if words[-2:-1] == ["--profile"] and not get_profile_dir(words[-1]):
            bundled = (folder / words[-1] for folder in (ROOT / "profiles", ROOT))
            words[-1] = str(next(filter(Path.is_dir, bundled), words[-1]))
    return words


def _separate_targets(options: argparse.Namespace) -> None:
    """Take back the targets in `--configfile my.yaml tables`, which Snakemake reads as configs."""
    for word in options.configfile[1:]:
        if word.suffix not in _CONFIG_SUFFIXES and not (word.suffix == ".json" and word.exists()):
            options.configfile.remove(word)
            options.targets = [*options.targets, str(word)]
