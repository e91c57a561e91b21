"""libclang's types and declarations as our own `Type` and `Symbol`."""

import re
from ctypes import POINTER, byref, c_uint, c_void_p
from dataclasses import replace

from np_core.cpp.compiler import system_folders
from np_core.cpp.diagnostics import is_below
from np_core.cpp.libclang import cindex, library, text_of
from np_core.cpp.tree import UNKNOWN, Category, Origin, Role, Symbol, Type
from np_core.system.languages import Language

_Cursor = cindex.CursorKind
_Type = cindex.TypeKind


def kind_ids(family: object, names: str) -> frozenset[int]:
    return frozenset(getattr(family, name).value for name in names.split())


ROLES = {
    kind: role
    for role, names in {
        Role.VARIABLE: "VAR_DECL",
        Role.PARAMETER: "PARM_DECL",
        Role.FIELD: "FIELD_DECL",
        Role.FUNCTION: "FUNCTION_DECL FUNCTION_TEMPLATE",
        Role.METHOD: "CXX_METHOD CONSTRUCTOR DESTRUCTOR CONVERSION_FUNCTION",
        Role.ALIAS: "TYPEDEF_DECL TYPE_ALIAS_DECL TYPE_ALIAS_TEMPLATE_DECL",
        Role.TYPE: "STRUCT_DECL UNION_DECL CLASS_DECL ENUM_DECL CLASS_TEMPLATE TEMPLATE_TYPE_PARAMETER",
        Role.OTHER: "ENUM_CONSTANT_DECL TEMPLATE_NON_TYPE_PARAMETER NAMESPACE UNEXPOSED_DECL",
    }.items()
    for kind in kind_ids(_Cursor, names)
}
_CATEGORIES = {
    kind: category
    for category, names in {
        Category.UNKNOWN: "INVALID UNEXPOSED DEPENDENT OVERLOAD AUTO",
        Category.BOOL: "BOOL",
        Category.CHAR: "CHAR_U UCHAR CHAR_S SCHAR",
        Category.INTEGER: "SHORT USHORT INT UINT LONG ULONG LONGLONG ULONGLONG",
        Category.FLOATING: "FLOAT DOUBLE LONGDOUBLE",
        Category.POINTER: "POINTER",
        Category.ARRAY: "CONSTANTARRAY INCOMPLETEARRAY VARIABLEARRAY DEPENDENTSIZEDARRAY",
    }.items()
    for kind in kind_ids(_Type, names)
}
_REFERENCES = kind_ids(_Type, "LVALUEREFERENCE RVALUEREFERENCE")
_EXTERNAL_LINKAGE = 4
# Rules go by libstdc++'s names. libc++ asks for some of its classes to be shown by their aliases.
_PREFERRED_NAME = re.compile(
    r"\bstd::(string(?:_view|buf)?|ios|(?:i|o|io|[io]?f|[io]?string)stream|streambuf|filebuf|regex)\b"
)
_QUALIFIER = re.compile(r"^(?:\w+::)+(?=\w+<)")
_BIT_REFERENCE = re.compile(r"^std::__bit_(?:const_)?reference<.*")


class SymbolTable:
    """Converts each type and declaration of one translation unit once."""

    def __init__(self, own_locations: range, language: Language) -> None:
        self._own_locations = own_locations
        self._clang = library()
        self._types: dict[int, Type] = {}
        self._by_declaration: dict[int, Symbol] = {}
        self._by_location: dict[tuple[int, str], Symbol] = {}
        self._system_folders = system_folders(language)
        self._is_system_file: dict[int | None, bool] = {None: True}

    def type(self, written: cindex.Type) -> Type:
        key = written.data[0]
        if key not in self._types:
            self._types[key] = self._convert(self._clang.clang_getCanonicalType(written)) if key else UNKNOWN
        return self._types[key]

    def _convert(self, canonical: cindex.Type) -> Type:
        clang = self._clang
        if canonical._kind_id in _REFERENCES:
            target = clang.clang_getPointeeType(canonical)
            is_const = clang.clang_isConstQualifiedType(target)
            return replace(self.type(target), reference=True, mutable_reference=not is_const)
        if not canonical._kind_id:
            return UNKNOWN
        category = _CATEGORIES.get(canonical._kind_id, Category.OTHER)
        spelling = text_of(clang.clang_getTypeSpelling(clang.clang_getUnqualifiedType(canonical)))
        spelling = _BIT_REFERENCE.sub(
            "std::_Bit_reference", _PREFERRED_NAME.sub(r"std::basic_\1<char>", spelling)
        )
        if category is Category.UNKNOWN:  # only later releases qualify a template with dependent arguments
            spelling = _QUALIFIER.sub("", spelling)
        if category is Category.POINTER:
            return Type(category, spelling, self.type(clang.clang_getPointeeType(canonical)))
        if category is Category.ARRAY:
            length = clang.clang_getArraySize(canonical)
            element = self.type(clang.clang_getArrayElementType(canonical))
            return Type(category, spelling, element, length if length >= 0 else None)
        return Type(Category.STRING if spelling == "std::basic_string<char>" else category, spelling)

    def symbol(self, declaration: cindex.Cursor) -> Symbol:
        key = declaration.data[0]
        if key not in self._by_declaration:
            self._by_declaration[key] = self._identify(declaration)
        return self._by_declaration[key]

    def _identify(self, declaration: cindex.Cursor) -> Symbol:
        clang = self._clang
        name = text_of(clang.clang_getCursorSpelling(declaration))
        role = ROLES.get(declaration._kind_id, Role.OTHER)
        if role in (Role.FUNCTION, Role.METHOD):
            template = clang.clang_getSpecializedCursorTemplate(declaration)
            declaration = template if template._kind_id in ROLES else declaration
        # A member of an instantiated template has the location of the member as written.
        location = clang.clang_getCursorLocation(clang.clang_getCanonicalCursor(declaration))
        key = (location.int_data, name)
        if key not in self._by_location:
            if self.is_in_system(location) or name.startswith("__builtin"):
                origin = Origin.SYSTEM
            else:
                origin = Origin.FILE if location.int_data in self._own_locations else Origin.PROJECT
            self._by_location[key] = self._describe(declaration, Symbol(name, role, origin))
        return self._by_location[key]

    def is_in_system(self, location: cindex.SourceLocation) -> bool:
        """Clang also counts a project's headers that it found through -isystem or -idirafter."""
        if not self._clang.clang_Location_isInSystemHeader(location):
            return False
        file = c_void_p()
        self._clang.clang_getFileLocation(location, byref(file), None, None, None)
        if file.value not in self._is_system_file:
            name = text_of(self._clang.clang_getFileName(file))
            self._is_system_file[file.value] = is_below(name, self._system_folders)
        return self._is_system_file[file.value]

    def _describe(self, declaration: cindex.Cursor, symbol: Symbol) -> Symbol:
        clang = self._clang
        declared = clang.clang_getCursorType(declaration)
        if symbol.role in (Role.FUNCTION, Role.METHOD):
            count = clang.clang_getNumArgTypes(declared)
            symbol.parameters = tuple(self.type(clang.clang_getArgType(declared, n)) for n in range(count))
            declared = clang.clang_getResultType(declared)
        symbol.type = self.type(declared)
        if symbol.origin is Origin.SYSTEM and symbol.role not in (Role.METHOD, Role.FIELD):
            symbol.in_std = "@N@std@" in text_of(clang.clang_getCursorUSR(declaration)).partition("#")[0]
        if symbol.origin is Origin.FILE:
            symbol.external_linkage = clang.clang_getCursorLinkage(declaration) == _EXTERNAL_LINKAGE
            symbol.used_out_of_sight = (
                symbol.role is Role.METHOD and self._overrides_foreign(declaration)
            ) or (symbol.role is Role.TYPE and self._specializes_foreign(declaration))
        return symbol

    def _specializes_foreign(self, record: cindex.Cursor) -> bool:
        template = self._clang.clang_getSpecializedCursorTemplate(record)
        if template._kind_id not in ROLES:
            return False
        return self._clang.clang_getCursorLocation(template).int_data not in self._own_locations

    def _overrides_foreign(self, method: cindex.Cursor) -> bool:
        overridden = POINTER(cindex.Cursor)()
        count = c_uint()
        self._clang.clang_getOverriddenCursors(method, byref(overridden), byref(count))
        bases = [self.symbol(base) for base in overridden[: count.value]] if count.value else []
        if bases:
            self._clang.clang_disposeOverriddenCursors(overridden)
        return any(base.origin is not Origin.FILE or base.used_out_of_sight for base in bases)
