"""Has Clang read a file as a compiler would, and notes the canonical types and what each name refers to.

Nothing here comes from our own preprocessor or tree, so it can check the fixes that are made with those.
"""

import re
from ctypes import byref, c_uint, c_void_p
from dataclasses import replace
from pathlib import Path

from np_core.cpp.compiler import PROLOGUE, Compilation, compile_in_full
from np_core.cpp.flags import Flags
from np_core.cpp.libclang import VISITOR, cindex, library, text_of
from np_core.cpp.resolution import Construct, Declaration, Entity, Resolution
from np_core.cpp.symbols import ROLES
from np_core.cpp.tree import Role
from np_core.system.text import encode

_Span = tuple[int, int]

_KINDS = {kind.value: kind.name for kind in cindex.CursorKind.get_all_kinds()}
_SCOPES = ("NAMESPACE", "LINKAGE_SPEC")
_RECORDS = (
    "STRUCT_DECL",
    "UNION_DECL",
    "CLASS_DECL",
    "CLASS_TEMPLATE",
    "CLASS_TEMPLATE_PARTIAL_SPECIALIZATION",
)
_ALIASES = ("TYPEDEF_DECL", "TYPE_ALIAS_DECL")
_REFERRING = (
    "DECL_REF_EXPR",
    "MEMBER_REF_EXPR",
    "CALL_EXPR",
    "TYPE_REF",
    "TEMPLATE_REF",
    "MEMBER_REF",
    "VARIABLE_REF",
)
_CONSTANTS = (
    "INTEGER_LITERAL",
    "FLOATING_LITERAL",
    "CHARACTER_LITERAL",
    "CXX_BOOL_LITERAL_EXPR",
    "CXX_UNARY_EXPR",
)
_OTHER_ROLES = {
    "UNEXPOSED_DECL": Role.VARIABLE,
    "TEMPLATE_TYPE_PARAMETER": Role.OTHER,
}  # the first is a binding
# libclang's numbers
_EXPRESSIONS = range(100, 200)
_EXTERNAL_LINKAGE = 4
_STATIC = 3
_REAL = 2
_NEXT_SIBLING = 1
_POSTFIX = (1, 2)

_PLACE_OR_BOUND = re.compile(r" at [^()]*:\d+:\d+|\[(?!\d*\]).*")
_UNTYPED_MAIN = re.compile(r"((?:^|[;}]|^#.*)\s*)(main\s*\()", re.MULTILINE)
_UNEXPOSED = re.compile(
    r"""\"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(\b(?:static|extern|thread_local|const(?:expr|eval|init)|mutable
    |virtual|explicit|noexcept|friend|override|final|delete|default|alignas|alignof|sizeof|else|__attribute__)\b
    |(?<=[\w)\]])(?:\.|->)[A-Za-z_]\w*|\[[&=]|\.\.\.)""",
    re.VERBOSE,
)


def resolve(text: str, path: Path, flags: Flags, precompiled: bool) -> Resolution:
    if flags.includer:
        return Resolution([], f"it parses only as a part of {Path(flags.includer).name}", frozenset())
    compilation, text = _compiled(text, path, flags, precompiled)
    found = _diagnosed(compilation)
    if found.error:
        return found
    return replace(found, declarations=_Walk(compilation, text).declarations(compilation.unit.cursor, ""))


def diagnose(text: str, path: Path, flags: Flags, precompiled: bool) -> Resolution:
    """Only the errors and the warnings."""
    return _diagnosed(_compiled(text, path, flags, precompiled)[0])


def _compiled(text: str, path: Path, flags: Flags, precompiled: bool) -> tuple[Compilation, str]:
    """With the text as it was compiled."""
    compilation = compile_in_full(text, path, flags, precompiled)
    if any("type specifier is required" in error.message for error in compilation.errors):
        text = _UNTYPED_MAIN.sub(r"\1int \2", text, 1)  # as GCC reads it
        compilation = compile_in_full(text, path, flags, precompiled)
    return compilation, text


def _diagnosed(compilation: Compilation) -> Resolution:
    errors = [error for error in compilation.errors if not error.option]
    grave = [error.message for error in errors if not error.may_be_harmless]
    warnings = frozenset(found.option for found in compilation.diagnostics(cindex.Diagnostic.Warning))
    return Resolution([], grave[0] if grave else None, warnings, tuple(error.message for error in errors))


def _kind(cursor: cindex.Cursor) -> str:
    return _KINDS.get(cursor._kind_id) or str(cursor._kind_id)


class _Walk:
    def __init__(self, compilation: Compilation, text: str) -> None:
        self._clang = library()
        self._compilation = compilation
        self._bytes = encode(PROLOGUE + text)
        self._types: dict[int | None, str] = {}
        self._named: dict[int | None, str | Entity] = {}
        self._entities: dict[tuple[int, str], Entity] = {}
        self._found: list[cindex.Cursor] = []
        self._collect = VISITOR(self._note)

    def declarations(self, parent: cindex.Cursor, scope: str) -> list[Declaration]:
        found = []
        for cursor in filter(self._is_own, self._children(parent)):
            if _kind(cursor) in _SCOPES:
                name = self._spelling(cursor) if _kind(cursor) == "NAMESPACE" else "extern"
                found += self.declarations(cursor, f"{scope}{name}::")
            elif printed := text_of(self._clang.clang_getCursorPrettyPrinted(cursor, None)).strip():
                found.append(self._declaration(cursor, scope, printed))
        return found

    def _declaration(self, cursor: cindex.Cursor, scope: str, printed: str) -> Declaration:
        (construct,) = self._constructs(cursor, None)
        is_marked = bool(
            {"std", "extern"} & {*scope.split("::")} or self._clang.clang_Cursor_hasAttrs(cursor)
        )
        is_instance = self._clang.clang_getSpecializedCursorTemplate(cursor)._kind_id in ROLES
        if isinstance(construct.detail, Entity):
            construct.detail.is_fixed |= is_marked
        is_special = is_marked or is_instance or self._is_member(cursor)
        return Declaration(construct, scope, is_special, [*filter(None, _UNEXPOSED.findall(printed))])

    def _constructs(self, cursor: cindex.Cursor, function: _Span | None) -> list[Construct]:
        """One; but a use of the file's own alias stands for the names that the alias was declared with."""
        clang = self._clang
        kind = _kind(cursor)
        construct = Construct(kind, self._type(cursor), is_expression=cursor._kind_id in _EXPRESSIONS)
        if kind in _REFERRING:
            target = clang.clang_getCursorReferenced(cursor)
            if _kind(target) in _ALIASES and self._is_own(target) and not self._is_member(target):
                return [
                    inner for child in self._children(target) for inner in self._constructs(child, function)
                ]
            self._refer(construct, target)
        elif kind == "OVERLOADED_DECL_REF":
            self._refer_to_any(construct, cursor)
        elif cursor._kind_id in ROLES or kind == "NAMESPACE_REF":
            construct.detail = named = self._name(cursor)
            if isinstance(named, Entity) and named.role in (Role.VARIABLE, Role.PARAMETER):
                named.function = function
                named.is_static |= clang.clang_Cursor_getStorageClass(cursor) == _STATIC
        else:
            construct.detail = self._detail(cursor, kind)
        if kind == "LAMBDA_EXPR" or ROLES.get(cursor._kind_id, Role.OTHER) in (Role.FUNCTION, Role.METHOD):
            function = function or self._span(cursor)
        construct.parts += [
            inner for child in self._children(cursor) for inner in self._constructs(child, function)
        ]
        return [construct]

    def _detail(self, cursor: cindex.Cursor, kind: str) -> str:
        clang = self._clang
        if kind in ("BINARY_OPERATOR", "COMPOUND_ASSIGNMENT_OPERATOR"):
            return text_of(
                clang.clang_getBinaryOperatorKindSpelling(clang.clang_getCursorBinaryOperatorKind(cursor))
            )
        if kind == "UNARY_OPERATOR":
            operator = clang.clang_getCursorUnaryOperatorKind(cursor)
            sign = text_of(clang.clang_getUnaryOperatorKindSpelling(operator))
            return f"{sign} after" if operator in _POSTFIX else sign
        if kind in _CONSTANTS:
            return self._value(cursor)
        return self._spelling(cursor) if kind in ("STRING_LITERAL", "LABEL_STMT", "LABEL_REF") else ""

    def _refer(self, construct: Construct, target: cindex.Cursor) -> None:
        if target._kind_id not in ROLES:
            return
        construct.detail = self._name(target)
        construct.library_name = "" if isinstance(construct.detail, Entity) else self._spelling(target)
        if construct.kind == "CALL_EXPR":
            result = self._clang.clang_getResultType(self._clang.clang_getCursorType(target))
            is_object = self._clang.clang_getCanonicalType(result)._kind_id == cindex.TypeKind.RECORD.value
            construct.is_temporary = is_object or _kind(target) == "CONSTRUCTOR"

    def _refer_to_any(self, construct: Construct, cursor: cindex.Cursor) -> None:
        """Of a call that depends on a template's parameter."""
        count = self._clang.clang_getNumOverloadedDecls(cursor)
        name = self._spelling(cursor)
        each = [self._name(self._clang.clang_getOverloadedDecl(cursor, number)) for number in range(count)]
        own = [entity for entity in each if isinstance(entity, Entity)]
        # The library's operators are found by their arguments, whichever of them were visible here.
        foreign = (
            []
            if name.startswith("operator")
            else sorted({spelled for spelled in each if isinstance(spelled, str)})
        )
        construct.detail = construct.library_name = (
            name if foreign or not own or name.startswith("operator") else ""
        )
        candidates: list[str | Entity] = [*own, *foreign]
        construct.parts += [Construct("CANDIDATE", detail=candidate) for candidate in candidates]

    def _name(self, declaration: cindex.Cursor) -> str | Entity:
        if declaration._kind_id not in ROLES:
            return self._spelling(declaration)
        if (key := declaration.data[0]) not in self._named:
            self._named[key] = self._identify(declaration)
        return self._named[key]

    def _identify(self, declaration: cindex.Cursor) -> str | Entity:
        clang = self._clang
        name = _PLACE_OR_BOUND.sub("", self._spelling(declaration))
        template = clang.clang_getSpecializedCursorTemplate(declaration)
        first = clang.clang_getCanonicalCursor(template if template._kind_id in ROLES else declaration)
        if not self._is_own(first):
            return f"{self._scope(declaration)}{name} {self._type(declaration)}"
        role = _OTHER_ROLES.get(_kind(declaration), ROLES[declaration._kind_id])
        is_external = clang.clang_getCursorLinkage(declaration) == _EXTERNAL_LINKAGE
        entity = Entity(name, role, is_external, self._is_member(declaration) and role is not Role.PARAMETER)
        # A member of an instantiated template has the location of the member as written.
        return self._entities.setdefault((clang.clang_getCursorLocation(first).int_data, name), entity)

    def _scope(self, declaration: cindex.Cursor) -> str:
        parent = self._clang.clang_getCursorSemanticParent(declaration)
        if _kind(parent) not in (*_SCOPES, *_RECORDS):
            return ""
        name = self._spelling(parent)
        outer = self._scope(parent)
        return f"{outer}{name}::" if name else outer

    def _is_member(self, declaration: cindex.Cursor) -> bool:
        return _kind(self._clang.clang_getCursorSemanticParent(declaration)) in _RECORDS

    def _children(self, cursor: cindex.Cursor) -> list[cindex.Cursor]:
        self._found = []
        self._clang.clang_visitChildren(cursor, self._collect, None)
        return self._found

    def _note(self, cursor: cindex.Cursor, _parent: cindex.Cursor, _data: int) -> int:
        self._found.append(cursor)
        return _NEXT_SIBLING

    def _spelling(self, cursor: cindex.Cursor) -> str:
        return text_of(self._clang.clang_getCursorSpelling(cursor))

    def _type(self, cursor: cindex.Cursor) -> str:
        written = self._clang.clang_getCursorType(cursor)
        if (key := written.data[0]) not in self._types:
            spelling = text_of(self._clang.clang_getTypeSpelling(self._clang.clang_getCanonicalType(written)))
            self._types[key] = _PLACE_OR_BOUND.sub("", spelling)
        return self._types[key]

    def _value(self, cursor: cindex.Cursor) -> str:
        clang = self._clang
        if not (result := clang.clang_Cursor_Evaluate(cursor)):
            return ""
        is_real = clang.clang_EvalResult_getKind(result) == _REAL
        read = clang.clang_EvalResult_getAsDouble if is_real else clang.clang_EvalResult_getAsLongLong
        value = repr(read(result))
        clang.clang_EvalResult_dispose(result)
        return value

    def _offset(self, location: cindex.SourceLocation) -> int | None:
        file = c_void_p()
        offset = c_uint()
        self._clang.clang_getExpansionLocation(location, byref(file), None, None, byref(offset))
        return offset.value if self._compilation.is_own(file) else None

    def _is_own(self, cursor: cindex.Cursor) -> bool:
        return self._offset(self._clang.clang_getCursorLocation(cursor)) is not None

    def _span(self, cursor: cindex.Cursor) -> _Span:
        extent = self._clang.clang_getCursorExtent(cursor)
        ends = self._clang.clang_getRangeStart(extent), self._clang.clang_getRangeEnd(extent)
        start, end = (self._bytes[len(PROLOGUE) : self._offset(boundary) or 0] for boundary in ends)
        return len(start.decode("utf-8", "surrogateescape")), len(end.decode("utf-8", "surrogateescape"))
