"""The tutorial's commands print what it says they do."""

import os
import re
import subprocess
import sys
from pathlib import Path

from pathshift.base.location import ROOT


def test_the_tutorial_runs_as_written(tmp_path):
    page = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    script, outputs = "", []
    for kind, block in re.findall(r"```(sh|text)\n(.*?)```", page, re.DOTALL):
        script += block.replace("uv run ", "") if kind == "sh" else "echo @@@\n"
        outputs += [block.splitlines()] * (kind == "text")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    done = subprocess.run(
        ["bash", "-ec", f"exec 2>&1\n{script}"],
        cwd=tmp_path,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )

    assert done.returncode == 0, done.stdout[-3000:]
    assert len(outputs) == 2
    for lines, printed in zip(outputs, done.stdout.split("@@@"), strict=False):
        assert [line for line in lines if line not in printed] == [], printed
    for picture in re.findall(r"\]\((images/.*?)\)", page):
        assert (ROOT / "docs" / picture).exists()
