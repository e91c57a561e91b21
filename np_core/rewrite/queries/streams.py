"""Chains of `<<` and `>>`, and the format in which `cout` prints real numbers."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from np_core.cpp.literals import characters, has_numeric_escape, is_plain_string
from np_core.cpp.tree import Category, Kind, Node, Role
from np_core.rewrite.queries.context import called, is_discarded
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import chain, library_call, library_name, method_name, symbol_of, texts

NOTATIONS = {"f": "fixed", "e": "scientific", "g": "defaultfloat"}
NOTATION = 0
PRECISION = 1

_DEFAULTS = ("defaultfloat", "6")
_MANIPULATOR_CALLS = ("setprecision", "setw", "setfill", "setbase", "setiosflags", "resetiosflags")
_LEAVE_THE_FORMAT = ("tie", "flush", "sync_with_stdio", "put", "write", "width", "fill", "rdbuf")


@dataclass(frozen=True)
class Setting:
    part: int  # NOTATION or PRECISION
    value: str | None  # None if it is only known at run time


def chain_top(name_token: Site, operator: str) -> Site | None:
    """The whole `stream << a << b` that starts with this name of a library stream."""
    top = start = name_token.parent
    if top.node.kind is not Kind.NAME or not library_name(top.node):
        return None
    while top.is_first and top.around.is_binary(operator):
        top = top.parent
    return None if top is start else top


def is_manipulator(operand: Node) -> bool:
    return library_call(operand.bare) in _MANIPULATOR_CALLS or (
        library_name(operand).islower() and not operand.bare.type.is_arithmetic
    )


def setting_of(node: Node) -> Setting | None:
    """What a manipulator, or a call of a stream's method, sets."""
    node = node.bare
    if library_name(node) in NOTATIONS.values():
        return Setting(NOTATION, library_name(node))
    name = library_call(node) or method_name(node)
    given = node.arguments if name else []
    if name in ("setprecision", "precision") and given:
        digits = given[0].literal_text
        return Setting(PRECISION, digits if digits.isdigit() else None)
    if name in ("setiosflags", "setf") and given:
        flags = set(texts(given[0])) - {"std", "::", "ios", "ios_base", "cout", ".", "|", "showpoint"}
        return Setting(NOTATION, "fixed" if flags == {"fixed"} else None)
    return Setting(NOTATION, None) if name in ("resetiosflags", "unsetf") else None


@dataclass
class RealFormats:
    """Every place that prints on `cout` or sets its format."""

    program: Program
    chains: list[Site] = field(default_factory=list)
    setters: list[Site] = field(default_factory=list)  # calls such as `cout.precision(9)`
    settings: list[tuple[Site, Setting]] = field(default_factory=list)
    escapes: bool = False  # code that we cannot follow uses the stream

    @classmethod
    def of(cls, program: Program) -> "RealFormats":
        formats = cls(program)
        for token in program.find("cout"):
            use = token.parent
            call = token.parent.parent.parent
            if top := chain_top(token, "<<"):
                formats.chains.append(top)
                found = filter(None, map(setting_of, chain(top.node, "<<")[1:]))
                formats.settings += [(top, setting) for setting in found]
            elif not library_name(use.node) or method_name(call.node) in _LEAVE_THE_FORMAT:
                continue
            elif use.is_first and (setting := setting_of(call.node)) and is_discarded(call):
                formats.setters.append(call)
                formats.settings.append((call, setting))
            else:
                formats.escapes |= use.around.kind is not Kind.MEMBER or not call.node.contains("ios_base")
        return formats

    def value_at(self, site: Site, part: int) -> str:
        """A part of the format when a chain starts. It is known if all settings agree and one has run."""
        settings = [(place, setting.value) for place, setting in self.settings if setting.part == part]
        values = {value for _, value in settings}
        if values <= {_DEFAULTS[part]}:
            return _DEFAULTS[part]
        sites = (
            setting.enclosing(Kind.STATEMENT, Kind.HEAD) or setting
            for setting, _ in settings
            if is_discarded(setting)
        )
        statements = {id(statement.node) for statement in sites}
        value = values.pop()
        if values or value is None or not self._follows(site, statements, frozenset()):
            raise Refused("format-is-unknown")
        return value

    def _follows(self, site: Site, statements: set[int], seen: frozenset[str]) -> bool:
        for place in site.lineage():
            around = place.around
            if around.kind is Kind.BLOCK and any(
                id(item) in statements for item in _unconditional(around.items[: place.index])
            ):
                return True
        function = site.enclosing(Kind.FUNCTION)
        symbol = symbol_of(function.node) if function else None
        if function is None or symbol is None or function.node.name in ("main", "operator"):
            return False
        mentions = [token for token in self.program.find(symbol.name) if token.node.kind is Kind.WORD]
        if symbol.name in seen or not (self.program.is_whole and (mentions or symbol.role is Role.FUNCTION)):
            return symbol.name in seen
        return all(
            (call := called(token)) and self._follows(call, statements, seen | {symbol.name})
            for token in mentions
        )


def _unconditional(statements: Iterable[Node]) -> Iterable[Node]:
    for statement in statements:
        yield from _unconditional(statement.items) if statement.kind is Kind.BLOCK else [statement]


def may_print_reals(operand: Node) -> bool:
    """Whether an operand goes to an operator that we cannot see into."""
    is_opaque = operand.type.category in (Category.OTHER, Category.UNKNOWN)
    is_number = "_Bit_reference" in operand.type.spelling or library_name(operand).isupper()
    return is_opaque and not is_number and not is_manipulator(operand)


def fixed_text(operand: Node) -> str | None:
    if library_name(operand) == "endl":
        return "\\n"
    spelled = operand.literal_text
    is_character = spelled.startswith("'") and len(characters(spelled)) == 1
    if (is_character or is_plain_string(spelled)) and not has_numeric_escape(spelled):
        return "".join(characters(spelled))
    return None
