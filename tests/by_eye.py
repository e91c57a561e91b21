"""Counts each habit that a case can state, from its title and with none of the product's code."""

import re
from itertools import pairwise

_NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|(?<=include)[ \t]*<[^>\n]*>""", re.DOTALL
)
_SINGLE = r"(?<![-+*/%^&|=!<>])"

# In a line whose comments are gone.
_WITHOUT_COMMENTS = {
    "An opening brace that starts its line": r"^\s*\{",
    "An opening brace that ends a line of other code": r"\S\s*\{\s*$",
    "else right after a } on the same line": r"\}\s*else\b",
    "else at the start of a line": r"^\s*else\b",
    "++ or -- before what it changes": r"(?:^|[^\w\]\s+-]|\b(?:else|return|do))\s*(?:\+\+|--)\s*[A-Za-z_(*]",
    "++ or -- after what it changes": r"[\w\])]\s*(?:\+\+|--)(?!\s*[A-Za-z_(*])",
    "A name in camelCase": r"\b[a-z][a-z0-9]*[A-Z][A-Za-z0-9]*\b",
    "The operator and, as a word": r"\band\b",
    "The operator or, as a word": r"\bor\b",
    "The ?: operator": r"\?",
    "Use of &&": r"&&",
    "Use of ||": r"\|\|",
    "Use of #define": r"#\s*define\b",
    "Names written with std::": r"\bstd\s*::",
    "using namespace std": r"\busing\s+namespace\s+std\b",
    "while (true)": r"\bwhile\s*\(\s*true\s*\)",
    "while (1)": r"\bwhile\s*\(\s*1\s*\)",
    "for (;;)": r"\bfor\s*\(\s*;\s*;\s*\)",
    "return 0;": r"\breturn\s+0\s*;",
}
# In a line with a ` for each comment.
_WITH_COMMENTS = {
    "A space between if, for or while and its (": r"(?<!#)\b(?:if|for|while)[ \t]+\(",
    "No space between if, for or while and its (": r"(?<!#)\b(?:if|for|while)\(",
    "A space between ) and {": r"\)[ \t]+\{",
    "No space between ) and {": r"\)\{",
    "A space on both sides of a single =": r"[^\s`][ \t]+=[ \t]+[^\s`]",
    "No space on either side of a single =": rf"(?<=[^\s`]){_SINGLE}=[^\s=`]",
    "A space on both sides of <<": r"[^\s`][ \t]+<<[ \t]+[^\s`]",
    "No space on either side of <<": r"[^\s`]<<[^\s=`]",
    "A space after a comma within a line": r",[ \t]+[^\s`]",
    "No space after a comma within a line": r",[^\s`]",
    "A space after ( within a line": r"\([ \t]+[^\s`]",
    "No space after ( within a line": r"\([^\s`]",
}
# At the start of a comment or a literal.
_IN_PROSE = {
    "A comment that starts with //": r"//",
    "A comment that starts with /*": r"/\*",
    "A space after the // of a comment": r"// ",
    "A letter right after the // of a comment": r"//[^\W\d_]",
    "\\n in a string or a character": r"""["'](?:\\.|[^\\])*?\\n""",
}


def lines_showing(title, text):
    """The numbers of the lines that a reader would count for this title."""
    code = _code(text, "")
    if title in _WITHOUT_COMMENTS:
        return _matching(_WITHOUT_COMMENTS[title], code)
    if title in _WITH_COMMENTS:
        return _matching(_WITH_COMMENTS[title], _code(text, "`"))
    if title in _IN_PROSE:
        starts = (found.start() for found in _NOT_CODE.finditer(text) if re.match(_IN_PROSE[title], found[0]))
        return {text.count("\n", 0, start) + 1 for start in starts}
    if found := re.fullmatch(r"(?:Use of|The name) (\w+)", title):
        return _matching(rf"\b{found[1]}\b", code)
    if found := re.fullmatch(r"An #include of (.+)", title):
        written = _matching(rf"#\s*include\s*{re.escape(found[1])}", text.split("\n"))
        return written & _matching("#", code)
    if found := re.fullmatch(r"A line of code that starts with a (tab|space)", title):
        return _matching("^\t" if found[1] == "tab" else "^ ", text.split("\n")) & _matching(r"\S", code)
    step = int(re.fullmatch(r"The line after a \{ indented by (\d) more spaces", title)[1])
    indents = ["", *(re.match(r"[ \t]*", line)[0] for line in text.split("\n"))]
    numbers = sorted(_matching(r"\S", code))
    return {
        number
        for above, number in pairwise(numbers)
        if code[above - 1].rstrip().endswith("{") and indents[number] == indents[above] + " " * step
    }


def _code(text, for_comment):
    def blanked(found):
        breaks = "\n" * found[0].count("\n")
        return for_comment + breaks + for_comment if found[0].startswith("/") else '""' + breaks

    return _NOT_CODE.sub(blanked, text).split("\n")


def _matching(pattern, lines):
    return {number for number, line in enumerate(lines, 1) if re.search(pattern, line)}
