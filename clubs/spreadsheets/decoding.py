"""Bytes to text.

Statistical detectors need more text than a list of two teams has. With only two legacy encodings
to tell apart, the shape of a single word is enough.
"""

import codecs
import re

from core.errors import Invalid
from core.errors import gettext_noop as _

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ARABIC = "[\u0621-\u06d3]"
_ARABIC_WORD = re.compile(f"(?<![A-Za-z\u0621-\u06d3])({_ARABIC}{{2,}}|و)(?![A-Za-z\u0621-\u06d3])")
_MIXED_WORD = re.compile(f"[A-Za-z]{_ARABIC}|{_ARABIC}[A-Za-z]")
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_SAMPLE = 200_000


def decode(data: bytes) -> str:
    encoding = _marked(data) or _unmarked_utf16(data) or _eight_bit(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace")
        raise Invalid(
            _("Row %(row)s has letters that cannot be read. Save the file as xlsx or CSV UTF-8."),
            row=len(re.findall(r"\r\n?|\n", before)) + 1,
        ) from None


def _marked(data: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)


def _unmarked_utf16(data: bytes) -> str | None:
    # The high byte is 0 for Latin letters and 6 for Arabic ones; neither occurs in 8-bit text.
    sample = data.rstrip(b"\x00")[:4000] or data[:4000]
    for encoding, high in (("utf-16-le", sample[1::2]), ("utf-16-be", sample[::2])):
        if high.count(0) + high.count(6) > len(high) / 2:
            return encoding
    return None


def _eight_bit(data: bytes) -> str:
    first = _NOT_ASCII.search(data)
    if first is None:
        return "utf-8"
    start = max(first.start() - 1, 0)
    sample = data[start : start + _SAMPLE]
    as_utf8 = sample.decode("utf-8", "replace")
    faults = as_utf8.count("\ufffd") - sample.count("\ufffd".encode())
    sound = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - faults
    if sound > faults:
        return "utf-8"
    # Read as Arabic, an accented Latin name has Arabic letters in the middle of a Latin word.
    as_arabic = sample.decode("cp1256")
    arabic_words = len(_ARABIC_WORD.findall(as_arabic))
    if arabic_words >= max(len(_MIXED_WORD.findall(as_arabic)), 1):
        return "cp1256"
    return "cp1252"
