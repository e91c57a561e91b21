"""The differences in a resolved tree that cannot change a program. Each is folded to one form."""

import re
from dataclasses import replace

from np_core.cpp.resolution import Construct, Entity
from np_core.exposure.checks.liveness import alias_matters

_BLOCK = "COMPOUND_STMT"
_IMPLICIT = "UNEXPOSED_EXPR"
_ALIASES = ("TYPEDEF_DECL", "TYPE_ALIAS_DECL")
_END_IN_A_STATEMENT = (
    "WHILE_STMT",
    "FOR_STMT",
    "CXX_FOR_RANGE_STMT",
    "CASE_STMT",
    "DEFAULT_STMT",
    "LABEL_STMT",
)
_CASTS = ("CXX_FUNCTIONAL_CAST_EXPR", "CXX_STATIC_CAST_EXPR")
_NULLS = ("GNU_NULL_EXPR", "CXX_NULL_PTR_LITERAL_EXPR")
_STEPS = {"++ after": "++", "-- after": "--", "++": "++", "--": "--", "+=": "++", "-=": "--"}
_HARMLESS_TEMPORARY = re.compile(r"(const )?std::(basic_string<char>|_Set\w+)")
_STREAM_BASES = ("std::ios_base", "std::basic_ios<char>")
_TRUE = Construct("CXX_BOOL_LITERAL_EXPR", "bool", "1", is_expression=True)


def folded(node: Construct) -> Construct:
    kind = node.kind
    parts = node.parts
    if kind == "PAREN_EXPR":
        return folded(parts[0])
    if kind == _BLOCK:
        return _block(parts)
    if kind == "StmtExpr":  # its last statement is its value
        return replace(node, parts=[*map(folded, parts[0].parts)])
    if kind == "CALL_EXPR" and _callee(node).startswith(("__assert", "_wassert")):
        return replace(node, parts=[])  # its message tells the line, which is no part of what a program does
    if kind == "FOR_STMT" and len(parts) == 1:
        return folded(Construct("WHILE_STMT", parts=[_TRUE, *parts]))
    bodies = _bodies(node)
    parts = [
        _body(part) if place in bodies else _unused(part) if kind == "FOR_STMT" else folded(part)
        for place, part in enumerate(parts)
        if not _is_a_qualifier(part, node)
    ]
    if kind == _IMPLICIT and len(parts) == 1 and (constant := _converted(parts[0], node.type)):
        return constant
    if kind == "FUNCTION_DECL" and isinstance(node.detail, Entity) and node.detail.name == "main":
        return _main(node, parts)
    return replace(node, kind="CSTYLE_CAST_EXPR" if kind in _CASTS else kind, parts=parts)


def _callee(call: Construct) -> str:
    """In a template, only the first part tells."""
    candidates = call.parts[0].parts[:1] if call.parts and call.parts[0].kind == "DECL_REF_EXPR" else []
    return call.library_name or "".join(
        construct.library_name for construct in (*call.parts[:1], *candidates)
    )


def _is_a_qualifier(part: Construct, node: Construct) -> bool:
    """The name's target says where it was found."""
    is_stream_base = part.kind == "TYPE_REF" and part.type in _STREAM_BASES and node.kind == "DECL_REF_EXPR"
    return node.kind not in ("USING_DIRECTIVE", "NAMESPACE_ALIAS") and (
        part.kind == "NAMESPACE_REF" or is_stream_base
    )


def _bodies(node: Construct) -> range:
    count = len(node.parts)
    if node.kind == "IF_STMT":
        return range(
            1 + next((place for place, construct in enumerate(node.parts) if construct.is_expression), count),
            count,
        )
    return range(count - 1, count) if node.kind in _END_IN_A_STATEMENT else range(node.kind == "DO_STMT")


def _body(statement: Construct) -> Construct:
    return _block(statement.parts if statement.kind == _BLOCK else [statement])


def _block(statements: list[Construct]) -> Construct:
    return Construct(_BLOCK, parts=[part for statement in statements for part in _in_turn(statement)])


def _in_turn(statement: Construct) -> list[Construct]:
    if statement.kind == "NULL_STMT":
        return []
    if statement.kind == "DECL_STMT":
        return [folded(part) for part in statement.parts if part.kind not in _ALIASES or alias_matters(part)]
    inner = _bare(statement)
    if inner.detail == "," and inner.kind == "BINARY_OPERATOR" and "dependent" not in inner.type:
        lasting = (construct for construct in inner.parts[0].walk() if construct.is_temporary)
        if all(_HARMLESS_TEMPORARY.fullmatch(construct.type) for construct in lasting):
            return [part for operand in inner.parts for part in _in_turn(operand)]
    return [_unused(inner)]


def _bare(expression: Construct) -> Construct:
    while expression.kind in ("PAREN_EXPR", _IMPLICIT) and [
        part.is_expression for part in expression.parts
    ] == [True]:
        expression = expression.parts[0]
    return expression


def _unused(expression: Construct) -> Construct:
    """Of an expression whose value nothing takes. The test of a loop is wrapped in a conversion to bool."""
    node = folded(expression)
    if node.kind == "BINARY_OPERATOR" and node.detail == ",":
        return replace(node, type="", parts=[*map(_unused, node.parts)])
    is_step = node.kind == "UNARY_OPERATOR" or (
        node.kind == "COMPOUND_ASSIGNMENT_OPERATOR" and node.type == "int" and node.parts[1].detail == "1"
    )
    if is_step and isinstance(node.detail, str) and node.detail in _STEPS and "dependent" not in node.type:
        return Construct("STEP", detail=_STEPS[node.detail], parts=node.parts[:1])
    return node


def _converted(value: Construct, type_: str) -> Construct | None:
    is_integer = value.kind == "INTEGER_LITERAL"
    if type_ == "bool" and is_integer:
        return replace(_TRUE, detail=str(int(value.detail != "0")))
    is_null = value.kind in _NULLS or (is_integer and value.detail == "0")
    return Construct("NULL", type_) if is_null and type_.endswith("*") else None


def _main(node: Construct, parts: list[Construct]) -> Construct:
    """It returns 0 unless it says otherwise, and need not declare parameters that it does not use."""
    bodies = [part for part in parts if part.kind == _BLOCK]
    for body in bodies:
        last = body.parts[-1] if body.parts else None
        if (
            last
            and last.kind == "RETURN_STMT"
            and [(part.kind, part.detail) for part in last.parts] == [("INTEGER_LITERAL", "0")]
        ):
            body.parts.pop()
    used = {construct.detail for body in bodies for construct in body.walk()}
    needs_them = not bodies or any(part.kind == "PARM_DECL" and part.detail in used for part in parts)
    return replace(node, parts=parts) if needs_them else replace(node, type="", parts=bodies)
