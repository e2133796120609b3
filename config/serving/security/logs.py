"""Log lines with the secrets taken out, whichever library wrote them."""

import logging
import re

_SECRETS = re.compile(
    r"""
      (?<=/key/) [^/\s"']+                       # a key in an address, even a mistyped one
    | (?<=/password/) [^/\s"']+ | (?<=/password-reset/) [^/\s"']+
    | (?<=[?&]key=) [^&\s"']+
    | (?<=Bearer\ ) [^\s"']+
    | (?<![a-z0-9]) [a-z0-9]{26,}                # keys, tokens, session ids, password resets
    | (?<=://) [^/\s@]*:[^/\s]* (?=@)            # the password in a database's or Redis's URL
    """,
    re.VERBOSE,
)


def without_secrets(text: str) -> str:
    return _SECRETS.sub("[hidden]", text)


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return without_secrets(super().format(record))
