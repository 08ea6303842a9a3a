"""What the cluster profiles have to find out on the submitting host."""

import shutil
import subprocess
from importlib.util import find_spec

from pathshift.workflow.job import short_errors
from pathshift.base.errors import InputError


@short_errors()
def executor(name: str, extra: str) -> str:
    """Return an executor's name, or stop and name the extra that installs its plugin."""
    if not find_spec(f"snakemake_executor_plugin_{name.replace('-', '_')}"):
        raise InputError(
            "--profile",
            f"Snakemake's {name} plugin is not installed",
            f"In a clone of pathshift, run `uv sync --extra {extra}` or `pip install '.[{extra}]'`",
        )
    return name


@short_errors()
def slurm_status_command() -> str:
    """Return `sacct` where the cluster keeps accounts of its jobs, and otherwise `squeue`."""
    if not shutil.which("scontrol"):
        raise InputError("--profile", "Slurm's commands are not on the PATH", "Use a login node")
    settings = subprocess.run(["scontrol", "show", "config"], capture_output=True, text=True)
    if settings.returncode:
        raise InputError("Slurm", settings.stderr.strip(), "Try again once `sinfo` answers")
    return "sacct" if "accounting_storage/slurmdbd" in settings.stdout else "squeue"
