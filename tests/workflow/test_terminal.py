"""The end of a run, as the terminal has it."""

import logging
from threading import Timer
from unittest.mock import Mock

from pathshift.workflow.terminal import Terminal


def test_the_last_lines_are_plain_and_no_timer_outlasts_them(capsys):
    reminder = Timer(30, print, ["late"])
    reminder.start()
    Terminal(Mock(), logging.Logger("own")).finish(["a\x1b[2Jb"], ["c"])
    reminder.join()
    assert tuple(capsys.readouterr()) == ("", "\na[2Jb\nc\n")
