"""Refusals: errors meant for the person who asked, each with a sentence they can act on.

This module imports no Django, so the pure packages raise the same errors as the services. They
mark their sentences with `gettext_noop`; pages and the API translate them on the way out.
"""

from collections.abc import Callable


def gettext_noop(message: str) -> str:
    """Mark a sentence for translation without translating it yet."""
    return message


class Refusal(Exception):
    """`Invalid(_("A bid is 7 to 13, not %(bid)s."), bid=6)`"""

    status = 400

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.message = message
        self.values = values

    def sentence(self, translate: Callable[[str], str] = str) -> str:
        text = translate(self.message)
        return text % self.values if self.values else text

    def details(self, translate: Callable[[str], str]) -> dict[str, object]:
        """What the API's answer has beside the sentence."""
        return {}

    def __str__(self) -> str:
        return self.sentence()


class Invalid(Refusal):
    """The request is wrong in itself."""


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    """The request is sound, but things have moved on since it was made."""

    status = 409


class TooLarge(Refusal):
    status = 413


class TooFast(Refusal):
    status = 429
