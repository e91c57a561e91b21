"""Passes by value or by pointer what a new function would take by reference in C++."""

from dataclasses import replace

from np_core.cpp.tree import Category, Kind, Node, Symbol, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.edits.placing import fitted
from np_core.rewrite.queries.accesses import accesses, private_variables
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import symbol_of


def with_pointers(definition: Node, use: Node, caller: Site) -> tuple[Node, Node]:
    """The function, and the statement or expression that calls it."""
    if caller.node.contains("register", "va_list", "setjmp"):
        raise Refused("has-no-address")
    inside = Site(definition)
    around = Site(build.head(use))
    call = next(site for site in around.find(Kind.CALL) if site.node.callee.name == definition.name)
    unchanged = caller.node.fact(private_variables) - accesses(definition.body).writes
    inner = Edit()
    outer = Edit()
    types = []
    for parameter, argument in zip(inside.children(Kind.PARAMETER), call.arguments, strict=True):
        declarator = parameter.last
        old = symbol_of(parameter.node.last)
        assert old
        plain = replace(old.type, reference=False, mutable_reference=False)
        is_pointed_to = old.type.reference and (old.name not in unchanged or plain.category is Category.OTHER)
        new = replace(
            old, type=Type(Category.POINTER, f"{plain.spelling} *", plain) if is_pointed_to else plain
        )
        types.append(new.type)
        for item in declarator.items:
            if item.node.text == "&":
                inner[item] = [build.token("*")] if is_pointed_to else []
            elif item.node.symbol is old:
                inner[item] = [build.declared(new)]
        for mention in inside.body.find(old.name):
            if mention.node.symbol is old:
                inner[mention.parent] = [_mention(mention.parent, new, is_pointed_to)]
        if is_pointed_to:
            outer[argument] = [build.prefix("&", argument.node, new.type)]
    if helper := symbol_of(definition):
        helper.parameters = tuple(types)

    return edited(definition, inner), edited(around.node, outer).inner


def _mention(name: Site, symbol: Symbol, is_pointed_to: bool) -> Node:
    if name.node.kind is not Kind.NAME:
        raise Refused("may-be-another")
    value = build.name(symbol)
    if not is_pointed_to:
        return value
    value = build.prefix("*", value, name.node.type)
    # A header's macro may leave its parameters bare.
    return build.paren(value) if name.around.kind is Kind.CALL else fitted(value, name)
