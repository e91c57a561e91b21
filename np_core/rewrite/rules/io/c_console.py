"""The rule `c-console`."""

from np_core.cpp.literals import characters, has_numeric_escape, is_plain_string
from np_core.cpp.tree import Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.queries.context import called, has_whole_arguments
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import is_library, library_name
from np_core.rewrite.rules.rule import Example, Rule
from np_core.system.languages import Language

_EXPLANATION = """\
In C, writes `printf` for `puts`, `putchar` and their kin, and `scanf` for `fscanf` of `stdin`.

A literal goes into the format, and any other value after it. The call's own value must be
unused, since it differs.
"""
_FORMATTED = {"fprintf": ("stdout", "printf"), "fscanf": ("stdin", "scanf")}
# With the format that does the same, and whether the stream is an argument.
_PLAIN = {
    "puts": ("%s\\n", False),
    "putchar": ("%c", False),
    "fputs": ("%s", True),
    "fputc": ("%c", True),
    "putc": ("%c", True),
}


def _rewrite(site: Site, program: Program) -> Edit | None:
    call = called(site) if is_library(site.node) else None
    name = site.node.text
    given = call.node.arguments if call and has_whole_arguments(call.node) else []
    if call is None or not given:
        return None
    if name in _FORMATTED:
        stream, plain = _FORMATTED[name]
        is_console = len(given) > 1 and library_name(given[0]) == stream
        return {call: [_call(plain, given[1:], program)]} if is_console else None
    wording, has_stream = _PLAIN[name]
    if len(given) != 1 + has_stream or (has_stream and library_name(given[-1]) != "stdout"):
        return None
    if call.around.expression is not call.node:
        raise Refused("result-is-used")
    return {call: [_call("printf", _printed(wording, given[0]), program)]}


def _printed(wording: str, value: Node) -> list[Node]:
    text = value.literal_text
    if (is_plain_string(text) or text.startswith("'")) and not has_numeric_escape(text):
        letters = "".join(characters(text)).replace("%", "%%")
        return [build.literal(f'"{letters}{wording[2:]}"')]
    return [build.literal(f'"{wording}"'), value]


def _call(name: str, arguments: list[Node], program: Program) -> Node:
    if program.declares(name):
        raise Refused("name-is-taken")
    return build.call(build.library_name(name), *arguments, type_=build.INT)


RULE = Rule(
    id="c-console",
    habit="puts, putchar, or a standard stream given by name",
    explanation=_EXPLANATION,
    triggers=(*_FORMATTED, *_PLAIN),
    rewrite=_rewrite,
    languages=(Language.C,),
    examples=(
        Example(
            """void f(char *s) { puts("5%"); fputs(s, stdout); putchar('!'); fscanf(stdin, "%s", s); }""",
            r'void f(char *s) { printf("5%%\n"); printf("%s", s); printf("!"); scanf("%s", s); }',
        ),
        Example('int f(void) { return puts("a"); }', refusal="result-is-used"),
    ),
)
