"""The end of a run, as the terminal has it."""

import logging
from unittest.mock import Mock

from pathshift.workflow.terminal import Terminal


def test_the_last_lines_are_plain(capsys):
    Terminal(Mock(), logging.Logger("own")).finish(["a\x1b[2Jb"], ["c"])
    assert tuple(capsys.readouterr()) == ("", "\na[2Jb\nc\n")
