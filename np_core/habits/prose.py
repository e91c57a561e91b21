"""Whether the text of a comment is plainly prose.

Tools read comments of every shape, so no list of their markers can be complete. This goes the other way: it
knows what ordinary words and sentences look like, and all else may be a note to a tool.
"""

import re
from collections.abc import Iterator, Set

from np_core.cpp.lexer import KEYWORDS

_DELIMITERS = re.compile(r"^\s*(?://+|/\*+|\*+(?!\w))|\*+/\s*$")
_DECORATION = re.compile(r"^\s*(?:[-=*#~_+/<>]{2,}\s|[-=*#~_+/]{3,}|[-*>]\s)|[-=*#~_+/<>]{3,}\s*$")
_WORD = re.compile(r"[^\W\d]\w*")
_SPOKEN_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]{1,3}s?|\w*[^\x00-\x7f]\w*")
_SPOKEN = re.compile(r"""[("'`]*[\w\u00a0-\U0010ffff]+(?:[-'./:,][\w\u00a0-\U0010ffff]+)*[.,;:!?)"'`(%]*""")
_REFERENCE = re.compile(r"[a-z] \d+\.\d")  # to a numbered requirement or rule
# A sample, which a test runner may take from a comment.
_DATA = re.compile(r"-?\d+(?: +-?\d+)*|(?i:input|output):")
_TAG = re.compile(r"(\w+) +\w+\(")  # by which a script finds the lines to switch on
_SIGNS = re.compile(r"[-+*/=<>&!?.,:;()^|]+")
_HAS_NO_PLACE_IN_CODE = re.compile(r"[@$`\\]|\[\[|\{\{|://")
_LITERAL = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)'""")
_STATEMENT = re.compile(
    r"(?:(?!\{[^;]*\w[^;]*\}$).*[;{}]|#\s*(?:include|define|undef|pragma|if|ifn?def|else|endif)\b.*?)\s*(?://.*)?"
)
# How a marker starts: with a sign, or with a word that is joined to more or set off as a label.
_LEAD = re.compile(r"""(?P<sign>[^\w("'`{}#\u00a0-\U0010ffff])|(?P<word>[^\W\d]\w*)(?:\s*:(?!:)|[-\[=]\w)""")

_EVERYDAY_LABELS = frozenset(
    """answer complexity created date default else example fixme hack hint idea input modified nb note notes
    observation output problem purpose solution step time todo warning xxx""".split()  # noqa: SIM905
)
_EVERYDAY_CAPITALS = frozenset(
    {"TODO", "FIXME", "NOTE", "HACK", "ASCII", "HTTP", "JSON", "NULL", "POSIX", "UNIX", "HTML"}
)
# Ordinary words with which a tool is switched, or a region is marked.
_SWITCH = re.compile(
    r"""\b(?:begins?|ends?|starts?|stop|off|on$|disabled?|enabled?|ignored?|suppress\w*|skip|keep|exclude
    |cut|here|above|below|follows?|snippet|region|section|reached|unreachable|lint\w*|unused|no\s?break)\b(?!-of)""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
_INSTRUCTION = re.compile(
    r"""\b(?:fall(?:s|ing)?[\s-]?thr(?:ough|u)|(?:auto)?generated|translators?|your\s(?:code|solution|answer)
    |(?:not|n't|never)\s(?:edit|modify|change|remove|delete|touch)|this\s(?:line|comment|marker)
    |vim?(?=:)|kate(?=:)|no(?:lint|sonar|semgrep|qa|sec|cov|spell|inspection)\w*)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_TERMS = re.compile(
    r"""copyright|copyleft|©|\(c\)\s*\d|licen[cszç]|lizen[sz]|spdx|warrant|\bliab|permission|redistribut
    |\brights\b|public\sdomain|creative\scommons|patent|trademark|proprietary|confidential|\bas\Wis\W
    |\bfree\sto\b|\bfreely\b|own\srisk|this\s(?:notice|software)|\b(?-i:[AL]?GPL|BSD|MIT|MPL|CC0|CC.BY|WTFPL)
    |\bnot\sbe\s(?:shown|shared|disclosed|sold)\b
    |\b(?:honou?r|pledge|certify|unauthori[sz]ed)\b|\bpr[aá][vw]a\b|\brechten?\b|autorsk|haklar|права\b
    |urheber|droits|derechos|direitos|diritti|л[иі]ценз|авторск|разреш|дозвол|дозвіл|распростран|свободно
    |版[权權]|许可|授权|[转轉転]載|转载|商用|著作権|ライセンス|無断|저작권|금지""",
    re.IGNORECASE | re.VERBOSE,
)
# Terms in a person's own words still tell the reader what to do with the work.
_THE_READER = re.compile(r"\b(?:you|anyone|anybody|everyone)\b", re.IGNORECASE)
_THE_WORK = re.compile(r"\bthis (?:file|code|program|library|source|work|function|routine)\b", re.IGNORECASE)
_CREDIT = re.compile(
    r"""\b(?:credits?|courtesy|thanks?|acknowledg\w+|attribut(?:ion|ed)|cite|citation|et\sal|original(?:ly)?\s
    (?:by|from|written|authors?)|(?:taken|adapted|borrowed|copied|derived|ported|stolen|lifted)\s(?:\w+\s)?from
    |based\s(?:up)?on|inspired|contributed|funded|paid\sfor\sby|work\sof|sponsored|stack\s?overflow|wikipedia|not\smine|hat\stip
    |wrote|(?:written|invented|discovered|suggested|found)\sby|collaborat\w+|help(?:ed|\sfrom))\b
    |автор|источник|作者|出[典处處]|来源|引用|参考|さん|출처""",
    re.IGNORECASE | re.VERBOSE,
)
_INITIAL = re.compile(r"(?<![\w.])([^\W\d])\. ([^\W\d]{2,})")
_WITHIN_A_SENTENCE = re.compile(r"(?<=[^\W\d_]),? ([^\W\d_]{3,})\b(?![(_])")
_SHORT_PHRASE, _PHRASE = 3, 8  # words


def lines_of(comment: str) -> Iterator[str]:
    """Those that say anything, without the comment's own signs and any rule or bullet."""
    for line in comment.split("\n"):
        bare = _DECORATION.sub("", _DELIMITERS.sub("", line)).strip()
        if re.search(r"[^\W_]", bare):
            yield bare


def states_terms(lines: list[str]) -> bool:
    text = " ".join(lines)
    return bool(_TERMS.search(text) or (_THE_READER.search(text) and _THE_WORK.search(text)))


def gives_credit(lines: list[str]) -> bool:
    return bool(_CREDIT.search(" ".join(lines)))


def has_proper_noun(lines: list[str], names: Set[str]) -> bool:
    """That may be a credit, whatever the words around it, and in any language."""
    for line in lines:
        if any(initial.isupper() and name.istitle() for initial, name in _INITIAL.findall(line)):
            return True
        if any(
            word.istitle() and word not in names
            for word in _WITHIN_A_SENTENCE.findall(_LITERAL.sub("", line))
        ):
            return True
    return False


def is_prose(lines: list[str], names: Set[str]) -> bool:
    """Whether it is two or more ordinary words, or `names` from the code."""
    if not all(_is_spoken(line, names) for line in lines) or _instructs(lines):
        return False
    if any(_REFERENCE.search(line) for line in lines):
        return False
    text = " ".join(lines)
    return not lines or not text.isascii() or len(_WORD.findall(text)) > 1


def is_jotting(lines: list[str], names: Set[str]) -> bool:
    """Whether it is what people jot down for themselves: a few words, a formula, or code that is disabled."""
    said = [line for line in lines if not is_code(line, names)]
    if not all(_is_spoken(line, names) or _is_formula(line, names) for line in said) or _instructs(said):
        return False
    is_one_word = len(lines) == 1 and lines[0].isascii() and lines[0].isalpha()
    return not is_one_word or _is_known(lines[0], names) or lines[0].lower() in _EVERYDAY_LABELS


def _instructs(lines: list[str]) -> bool:
    if _INSTRUCTION.search(" ".join(lines)) or any(map(_DATA.fullmatch, lines)):
        return True
    # One line of a paragraph may be a marker, but the last words of a sentence are not.
    return any(_switches(line) for line in lines if line == lines[0] or not line.endswith("."))


def _switches(line: str) -> bool:
    """In a long line, or alone in the middle of a phrase, a switch word is only a word."""
    words = line.split()
    if len(words) > _PHRASE:
        return False
    telling = words if len(words) <= _SHORT_PHRASE else [words[0], words[-1]]
    return bool(_SWITCH.search(" ".join(telling))) or len(_SWITCH.findall(line)) > 1


def _leads_like_a_marker(line: str, names: Set[str]) -> bool:
    lead = _LEAD.match(line)
    if lead is None or lead["sign"]:
        return lead is not None
    word = lead["word"]
    return word.isascii() and not _is_known(word, names) and word.lower() not in _EVERYDAY_LABELS


def _is_known(word: str, names: Set[str]) -> bool:
    return word in names or word in KEYWORDS or word in _EVERYDAY_CAPITALS or len(word) <= 2


def _are_ordinary(line: str, names: Set[str]) -> bool:
    return all(_is_known(word, names) or _SPOKEN_WORD.fullmatch(word) for word in _WORD.findall(line))


def _is_spoken(line: str, names: Set[str]) -> bool:
    if line.endswith(");") and _TAG.match(line):
        return False
    is_shaped = all(_SPOKEN.fullmatch(part) or _SIGNS.fullmatch(part) for part in line.split())
    return is_shaped and _are_ordinary(line, names) and not _leads_like_a_marker(line, names)


def _is_formula(line: str, names: Set[str]) -> bool:
    bare = _LITERAL.sub("0", line)
    is_option = re.search(r"(?:^|\s)--?[A-Za-z]|^#|^\{ ", bare)
    is_tagged = bare.endswith(";") and _TAG.match(bare)
    if is_option or is_tagged or _HAS_NO_PLACE_IN_CODE.search(bare) or _leads_like_a_marker(bare, names):
        return False
    return _are_ordinary(bare, names)


def is_code(line: str, names: Set[str]) -> bool:
    bare = _LITERAL.sub("0", line)
    if not _STATEMENT.fullmatch(bare) or _HAS_NO_PLACE_IN_CODE.search(bare):
        return False
    tag = _TAG.match(bare)
    if tag and not _is_known(tag[1], names):
        return False
    lead = _LEAD.match(bare)
    is_operation = lead is not None and lead[0].strip("+-*<>&|\\") == "" and not bare[1:2].isupper()
    is_assignment = lead is not None and lead[0][-2:-1] in ("=", "[")
    return is_operation or is_assignment or not _leads_like_a_marker(bare, names)
