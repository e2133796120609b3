"""Reading a page's HTML whatever way its template is laid out."""

import re


def flat(markup):
    """On one line, with single spaces, and none beside a tag."""
    return re.sub(r" ?([<>]) ?", r"\1", " ".join(markup.split()))
