"""The items of a node, or of a site, by name."""

from typing import Generic, TypeVar

_Part = TypeVar("_Part")


class Parts(Generic[_Part]):
    """The caller has checked the kind, since a part does not. `Kind` gives each layout."""

    __slots__ = ()

    def item(self, index: int) -> _Part:
        raise NotImplementedError

    def all_items(self) -> tuple[_Part, ...]:
        raise NotImplementedError

    @property
    def first(self) -> _Part:
        return self.item(0)

    @property
    def last(self) -> _Part:
        return self.item(-1)

    @property
    def specifiers(self) -> _Part:
        """Of DECLARATION, PARAMETER, and a FUNCTION that has any."""
        return self.item(0)

    @property
    def members(self) -> _Part:
        """Of NAMESPACE, RECORD."""
        return self.item(-1)

    @property
    def body(self) -> _Part:
        """Of FUNCTION, LABELLED, SWITCH and loops other than DO."""
        return self.item(-1)

    @property
    def head(self) -> _Part:
        """Of IF without `constexpr`, SWITCH and loops other than DO."""
        return self.item(1)

    @property
    def then(self) -> _Part:
        """Of IF without `constexpr` or a pragma."""
        return self.item(2)

    @property
    def start(self) -> _Part:
        """Of the HEAD of a FOR."""
        return self.item(1)

    @property
    def test(self) -> _Part:
        """Of the HEAD of a FOR."""
        return self.item(2)

    @property
    def step(self) -> tuple[_Part, ...]:
        """Of the HEAD of a FOR: nothing, an expression, or bare tokens."""
        return self.all_items()[3:-1]

    @property
    def statements(self) -> tuple[_Part, ...]:
        """Of BLOCK, MEMBERS."""
        return self.all_items()[1:-1]

    @property
    def declarators(self) -> tuple[_Part, ...]:
        """Of DECLARATION."""
        return self.all_items()[1::2]

    @property
    def value(self) -> _Part:
        """Of RETURN."""
        return self.item(1)

    @property
    def returned(self) -> tuple[_Part, ...]:
        """Of RETURN: nothing, an expression, or bare tokens."""
        return self.all_items()[1:-1]

    @property
    def left(self) -> _Part:
        """Of BINARY."""
        return self.item(0)

    @property
    def right(self) -> _Part:
        """Of BINARY."""
        return self.item(2)

    @property
    def operands(self) -> tuple[_Part, ...]:
        """Of BINARY, CONDITIONAL, INDEX."""
        return self.all_items()[::2]

    @property
    def inner(self) -> _Part:
        """Of PAREN, and a HEAD or BLOCK that holds one item."""
        return self.item(1)

    @property
    def operand(self) -> _Part:
        """Of PREFIX, CAST."""
        return self.item(-1)

    @property
    def cast_type(self) -> _Part:
        """Of CAST."""
        return self.item(1)

    @property
    def base(self) -> _Part:
        """Of INDEX, MEMBER, POSTFIX."""
        return self.item(0)

    @property
    def subscript(self) -> _Part:
        """Of INDEX."""
        return self.item(2)

    @property
    def callee(self) -> _Part:
        """Of CALL."""
        return self.item(0)
