"""Small text files, as editors and spreadsheets save them."""

import codecs
import re


def decoded(data: bytes) -> str:
    """UTF-8 or UTF-16, else Windows-1252, with every line ended by a line feed."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        text = data.decode("utf-8-sig", errors="replace")
        # One stray byte does not make a UTF-8 file something else.
        if text.count("\ufffd") > len(re.findall("[^\0-\x7f\ufffd]", text)):
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
