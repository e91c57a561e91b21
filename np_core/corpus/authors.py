"""One spelling for each person's name."""

import os
import unicodedata

from np_core.system.text import decode

YOU = "you"  # the author of the user's own files, unless they give a name


def author_name(spelling: str) -> str:
    """One form for names that look alike: NFC, with single spaces."""
    return unicodedata.normalize("NFC", " ".join(spelling.split()))


def folder_author(name: str) -> str:
    return author_name(decode(os.fsencode(name), "backslashreplace"))
