"""What each kind of reader would make of a file."""

from enum import StrEnum


class Reader(StrEnum):
    """What someone does to this file and to the known ones before comparing them."""

    AS_WRITTEN = "as-written"
    FORMATS = "formats-both"
    HIDES = "hides-both"
