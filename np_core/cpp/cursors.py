"""One walk over libclang's cursors, noting what each token and each run of tokens is."""

from bisect import bisect_left, bisect_right
from ctypes import byref, c_uint, c_void_p, cast
from dataclasses import dataclass, field

from np_core.cpp.compiler import Compilation
from np_core.cpp.lexer import Token
from np_core.cpp.libclang import VISITOR, cindex, library
from np_core.cpp.symbols import ROLES, SymbolTable, kind_ids
from np_core.cpp.tree import UNKNOWN, Kind, Origin, Symbol, Type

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


def annotate(compilation: Compilation, tokens: list[Token], offsets: list[int]) -> Annotations:
    """`offsets` holds where each token starts in the compiled text, then where the last one ends."""
    return _Walk(compilation, tokens, offsets).run()


class _Walk:
    def __init__(self, compilation: Compilation, tokens: list[Token], offsets: list[int]) -> None:
        self._clang = library()
        self._unit, self._tokens = compilation.unit, tokens
        self._file = cast(compilation.file.obj, c_void_p).value
        # A location outside a macro is a plain number: the file's base plus the offset.
        self._base = cindex.SourceLocation.from_offset(self._unit, compilation.file, 0).int_data
        self._starts = [self._base + offset for offset in offsets]
        self._begin, self._end = self._starts[0], self._starts[-1]
        self._table = SymbolTable(range(self._begin, self._end + 1))
        self._found = Annotations()
        self._extents: dict[tuple[int, int], cindex.Cursor] = {}
        self._failure: BaseException | None = None

    def run(self) -> Annotations:
        self._clang.clang_visitChildren(self._unit.cursor, VISITOR(self._visit), None)
        if self._failure:
            raise self._failure
        for extent, cursor in self._extents.items():
            is_typed = cursor._kind_id in _EXPRESSIONS
            written = self._table.type(self._clang.clang_getCursorType(cursor)) if is_typed else UNKNOWN
            self._found.extents[extent] = (_CONSTRUCTS[cursor._kind_id], written)
        return self._found

    def _visit(self, cursor: cindex.Cursor, parent: cindex.Cursor, _data: int) -> int:
        try:
            cursor_kind = cursor._kind_id
            if cursor_kind in ROLES or parent._kind_id == _TRANSLATION_UNIT:
                if not self._note_declaration(cursor):
                    return _SKIP_CHILDREN
            elif cursor_kind in _REFERENCES:
                self._note_reference(cursor)
            if cursor_kind in _CONSTRUCTS:
                self._note_extent(cursor, cursor_kind)
        except BaseException as failure:  # ctypes would print it and carry on
            self._failure = failure
            return _STOP
        return _RECURSE

    def _in_file(self, location: cindex.SourceLocation) -> int:
        """Where a location is in our text, macro arguments included; 0 if it is elsewhere."""
        raw: int = location.int_data
        if raw >= _MACRO_LOCATION:
            file, offset = c_void_p(), c_uint()
            self._clang.clang_getFileLocation(location, byref(file), None, None, byref(offset))
            raw = self._base + offset.value if file.value == self._file else 0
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
        if cursor._kind_id in ROLES:
            index, symbol = self._token_at(raw), self._table.symbol(cursor)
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
        symbol = self._table.symbol(target)
        if symbol.name == token.text:
            self._found.symbols[index] = symbol
        elif location.int_data >= _MACRO_LOCATION and symbol.origin is Origin.FILE:
            symbol.used_out_of_sight |= not symbol.name.startswith("operator")

    def _note_extent(self, cursor: cindex.Cursor, cursor_kind: int) -> None:
        clang = self._clang
        extent = clang.clang_getCursorExtent(cursor)
        begin, end = extent.begin_int_data, extent.end_int_data
        if begin >= _MACRO_LOCATION or end >= _MACRO_LOCATION:
            begin = self._in_file(clang.clang_getRangeStart(extent))
            end = self._in_file(clang.clang_getRangeEnd(extent))
        if not self._begin <= begin <= end <= self._end:
            return
        first, stop = self._token_at(begin), self._stop_at(end)
        # An overloaded operator's name is its token or its brackets; `(a).b` ends with a word.
        if self._tokens[stop - 1].kind is _PUNCTUATION and (
            stop == first + 1
            or (_CONSTRUCTS[cursor_kind] is _NAME and self._tokens[first].text in ("[", "("))
        ):
            self._extents.pop((first, stop), None)
        elif cursor_kind != _THIS or self._tokens[first].text == "this":
            # Implicit conversions share an extent with their operand, which comes last and so wins.
            self._extents[first, stop] = cursor
