"""The ways in which a download fails."""

from pathshift.base.errors import InputError


class NotFoundError(InputError):
    """The server answered, and has no such file or folder."""


class ForbiddenError(InputError):
    """The server answers 403, which is how some services throttle."""


class TransientError(InputError):
    """The server is busy or the connection broke, so a later attempt may succeed."""


class ThrottledError(TransientError):
    """The server has had too many requests from this machine."""


class BadReplyError(InputError):
    """The reply is empty, a web page or damaged."""
