"""The ways in which one name may be written, and how namesakes are told apart."""

import re
import unicodedata

_NOT_DECOMPOSED = str.maketrans("\N{LATIN SMALL LETTER DOTLESS I}łøđ", "ilod")
_NUMBERED = re.compile(r"(?P<name>.+) \((?P<number>[^()]+)\)")


def folded(text: str) -> str:
    """Without case or accents."""
    decomposed = unicodedata.normalize("NFKD", text.casefold()).translate(_NOT_DECOMPOSED)
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def words_of(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", folded(name))


def spellings_of(name: str) -> set[str]:
    """Its words without case, accents or joints, in each order that moving the family name can give."""
    words = words_of(name)
    turns = range(1 if any(word.isdigit() for word in words) else len(words))
    return {"".join(words[turn:] + words[:turn]) for turn in turns}


def as_written(name: str) -> tuple[str, ...]:
    """Its words in their order and with their accents, so that only case and the kind of joint are lost."""
    return tuple(re.split(r"[\s_.,-]+", unicodedata.normalize("NFC", name.casefold()).strip(" _.,-")))


def numbered(name: str, number: str) -> str:
    return f"{name} ({number})" if number else name


def split_number(name: str) -> tuple[str, str]:
    """Undoes `numbered`."""
    match = _NUMBERED.fullmatch(name)
    return (match["name"], match["number"]) if match else (name, "")
