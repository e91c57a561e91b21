"""Our own syntax tree. Its leaves, in order, are all the tokens of the program, so any C++ prints back."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache
from typing import Any, Final, TypeVar
from zlib import crc32

from np_core.cpp.parts import Parts
from np_core.system.languages import Language


class Kind(IntEnum):
    """What a node is. The comments give the layout of its items, and `Parts` names them."""

    WORD = auto()
    DECLARED = auto()  # a name where it is declared
    NUMBER = auto()
    STRING = auto()
    CHARACTER = auto()
    PUNCTUATION = auto()
    DIRECTIVE = auto()  # a whole preprocessor line
    COMMENT = auto()  # from the lexer only

    SOURCE = auto()  # the root; its type spells the standard that it was parsed as
    HEADER = auto()  # the root of a file that others include
    NAMESPACE = auto()  # tokens, MEMBERS
    RECORD = auto()  # tokens, MEMBERS
    ENUM = auto()
    MEMBERS = auto()  # { declarations }
    FUNCTION = auto()  # SPECIFIERS, name, ( PARAMETER, ... ), BLOCK or ;
    PARAMETER = auto()  # SPECIFIERS, DECLARATOR if it has a name
    DECLARATION = auto()  # SPECIFIERS, DECLARATOR, ... ;
    SPECIFIERS = auto()
    DECLARATOR = auto()
    TYPE = auto()  # in a cast, or as the callee of a constructor call
    HEAD = auto()  # ( what follows if, for, while, switch or catch )

    BLOCK = auto()
    STATEMENT = auto()  # an expression, nothing, or tokens that we do not model, then ;
    IF = auto()  # if HEAD statement [else statement]
    FOR = auto()  # for HEAD statement, where HEAD is ( statement statement step )
    RANGE_FOR = auto()
    WHILE = auto()
    DO = auto()
    SWITCH = auto()
    TRY = auto()
    LABELLED = auto()
    RETURN = auto()
    JUMP = auto()

    NAME = auto()
    LITERAL = auto()
    PAREN = auto()
    PREFIX = auto()
    POSTFIX = auto()
    BINARY = auto()  # assignments, commas and overloaded operators too
    CONDITIONAL = auto()
    CALL = auto()  # callee ( argument , ... )
    INDEX = auto()
    MEMBER = auto()
    CAST = auto()  # ( TYPE ) operand
    BRACES = auto()
    LAMBDA = auto()
    OPAQUE = auto()  # any other expression


Targets = tuple[Kind | str, ...]  # of a search: kinds of nodes, and texts of tokens
ROOTS = (Kind.SOURCE, Kind.HEADER)
LOOPS = (Kind.FOR, Kind.RANGE_FOR, Kind.WHILE, Kind.DO)
_DECLARING = (Kind.DECLARATOR, Kind.FUNCTION)
_REFERRING = (Kind.NAME, Kind.MEMBER)
_OPERATOR_PLACES = {Kind.PREFIX: 0, Kind.BINARY: 1, Kind.POSTFIX: 1}


class Category(IntEnum):
    UNKNOWN = auto()
    BOOL = auto()
    CHAR = auto()
    INTEGER = auto()
    FLOATING = auto()
    POINTER = auto()
    ARRAY = auto()
    STRING = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Type:
    """A resolved type, without aliases. A reference is described by what it refers to."""

    category: Category
    spelling: str = ""
    element: "Type | None" = None
    length: int | None = None
    reference: bool = False
    mutable_reference: bool = False

    def __hash__(self) -> int:
        return hash(self.spelling)

    @property
    def is_arithmetic(self) -> bool:
        return self.category in (Category.BOOL, Category.CHAR, Category.INTEGER, Category.FLOATING)

    @property
    def is_unsigned(self) -> bool:
        return self.spelling.startswith("unsigned")

    @property
    def is_c_string(self) -> bool:
        return self.element is not None and self.element.category is Category.CHAR

    @property
    def lengths(self) -> list[int | None]:
        """Of an array's dimensions, outermost first."""
        return (
            [self.length, *self.element.lengths] if self.category is Category.ARRAY and self.element else []
        )

    @property
    def innermost(self) -> "Type":
        return self.element.innermost if self.category is Category.ARRAY and self.element else self


UNKNOWN = Type(Category.UNKNOWN)
DEPENDENT = Type(Category.UNKNOWN, "<dependent type>")  # on a template's parameter, or on an error


class Role(IntEnum):
    VARIABLE = auto()
    PARAMETER = auto()
    FIELD = auto()
    FUNCTION = auto()
    METHOD = auto()
    ALIAS = auto()
    TYPE = auto()
    MACRO = auto()
    OTHER = auto()


class Origin(IntEnum):
    FILE = auto()
    PROJECT = auto()
    SYSTEM = auto()


@dataclass(eq=False, slots=True)
class Symbol:
    """One entity; every name that refers to it shares the object."""

    name: str
    role: Role
    origin: Origin
    type: Type = UNKNOWN  # of a function, what it returns
    parameters: tuple[Type, ...] = ()
    external_linkage: bool = False
    # Code that is not in the tree depends on it: a header's macro, or what it overrides or specializes.
    used_out_of_sight: bool = False
    in_std: bool = False


_WORD_BITS = 574  # at this size, no word that a rule looks for shares its bit with a common token


@lru_cache(maxsize=1 << 16)
def word_bit(text: str) -> int:
    return 1 << crc32(text.encode("utf-8", "surrogateescape")) % _WORD_BITS


_Fact = TypeVar("_Fact")
# Compiled code has no recursion limit, so a walk of a much deeper tree would overflow the stack.
MAX_HEIGHT: Final = 6_000


class Node(Parts["Node"]):
    """A token or a construct. Never changed once it is in a tree, so subtrees can be shared.

    `kinds` has a bit for each kind at or below it, and `words` is a Bloom filter of the tokens there. They
    let a search skip most of the tree.
    `size` counts the leaves below, and `height` the levels.
    `span` is where a token came from in the file as written; a rewrite's own tokens have none.
    """

    __slots__ = (
        "_facts",
        "height",
        "items",
        "kind",
        "kinds",
        "size",
        "span",
        "symbol",
        "text",
        "type",
        "words",
    )

    def __init__(
        self,
        kind: Kind,
        items: tuple["Node", ...] = (),
        type: Type = UNKNOWN,
        text: str = "",
        symbol: Symbol | None = None,
        span: tuple[int, int] | None = None,
    ) -> None:
        self.kind = kind
        self.items = items
        self.type = type
        self.text = text
        self.symbol = symbol
        self.span = span
        kinds = 1 << kind
        words = word_bit(text) if text else 0
        size = 0
        height = 0
        for item in items:
            kinds |= item.kinds
            words = words | item.words if words else item.words
            size += item.size
            height = max(height, item.height)
        if height >= MAX_HEIGHT:
            raise RecursionError(f"a tree would be more than {MAX_HEIGHT:,} levels deep")
        self.height: int = height + 1
        self.kinds: int = kinds
        self.words: int = words
        self.size: int = size or 1
        self._facts: dict[object, Any] | None = None

    def __repr__(self) -> str:
        return self.text or f"{self.kind.name}[{' '.join(map(repr, self.items))}]"

    def __reduce__(self) -> tuple[Any, ...]:
        """Sends a node to another process without what it remembers."""
        return Node, (self.kind, self.items, self.type, self.text, self.symbol, self.span)

    def item(self, index: int) -> "Node":
        return self.items[index]

    def all_items(self) -> tuple["Node", ...]:
        return self.items

    @property
    def language(self) -> Language:
        """Of a root."""
        return Language.of_standard(self.type.spelling)

    @property
    def otherwise(self) -> "Node | None":
        return self.items[-1] if self.has("else") else None

    @property
    def condition(self) -> "Node | None":
        """Of an `if` or `while`, when its parentheses hold one expression and nothing else."""
        head = self.child(Kind.HEAD)
        return head.items[1] if head and len(head.items) == 3 and head.items[1].is_expression else None

    @property
    def expression(self) -> "Node | None":
        """Of a statement that is one expression."""
        is_simple = len(self.items) == 2 and self.kind is Kind.STATEMENT
        return self.items[0] if is_simple and self.items[0].is_expression else None

    @property
    def is_empty(self) -> bool:
        return len(self.items) == 1 and self.kind is Kind.STATEMENT and self.items[0].text == ";"

    @property
    def operator(self) -> str:
        at = _OPERATOR_PLACES.get(self.kind)
        return "" if at is None else self.items[at].text

    def is_binary(self, *operators: str) -> bool:
        return self.kind is Kind.BINARY and self.items[1].text in operators

    def is_prefix(self, *operators: str) -> bool:
        return self.kind is Kind.PREFIX and self.items[0].text in operators

    @property
    def bare(self) -> "Node":
        """Without the parentheses around it."""
        return self.items[1].bare if self.kind is Kind.PAREN else self

    @property
    def literal_text(self) -> str:
        bare = self.bare
        return bare.items[0].text if bare.kind is Kind.LITERAL else ""

    @property
    def arguments(self) -> list["Node"]:
        """Of a call, or the elements in braces. Text that libclang could not read stays as single tokens."""
        return [item for item in self.items[1 + (self.kind is Kind.CALL) : -1] if item.text != ","]

    @property
    def initial_value(self) -> tuple["Node", ...]:
        """What follows the name and the array bounds of a declarator, without the `=`."""
        items = self.items
        at = self.name_place + 1
        while at < len(items) and items[at].text == "[":
            at = next((index for index in range(at, len(items)) if items[index].text == "]"), len(items)) + 1
        return items[at + 1 :] if at < len(items) and items[at].text == "=" else items[at:]

    @property
    def name_place(self) -> int:
        """Where the name stands among the items of a declarator."""
        return [item.kind for item in self.items].index(Kind.DECLARED)

    @property
    def name_token(self) -> "Node | None":
        """The token that a name, a member access or a declaration is about."""
        if self.kind in _DECLARING:
            return self.child(Kind.DECLARED)
        found = None
        depth = 0
        for item in self.items if self.kind in _REFERRING else ():
            depth += (item.text == "<") - (item.text == ">")
            if depth == 0 and item.kind is Kind.WORD:
                found = item
        return found

    @property
    def name(self) -> str:
        token = self.name_token
        return token.text if token else ""

    def fact(self, question: Callable[..., _Fact], *arguments: Hashable) -> _Fact:
        """`question(self, *arguments)`, worked out once for all the trees that share this subtree."""
        if self._facts is None:
            self._facts = {}
        facts = self._facts
        key = (question, arguments) if arguments else question
        answer = facts.get(key, facts)  # the table itself stands for no answer, since None may be one
        if answer is facts:
            answer = question(self, *arguments) if arguments else question(self)
            facts[key] = answer
        return answer  # type: ignore[no-any-return]

    def forget(self) -> None:
        self._facts = None

    def with_items(self, items: Iterable["Node"]) -> "Node":
        return Node(self.kind, tuple(items), self.type)

    @property
    def is_expression(self) -> bool:
        return self.kind >= Kind.NAME

    def has(self, *texts: str) -> bool:
        """Whether one of these tokens is a direct item."""
        return any(item.text in texts for item in self.items)

    def child(self, kind: Kind) -> "Node | None":
        for item in self.items:
            if item.kind is kind:
                return item
        return None

    def children(self, kind: Kind) -> list["Node"]:
        return [item for item in self.items if item.kind is kind]

    def tokens(self) -> list["Node"]:
        return [self] if self.text else _add_tokens(self.items, [])

    def find(self, *wanted: Kind | str) -> Iterator["Node"]:
        """The nodes of these kinds and the tokens of these texts, in source order."""
        return iter(_add_matches((self,), search_for(wanted), []))

    def contains(self, *wanted: Kind | str) -> bool:
        search = search_for(wanted)
        return search.may_find_in(self) and _has_match((self,), search)

    def source_span(self) -> tuple[int, int] | None:
        spans = [token.span for token in self.tokens() if token.span]
        return (min(start for start, _ in spans), max(end for _, end in spans)) if spans else None


def _add_tokens(nodes: tuple[Node, ...], found: list[Node]) -> list[Node]:
    for node in nodes:
        if node.text:
            found.append(node)
        else:
            _add_tokens(node.items, found)
    return found


class NodeSearch:
    """Looks for nodes of some kinds and tokens of some texts."""

    def __init__(self, wanted: Targets) -> None:
        self._texts = frozenset(target for target in wanted if isinstance(target, str))
        self._kinds = 0
        self._words = 0
        for target in wanted:
            if isinstance(target, str):
                self._words |= word_bit(target)
            else:
                self._kinds |= 1 << target
        self._constructs = tuple(target for target in wanted if not isinstance(target, str))

    def may_find_in(self, node: Node) -> bool:
        """False is sure, and true may be a slip of the Bloom filter."""
        if node.kinds & self._kinds:
            return True
        return self._words != 0 and node.words & self._words != 0

    def matches(self, node: Node) -> bool:
        if node.text:
            return node.kinds & self._kinds != 0 or (self._words != 0 and node.text in self._texts)
        return node.kinds & self._kinds != 0 and any(node.kind is kind for kind in self._constructs)


@lru_cache(maxsize=1 << 12)
def search_for(wanted: Targets) -> NodeSearch:
    return NodeSearch(wanted)


def _add_matches(nodes: tuple[Node, ...], search: NodeSearch, found: list[Node]) -> list[Node]:
    for node in nodes:
        if search.matches(node):
            found.append(node)
        if node.items and search.may_find_in(node):
            _add_matches(node.items, search, found)
    return found


def _has_match(nodes: tuple[Node, ...], search: NodeSearch) -> bool:
    for node in nodes:
        if search.matches(node):
            return True
        if node.items and search.may_find_in(node) and _has_match(node.items, search):
            return True
    return False
