"""Which code page a text that is not Unicode was written in."""

import codecs
import re
from collections.abc import Collection, Sequence

# Shift-JIS, GBK, Big5 and Korean. A letter's second byte may be an ASCII character, even a backslash.
TWO_BYTE_PAGES = ("cp932", "gb18030", "big5", "cp949")
DOS_PAGES = ("cp437", "cp850", "cp852", "cp857", "cp866", "cp737", "cp775", "cp862", "cp720", "cp874")
WINDOWS_PAGES = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257")

_MOST_BYTES = 50_000  # more would not change the guess
_WORD = re.compile(r"[^\W\d_]+")
_IDEOGRAPH = re.compile("[\u4e00-\u9fff]")


def likeliest_code_page(data: bytes, pages: Sequence[str], expected: Collection[str] = ()) -> str | None:
    """Of those that fit, the one that spells most of the `expected` names, or else reads best."""
    import chardet  # nearly all text is Unicode

    readings = {page: text for page in pages if (text := _read(data, page))}
    if not readings:
        return None
    wanted = _foreign_words(" ".join(expected))
    hits = {page: len(wanted & _foreign_words(text)) for page, text in readings.items()}
    best = [page for page in readings if hits[page] == max(hits.values())]
    guess = chardet.detect(
        data[:_MOST_BYTES], include_encodings=best, no_match_encoding=best[0], empty_input_encoding=best[0]
    )
    guessed = codecs.lookup(guess["encoding"] or best[0]).name
    return guessed if guessed in best else best[0]


def _read(data: bytes, page: str) -> str | None:
    try:
        text = data.decode(page)
    except UnicodeDecodeError:
        return None
    # Chinese names are often valid Korean too, but then some come out as ideographs, which Korean lists lack.
    if page == "cp949" and _IDEOGRAPH.search(text):
        return None
    return text


def _foreign_words(text: str) -> set[str]:
    return {word for word in _WORD.findall(text.casefold()) if not word.isascii()}
