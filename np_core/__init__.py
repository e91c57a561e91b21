"""Authorship attribution for C++ by normalize-and-predict. The names in `__init__.pyi` are the public API."""

import lazy_loader

# Each is imported at its first use, so that a command pays only for what it does.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
