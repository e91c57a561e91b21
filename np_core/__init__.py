"""Authorship attribution for C and C++ by normalize-and-predict. `__init__.pyi` lists the public API."""

import lazy_loader

# Each is imported at its first use, so that a command pays only for what it does.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
