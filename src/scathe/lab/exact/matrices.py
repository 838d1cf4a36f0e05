"""Linear algebra for the matrices of a duel. Wounds only grow, so most of each matrix is zero, and that is skipped."""

import numpy as np
from numpy.typing import NDArray

from scathe.lab.exact.enumeration import Budget

Matrix = NDArray[np.float64]

_BLOCK = 64
_ROUNDING = 1e-12
_PRODUCTS_PER_STEP = 100_000


def times(vector: Matrix, matrix: Matrix) -> Matrix:
    """`vector @ matrix`, skipping the zeros at each end of the vector."""
    used = np.flatnonzero(vector)
    span = slice(used[0], used[-1] + 1) if len(used) else slice(0)
    return vector[span] @ matrix[span]


def product(left: Matrix, right: Matrix, budget: Budget) -> Matrix:
    """`left @ right`, skipping the columns that are zero in each block of rows."""
    blocks = []
    for start in range(0, len(left), _BLOCK):
        block = left[start : start + _BLOCK]
        used = np.flatnonzero(block.any(axis=0))
        budget.spend(len(block) * len(used) * right.shape[1] / _PRODUCTS_PER_STEP)
        blocks.append(block[:, used] @ right[used])
    return np.concatenate(blocks)


def visits_before_leaving(loop: Matrix, entering: Matrix, budget: Budget) -> tuple[Matrix, NDArray[np.bool_]]:
    """The expected visits to each state, if `loop` holds the chances of going on to each. Also the trapped states.

    There is no way out from a trapped state, so only the first visit to one is counted. `loop` is changed.
    """
    escapes = loop.sum(axis=1) < 1 - _ROUNDING
    while not escapes.all() and (more := escapes | (loop @ escapes > 0)).sum() > escapes.sum():
        escapes = more
    loop[~escapes] = 0
    return _visits(loop, entering, budget), ~escapes


def _visits(loop: Matrix, entering: Matrix, budget: Budget) -> Matrix:
    """Where nothing leads back from the later states to the earlier, the two are solved one after the other."""
    size = len(loop)
    for split in (size // 2, size // 2 + 1) if size > _BLOCK else ():
        if not loop[split:, :split].any():
            earlier = _visits(loop[:split, :split], entering[..., :split], budget)
            later = _visits(loop[split:, split:], entering[..., split:] + earlier @ loop[:split, split:], budget)
            return np.concatenate([earlier, later], axis=-1)
    budget.spend(2 + size**3 / _PRODUCTS_PER_STEP)
    return np.asarray(np.linalg.solve(np.eye(size) - loop.T, entering.T).T, np.float64)
