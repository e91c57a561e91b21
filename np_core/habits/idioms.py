"""The idioms that FastNorm's rules rewrite, and the rules as fixes."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from np_core.cpp.blind_spots import MENTIONED
from np_core.cpp.headers import ALL_STANDARD
from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import Kind, Node
from np_core.habits.draft import Draft
from np_core.habits.habit import Change, FixRequest, Habit, Key, Mark, Patch, Refusal, Remedy, mark
from np_core.habits.includes import added_includes
from np_core.habits.subject import Subject
from np_core.habits.transcription import transcribed
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.edits.preamble import included_headers
from np_core.rewrite.queries.context import called
from np_core.rewrite.queries.library_names import WRITTEN_BY_REWRITES
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import VARIABLES, is_library
from np_core.rewrite.rules.control import braces, conditions, loop_variables, main_return
from np_core.rewrite.rules.declarations import unused
from np_core.rewrite.rules.io import c_input, c_output, file_streams, stream_sync
from np_core.rewrite.rules.rule import Rule
from np_core.rewrite.rules.types import aliases, arrays, char_arrays, floats

_Tokens = Callable[[Site, Edit], list[Node]]


def _edits(rule: Rule, subject: Subject) -> Iterator[tuple[Site, Edit]]:
    return ((site, edit) for site, edit in rule.survey(subject.program) if not isinstance(edit, str))


def _own_tokens(site: Site, _: Edit) -> list[Node]:
    return [item for item in site.node.items if item.kind is Kind.PUNCTUATION]


def _formats(site: Site, _: Edit) -> list[Node]:
    return list((called(site) or site).node.find(Kind.STRING))


def _all_edited(_: Site, edit: Edit) -> list[Node]:
    return [token for site in edit for token in site.node.tokens()]


def _first_edited(site: Site, edit: Edit) -> list[Node]:
    return (called(site) or (site.parent if site.node.kind is Kind.DECLARATOR else site)).node.tokens()


def _joining(site: Site, _: Edit) -> list[Node]:
    return [token for head in site.node.children(Kind.HEAD) for token in head.find("&&", "||")]


def _spot(rule: Rule, tokens: _Tokens, subject: Subject) -> Iterator[Mark]:
    for site, edit in _edits(rule, subject):
        shown = site.node.name_token or next(iter(site.node.items), site.node)
        is_named = rule in (aliases.RULE, unused.RULE)
        name = shown.text if is_named else ""
        yield mark(shown if shown.text else shown.tokens()[0], tokens(site, edit), "", name)


def _patches(rule: Rule, subject: Draft, _: FixRequest) -> Iterator[Patch]:
    for site, edit in _edits(rule, subject):
        name = site.node.name
        if not subject.unseen_mentions(name):
            yield from transcribed(subject, name or repr(site.parent.parent.node), edit)


def write_aliases_out(draft: Draft, _: FixRequest) -> Iterator[Patch | Refusal]:
    blind = draft.blind_spots
    macros = {line.operand for line in draft.directives if line.name == "define"}
    for site, edit in _edits(aliases.RULE, draft):
        name = site.node.name
        declaration = site.around
        words = {word.text for word in declaration.find(Kind.WORD)} - KEYWORDS
        # Another build may give one of these words another meaning where the alias is used.
        may_be_captured = bool(
            words & blind.branch_words
            or declaration.contains(*macros)
            or (words and "using" in blind.branch_words)
        )
        may_be_captured |= any(
            word.text in blind.words
            for word in declaration.find(Kind.WORD)
            if word.symbol and word.symbol.role in VARIABLES
        )
        # It may be the one place where a warning is switched off.
        may_be_captured |= "__extension__" in words or "diagnostic" in blind.words
        if declaration.contains(Kind.RECORD, Kind.ENUM) or draft.unseen_mentions(name):
            yield Refusal(name, "it cannot be written out wherever it is used")
        elif blind.fixes_file_scope or name in blind.words or may_be_captured:
            yield Refusal(name, blind.fixes_file_scope or MENTIONED)
        else:
            yield from (replace(patch, shown=name) for patch in transcribed(draft, name, edit))


def _stream_patches(rule: Rule, subject: Draft, request: FixRequest) -> Iterator[Patch]:
    # Streams that are out of step with C's would reorder what is read or printed, and a real number's format
    # lasts beyond its statement. Neither is a matter of one file unless the file is the whole program.
    if "sync_with_stdio" in subject.mentions or not subject.program.is_whole:
        return
    present = included_headers(subject.tree)
    for patch in _patches(rule, subject, request):
        new = [node for nodes in patch.edit.values() if not callable(nodes) for node in nodes]
        words = {token.text for node in new for token in node.tokens() if not token.span}
        needed = {WRITTEN_BY_REWRITES[word] for word in words & set(WRITTEN_BY_REWRITES)} - present
        includes = [] if ALL_STANDARD in present else added_includes(subject, needed)
        yield replace(patch, changes=[*includes, *patch.changes])


def add_return(subject: Subject, _: FixRequest) -> Iterator[Patch]:
    for _site, edit in _edits(main_return.RULE, subject):
        (closing,) = edit
        # A macro in its head may make it `void` in another build.
        head = closing.top.node.tokens()[:2]
        if not (closing.node.span and all(map(subject.is_written, (*head, closing.node)))):
            continue
        if head[0].text != "main" and head[0].text not in KEYWORDS and not is_library(head[0]):
            continue
        at = closing.node.span[0]
        text = subject.text
        line_start = text.rfind("\n", 0, at) + 1
        first = closing.parent.node.inner.source_span() or closing.node.span
        indent = text[text.rfind("\n", 0, first[0]) + 1 : first[0]]
        last_line = text[line_start:at]
        if last_line.strip() and line_start > text.rfind("main", 0, first[0]):
            # On the line of a body without braces, it would look like a part of that.
            code_end = line_start + len(last_line.rstrip())
            indent = last_line.removesuffix(last_line.lstrip())
            yield Patch("main", [Change(code_end, code_end, f"\n{indent}return 0;")], edit)
        elif last_line.strip() or indent.strip():
            yield Patch("main", [Change(at, at, "return 0; ")], edit)
        else:
            yield Patch("main", [Change(line_start, line_start, f"{indent}return 0;\n")], edit)


def _habit(rule: Rule, tokens: _Tokens, advice: str, example: str, remedy: Remedy | None = None) -> Habit:
    return Habit(rule.id, rule.habit, advice, partial(_spot, rule, tokens), example, remedy=remedy)


def _lossy(rule: Rule, description: str, may_change: str, example: str) -> Remedy:
    """It may take along the comments within the code that it deletes."""
    return Remedy(description, partial(_patches, rule), example, may_change=may_change, edits_comments=True)


def _to_streams(rule: Rule, stream: str, alternative: str, may_change: str, example: str) -> Remedy:
    patches = partial(_stream_patches, rule)
    others = (Key(alternative),)
    return Remedy(f"Use {stream}", patches, example, None, others, may_change)


def _stream_habit(rule: str, title: str, name: str, example: str) -> Habit:
    def spot(subject: Subject) -> Iterator[Mark]:
        return (mark(token) for token in subject.tree.find(name) if is_library(token))

    return Habit(rule, title, _ONE_WAY, spot, example)


def _spot_outer_counters(subject: Subject) -> Iterator[Mark]:
    """The rule meets these only once they are `while` loops."""
    for loop in subject.tree.find(Kind.FOR):
        head = loop.child(Kind.HEAD)
        start = head.start.expression if head else None
        if start and start.is_binary("=") and start.left.kind is Kind.NAME:
            tokens = start.left.tokens()
            yield mark(tokens[0], tokens)


_ONE_WAY = "Most people keep to one way of reading and printing, and to the same formats."
_OWN_FILES = "File names and the way they are opened are copied from program to program."
_UNNOTICED = "Few people notice that they choose this, so they choose it every time."

HABITS = (
    _habit(
        c_output.RULE,
        _formats,
        _ONE_WAY,
        'int main() { int n = 2; printf("%d\\n", n  *  n); }',
        _to_streams(
            c_output.RULE,
            "cout",
            "stream-output",
            "how values are printed, here and in later output",
            'int main() { int n = 2; cout << n  *  n << "\\n"; }',
        ),
    ),
    _habit(
        c_input.RULE,
        _formats,
        _ONE_WAY,
        'int main() { int n; scanf("%d", &n); }',
        _to_streams(
            c_input.RULE,
            "cin",
            "stream-input",
            "what happens on bad input and at its end",
            "int main() { int n; cin >> n; }",
        ),
    ),
    _stream_habit("stream-output", "Output with cout", "cout", "void f() { cout << 1; }"),
    _stream_habit("stream-input", "Input with cin", "cin", "void f(int n) { cin >> n; }"),
    _stream_habit("endl", "Lines ended with endl", "endl", "void f() { cout << endl; }"),
    _habit(
        file_streams.INPUT_RULE,
        _first_edited,
        _OWN_FILES,
        'int main() { freopen("a.in", "r", stdin); return getchar(); }',
        _lossy(
            file_streams.INPUT_RULE,
            "Read standard input",
            "where the input comes from",
            "int main() { return getchar(); }",
        ),
    ),
    _habit(
        file_streams.OUTPUT_RULE,
        _first_edited,
        _OWN_FILES,
        'int main() { freopen("a.out", "w", stdout); puts("hi"); }',
        _lossy(
            file_streams.OUTPUT_RULE,
            "Write to standard output",
            "where the output goes",
            'int main() { puts("hi"); }',
        ),
    ),
    _habit(
        stream_sync.RULE,
        _all_edited,
        "These lines have many spellings, and people keep theirs. Without them, streams are slower.",
        "int main() { ios::sync_with_stdio(false); cout << 1; }",
        _lossy(
            stream_sync.RULE,
            "Leave the streams synchronized",
            "the speed of input and output",
            "int main() { cout << 1; }",
        ),
    ),
    _habit(
        aliases.RULE,
        _all_edited,
        "A set of aliases travels with its author from file to file.",
        "typedef long long ll;\nll twice(ll n) { return 2*n; }",
        Remedy("Write the aliases out", write_aliases_out, "long long twice(long long n) { return 2*n; }"),
    ),
    _habit(
        unused.RULE,
        _all_edited,
        "Code that is never used usually comes from a personal template.",
        "int spare, used;\nint main() { return used; }",
        _lossy(
            unused.RULE,
            "Delete the unused code",
            "what other files can link to",
            "int used;\nint main() { return used; }",
        ),
    ),
    _habit(
        main_return.RULE,
        _all_edited,
        _UNNOTICED,
        'int main() {\n  puts("hi");\n}',
        Remedy("End main with return 0", add_return, 'int main() {\n  puts("hi");\n  return 0;\n}'),
    ),
    _habit(
        floats.RULE,
        _own_tokens,
        _UNNOTICED,
        "int main() { float half = 0.5; }",
        _lossy(
            floats.RULE,
            "Use double",
            "rounding, sizes and the choice of overloads",
            "int main() { double half = 0.5; }",
        ),
    ),
    _habit(arrays.RULE, _own_tokens, _UNNOTICED, "int main() { int seen[9] = {}; return seen[1]; }"),
    _habit(char_arrays.RULE, _own_tokens, _UNNOTICED, "int main() { char word[9]; cin >> word; }"),
    Habit(
        loop_variables.RULE.id,
        loop_variables.RULE.habit,
        _UNNOTICED,
        _spot_outer_counters,
        "void f() { int i; for (i = 0; i < 3; i++); }",
    ),
    _habit(conditions.RULE, _joining, _UNNOTICED, "void f(int a) { if (a > 0 && a < 9) a++; }"),
    _habit(braces.RULE, _own_tokens, _UNNOTICED, "void f(int a) { if (a) { a++; } }"),
)
