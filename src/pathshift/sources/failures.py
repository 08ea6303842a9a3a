"""The ways in which a download fails."""

from pathshift.base.errors import InputError


class NotFoundError(InputError):
    """The server answered, and has no such file or folder."""


class TransientError(InputError):
    """The server is busy or the connection broke, so a later attempt may succeed."""


class BadReplyError(InputError):
    """The reply is empty, a web page or damaged."""
