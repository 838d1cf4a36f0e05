"""Tabletop combat without hit points.

Each name in `__init__.pyi` is imported on first use, so that a program pays only for the parts that it calls.
"""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
