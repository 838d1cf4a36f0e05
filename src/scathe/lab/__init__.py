"""Exact odds, duels and simulation.

Each name in `__init__.pyi` is imported on first use, so that only simulating waits for numba.
"""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
