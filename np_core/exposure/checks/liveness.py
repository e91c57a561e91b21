"""Which of a file's declarations can matter. The others may come and go."""

import re
from collections.abc import Collection, Iterable

from np_core.cpp.resolution import Construct, Declaration, Entity
from np_core.cpp.tree import Role
from np_core.habits.draft import Draft
from np_core.rewrite.queries.library_names import FOUND_BY_ARGUMENT, PURE_CALLS

_NEED_A_USE = (Role.VARIABLE, Role.FUNCTION, Role.ALIAS, Role.TYPE)
_ACTING = ("COMPOUND_ASSIGNMENT_OPERATOR", "CXX_NEW_EXPR", "CXX_DELETE_EXPR", "CXX_THROW_EXPR", "StmtExpr")
_CHANGING = ("=", "++", "--", "++ after", "-- after")
_COMPARING = ("==", "!=", "<", "<=", ">", ">=", "!")
_GLOBAL_RECORD = re.compile(r"(?:struct )?(?:tm|timeval|timespec|l*div_t|sockaddr\w*|in6?_addr|stat)")


def live(declarations: list[Declaration], file: Draft) -> list[Declaration]:
    """`file` is the version before the fix, whose blind spots count for both."""
    if file.blind_spots.fixes_file_scope:
        return declarations
    found: set[Declaration] = set()
    entities: set[Entity] = set()
    names: set[str] = set()
    # Even unused code instantiates a template, and with it the variables that it starts.
    registers = any(map(_may_register, declarations)) or bool(file.other_headers)
    waiting = [
        declaration
        for declaration in declarations
        if _is_a_root(declaration, file) or (registers and _may_instantiate(declaration))
    ]
    while waiting:
        found.update(waiting)
        entities |= entities_in(waiting)
        # A template may call any overload.
        names |= {other.name for other in entities if other.role is Role.FUNCTION} | library_names_in(waiting)
        waiting = [
            declaration
            for declaration in declarations
            if declaration not in found
            and (entity := declaration.entity)
            and (
                entity in entities
                or (
                    entity.role is Role.FUNCTION
                    and (entity.name in names or is_sought(entity.name, entities, file))
                )
            )
        ]
    return [declaration for declaration in declarations if declaration in found]


def entities_in(declarations: Iterable[Declaration]) -> set[Entity]:
    details = (construct.detail for declaration in declarations for construct in declaration.construct.walk())
    return {detail for detail in details if isinstance(detail, Entity)}


def library_names_in(declarations: Iterable[Declaration]) -> set[str]:
    constructs = (construct for declaration in declarations for construct in declaration.construct.walk())
    return {
        construct.library_name
        for construct in constructs
        if construct.kind in ("DECL_REF_EXPR", "OVERLOADED_DECL_REF")
    }


def is_sought(function: str, entities: Collection[Entity], file: Draft) -> bool:
    """Whether a header's template may find it by the file's types, or another build may use it unnamed."""
    has_types = any(entity.role is Role.TYPE for entity in entities)
    if function.startswith("operator") or function in FOUND_BY_ARGUMENT:
        return has_types or any(spot.is_code for spot in file.blind_spots.spots)
    return has_types and bool(file.other_headers)


def _may_register(declaration: Declaration) -> bool:
    construct = declaration.construct
    if construct.kind == "UNEXPOSED_DECL":  # a variable template, whose value libclang does not show
        return True
    variables = (part for part in (construct, *construct.parts) if part.kind == "VAR_DECL")
    values = (part for variable in variables for part in variable.parts if part.is_expression)
    is_template = "TEMPLATE" in construct.kind or declaration.is_special
    return is_template and any(_acts(inner) for value in values for inner in value.walk())


def _may_instantiate(declaration: Declaration) -> bool:
    entity = declaration.entity
    parts = declaration.construct.walk()
    if entity is None:
        return False
    if entity.role is Role.ALIAS:  # naming a template instantiates nothing, but naming a variable does
        return any(part.kind == "DECL_REF_EXPR" for part in parts)
    return any(part.kind in ("TEMPLATE_REF", "DECL_REF_EXPR", "CALL_EXPR") for part in parts)


def _is_a_root(declaration: Declaration, file: Draft) -> bool:
    entity = declaration.entity
    construct = declaration.construct
    if (
        entity is None
        or declaration.is_special
        or entity.role not in _NEED_A_USE
        or construct.kind == "ENUM_DECL"
    ):
        return True
    if entity.name in ("", "main") or entity.name in file.blind_spots.words:
        return True
    if (
        entity.is_external
        and entity.role in (Role.VARIABLE, Role.FUNCTION)
        and file.may_be_linked(entity.name)
    ):
        return True
    if entity.name.startswith("operator"):
        is_replacing = entity.name.startswith(("operator new", "operator delete"))
        return is_replacing or any(_GLOBAL_RECORD.fullmatch(inner.type) for inner in construct.walk())
    if entity.role is Role.ALIAS and alias_matters(construct):
        return True
    variables = [construct] if entity.role is not Role.TYPE else construct.parts
    return any(
        _acts(inner)
        for variable in variables
        if variable.kind in ("VAR_DECL", "UNEXPOSED_DECL")
        for inner in variable.walk()
    )


def alias_matters(alias: Construct) -> bool:
    """An array's bound is evaluated even if unused, and a negative one is C's old static assertion."""
    bounds = (part for part in alias.walk() if part.is_expression)
    return any(
        part.kind == "CONDITIONAL_OPERATOR" or part.detail in _COMPARING or _acts(part) for part in bounds
    )


def _acts(construct: Construct) -> bool:
    if construct.kind == "CALL_EXPR":
        return construct.library_name not in PURE_CALLS
    is_own_type = isinstance(construct.detail, Entity) and construct.detail.role is Role.TYPE
    return construct.kind in _ACTING or construct.detail in _CHANGING or is_own_type
