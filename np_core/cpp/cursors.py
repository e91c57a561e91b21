"""One walk over libclang's cursors, noting what each token and each run of tokens is."""

from bisect import bisect_left, bisect_right
from ctypes import byref, c_uint, c_void_p
from dataclasses import dataclass, field
from itertools import takewhile

from np_core.cpp.compiler import Compilation
from np_core.cpp.lexer import Token
from np_core.cpp.libclang import VISITOR, cindex, library, release
from np_core.cpp.symbols import ROLES, SymbolTable, kind_ids
from np_core.cpp.tree import DEPENDENT, UNKNOWN, Kind, Origin, Role, Symbol, Type
from np_core.system.languages import Language

_Cursor = cindex.CursorKind
_EXPRESSIONS = frozenset(range(100, 200))
_CONSTRUCTS = dict.fromkeys(_EXPRESSIONS, Kind.OPAQUE) | {
    cursor_kind: kind
    for kind, names in {
        Kind.FUNCTION: "FUNCTION_DECL FUNCTION_TEMPLATE CXX_METHOD CONSTRUCTOR DESTRUCTOR "
        "CONVERSION_FUNCTION",
        Kind.RECORD: "STRUCT_DECL UNION_DECL CLASS_DECL CLASS_TEMPLATE CLASS_TEMPLATE_PARTIAL_SPECIALIZATION",
        Kind.ENUM: "ENUM_DECL",
        Kind.PARAMETER: "PARM_DECL",
        Kind.BLOCK: "COMPOUND_STMT",
        Kind.LAMBDA: "LAMBDA_EXPR",
        Kind.CAST: "CSTYLE_CAST_EXPR",
        Kind.NAME: "DECL_REF_EXPR MEMBER_REF_EXPR",
    }.items()
    for cursor_kind in kind_ids(_Cursor, names)
}
_REFERENCES = kind_ids(
    _Cursor, "DECL_REF_EXPR MEMBER_REF_EXPR TYPE_REF TEMPLATE_REF MEMBER_REF VARIABLE_REF OVERLOADED_DECL_REF"
)
_CLASSES = kind_ids(_Cursor, "STRUCT_DECL UNION_DECL CLASS_DECL")
_CLASS_TEMPLATES = kind_ids(_Cursor, "CLASS_TEMPLATE CLASS_TEMPLATE_PARTIAL_SPECIALIZATION")
_OF_A_WRITTEN_TYPE = kind_ids(
    _Cursor,
    "CSTYLE_CAST_EXPR CXX_STATIC_CAST_EXPR CXX_FUNCTIONAL_CAST_EXPR CXX_NEW_EXPR CXX_UNARY_EXPR LAMBDA_EXPR",
)
_FIRST_TO_RESOLVE_EARLY = 19
_OVERLOAD_SET = _Cursor.OVERLOADED_DECL_REF.value
_UNEXPOSED = _Cursor.UNEXPOSED_DECL.value
_THIS = _Cursor.CXX_THIS_EXPR.value
_TRANSLATION_UNIT = _Cursor.TRANSLATION_UNIT.value
_MACRO_LOCATION = 1 << 31
_NAME, _PUNCTUATION, _WORD = Kind.NAME, Kind.PUNCTUATION, Kind.WORD  # slow to look up for each cursor
_STOP, _SKIP_CHILDREN, _RECURSE = range(3)


@dataclass
class Annotations:
    """Facts about tokens, by index. An expression of no particular kind is `OPAQUE` here."""

    extents: dict[tuple[int, int], tuple[Kind, Type]] = field(default_factory=dict)
    symbols: dict[int, Symbol] = field(default_factory=dict)
    declared: set[int] = field(default_factory=set)
    is_valid: bool = True  # no declaration was given up on


def annotate(compilation: Compilation, tokens: list[Token], offsets: list[int]) -> Annotations:
    """`offsets` holds where each token starts in the compiled text, then where the last one ends."""
    return _Walk(compilation, tokens, offsets).run()


class _Walk:
    def __init__(self, compilation: Compilation, tokens: list[Token], offsets: list[int]) -> None:
        self._clang = library()
        self._unit = compilation.unit
        self._tokens = tokens
        self._compilation = compilation
        # A location outside a macro is a plain number: the file's base plus the offset.
        self._base = compilation.start
        self._starts = [self._base + offset for offset in offsets]
        self._begin, self._end = self._starts[0], self._starts[-1]
        self._table = SymbolTable(range(self._begin, self._end + 1), compilation.flags.language)
        self._found = Annotations()
        self._extents: dict[tuple[int, int], cindex.Cursor] = {}
        self._deferred: list[int] = []
        self._resolves_early = release() >= _FIRST_TO_RESOLVE_EARLY
        self._failure: BaseException | None = None

    def run(self) -> Annotations:
        self._clang.clang_visitChildren(self._unit.cursor, VISITOR(self._visit), None)
        if self._failure:
            raise self._failure
        self._deferred.sort()
        for extent, cursor in self._extents.items():
            is_typed = cursor._kind_id in _EXPRESSIONS
            written = self._table.type(self._clang.clang_getCursorType(cursor)) if is_typed else UNKNOWN
            if is_typed and self._deferred and self._depends_on_a_template(extent, cursor):
                written = DEPENDENT
            self._found.extents[extent] = (_CONSTRUCTS[cursor._kind_id], written)
        if self._compilation.flags.language is Language.C:
            self._note_implicit_functions()
            self._note_late_includes()
            self._note_listed_parameters()
        return self._found

    def _depends_on_a_template(self, extent: tuple[int, int], cursor: cindex.Cursor) -> bool:
        first, stop = (bisect_left(self._deferred, index) for index in extent)
        return first < stop and cursor._kind_id not in _OF_A_WRITTEN_TYPE

    def _is_deferred(self, index: int, member: cindex.Cursor) -> bool:
        """Before Clang 19, `this->member` in a class template had neither a symbol nor a type."""
        if self._tokens[index - 1].text not in (".", "->"):
            return False
        while (member := self._clang.clang_getCursorSemanticParent(member))._kind_id in _CLASSES:
            pass
        return member._kind_id in _CLASS_TEMPLATES

    def _note_implicit_functions(self) -> None:
        """Old C declares a function where it is first called, and that declaration cannot be rewritten."""
        first_mentions = {
            symbol: index for index, symbol in sorted(self._found.symbols.items(), reverse=True)
        }
        declared = {self._found.symbols[index] for index in self._found.declared}
        for symbol, index in first_mentions.items():
            if (
                symbol.role is Role.FUNCTION
                and symbol.origin is Origin.FILE
                and index not in self._found.declared
            ):
                symbol.used_out_of_sight = True
                symbol.origin = Origin.FILE if symbol in declared else Origin.SYSTEM

    def _note_listed_parameters(self) -> None:
        """In `f(n) int n; {`, libclang does not show the first `n`."""
        for index in self._found.declared:
            symbol = self._found.symbols[index]
            if symbol.role is Role.PARAMETER:
                head = takewhile(lambda at: self._tokens[at].text != "(", range(index - 1, -1, -1))
                listed = (at for at in head if at not in self._found.symbols)
                symbol.used_out_of_sight |= any(self._tokens[at].text == symbol.name for at in listed)

    def _note_late_includes(self) -> None:
        """A table that is included after some code may use that code's names."""
        last = max(
            (at for at, token in enumerate(self._tokens) if token.text.startswith('#include "')), default=0
        )
        for symbol in (self._found.symbols[index] for index in self._found.declared if index < last):
            symbol.used_out_of_sight |= symbol.role is not Role.PARAMETER

    def _visit(self, cursor: cindex.Cursor, parent: cindex.Cursor, _data: int) -> int:
        try:
            cursor_kind = cursor._kind_id
            if cursor_kind in ROLES or parent._kind_id == _TRANSLATION_UNIT:
                if not self._note_declaration(cursor):
                    return _RECURSE if self._may_hold_the_file(cursor) else _SKIP_CHILDREN
            elif cursor_kind in _REFERENCES:
                self._note_reference(cursor)
            if cursor_kind in _CONSTRUCTS:
                self._note_extent(cursor, cursor_kind)
        except BaseException as failure:  # ctypes would print it and carry on
            self._failure = failure
            return _STOP
        return _RECURSE

    def _may_hold_the_file(self, cursor: cindex.Cursor) -> bool:
        """Its includer may include it in a namespace, a class or a function."""
        return bool(self._compilation.flags.includer) and not self._table.is_in_system(
            self._clang.clang_getCursorLocation(cursor)
        )

    def _in_file(self, location: cindex.SourceLocation) -> int:
        """Where a location is in our text, macro arguments included; 0 if it is elsewhere."""
        raw: int = location.int_data
        if raw >= _MACRO_LOCATION:
            file = c_void_p()
            offset = c_uint()
            self._clang.clang_getFileLocation(location, byref(file), None, None, byref(offset))
            raw = self._base + offset.value if self._compilation.is_own(file) else 0
        return raw if self._begin <= raw <= self._end else 0

    def _token_at(self, raw: int) -> int:
        return bisect_right(self._starts, raw, 0, len(self._tokens)) - 1

    def _stop_at(self, end: int) -> int:
        """The index after an extent's last token."""
        stop = bisect_left(self._starts, end)
        if self._starts[stop] != end or stop == len(self._tokens):
            return stop
        # An extent that ends in a macro inside another's argument is given as ending where that use starts.
        depth = 0
        for index in range(stop + 1, len(self._tokens)):
            text = self._tokens[index].text
            if depth == 0 and text != "(":
                return index
            depth += (text == "(") - (text == ")")
        return len(self._tokens)

    def _note_declaration(self, cursor: cindex.Cursor) -> bool:
        location = self._clang.clang_getCursorLocation(cursor)
        if not (raw := self._in_file(location)):
            return False
        if self._compilation.errors and self._clang.clang_isInvalidDeclaration(cursor):
            self._found.is_valid = False
        if cursor._kind_id in ROLES:
            index = self._token_at(raw)
            symbol = self._table.symbol(cursor)
            text = self._tokens[index].text
            if text == symbol.name.partition("<")[0] or text in ("operator", "~"):
                self._found.symbols[index] = symbol
                if location.int_data < _MACRO_LOCATION:
                    self._found.declared.add(index)
        return True

    def _note_reference(self, cursor: cindex.Cursor) -> None:
        clang = self._clang
        location = clang.clang_getCursorLocation(cursor)
        if not (raw := self._in_file(location)):
            return
        index = self._token_at(raw)
        token = self._tokens[index]
        if token.kind is not _WORD or index in self._found.declared:
            return
        if cursor._kind_id == _OVERLOAD_SET:
            target = clang.clang_getOverloadedDecl(cursor, 0)
            if target._kind_id == _UNEXPOSED:  # what a `using` declaration brought in
                target = clang.clang_getCursorDefinition(target)
        else:
            target = clang.clang_getCursorReferenced(cursor)
        if target._kind_id not in ROLES:
            return
        if self._resolves_early and self._is_deferred(index, target):
            self._deferred.append(index)
            return
        symbol = self._table.symbol(target)
        if symbol.name == token.text:
            self._found.symbols[index] = symbol
        elif location.int_data >= _MACRO_LOCATION and symbol.origin is Origin.FILE:
            symbol.used_out_of_sight |= not symbol.name.startswith("operator")

    def _note_extent(self, cursor: cindex.Cursor, cursor_kind: int) -> None:
        clang = self._clang
        extent = clang.clang_getCursorExtent(cursor)
        begin = extent.begin_int_data
        end = extent.end_int_data
        if begin >= _MACRO_LOCATION or end >= _MACRO_LOCATION:
            begin = self._in_file(clang.clang_getRangeStart(extent))
            end = self._in_file(clang.clang_getRangeEnd(extent))
        if not self._begin <= begin <= end <= self._end:
            return
        first = self._token_at(begin)
        stop = self._stop_at(end)
        # An overloaded operator's name is its token or its brackets; `(a).b` ends with a word.
        if self._tokens[stop - 1].kind is _PUNCTUATION and (
            stop == first + 1
            or (_CONSTRUCTS[cursor_kind] is _NAME and self._tokens[first].text in ("[", "("))
        ):
            self._extents.pop((first, stop), None)
        elif cursor_kind != _THIS or self._tokens[first].text == "this":
            # Implicit conversions share an extent with their operand, which comes last and so wins.
            self._extents[first, stop] = cursor
