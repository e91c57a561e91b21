"""How a rule or a move says that it must leave a site alone."""


class Refused(Exception):
    """A site shows the idiom, but a precondition fails. The argument names which."""
