"""Linear algebra for the matrices of a duel. Wounds only grow, so most of each matrix is zero, and that is skipped."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from scathe.lab.exact.enumeration import Budget

Matrix = NDArray[np.float64]

_BLOCK, _TALL_BLOCK = 64, 256
_ROUNDING = 1e-12
_PRODUCTS_PER_STEP = 100_000


def span_of(numbers: NDArray[Any]) -> slice:
    """The slice from the first nonzero entry to the last."""
    used = np.flatnonzero(numbers)
    return slice(used[0], used[-1] + 1) if len(used) else slice(0, 0)


def times(vector: Matrix, matrix: Matrix, is_triangular: bool = True) -> Matrix:
    """`vector @ matrix`. A matrix `is_triangular` if it leads from no state to an earlier one, as a Strike's does."""
    result, span = np.zeros(matrix.shape[1]), span_of(vector)
    for start in range(span.start, span.stop, _TALL_BLOCK):
        rows, first = slice(start, min(start + _TALL_BLOCK, span.stop)), start if is_triangular else 0
        result[first:] += vector[rows] @ matrix[rows, first:]
    return result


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
    """The expected visits to each state, and which states are trapped. `loop` holds the chances of each move.

    A trapped state has no way out, so only the first visit to one is counted. This function changes `loop`.
    """
    escapes = loop.sum(axis=1) < 1 - _ROUNDING
    while not escapes.all() and (more := escapes | (loop @ escapes > 0)).sum() > escapes.sum():
        escapes = more
    loop[~escapes] = 0
    return _visits(loop, entering, budget), ~escapes


def _visits(loop: Matrix, entering: Matrix, budget: Budget) -> Matrix:
    """Solve for the visits. If no later state leads back to an earlier one, the two halves are solved in turn."""
    size = len(loop)
    for split in (size // 2, size // 2 + 1) if size > _BLOCK else ():
        if not loop[split:, :split].any():
            earlier = _visits(loop[:split, :split], entering[..., :split], budget)
            later = _visits(loop[split:, split:], entering[..., split:] + earlier @ loop[:split, split:], budget)
            return np.concatenate([earlier, later], axis=-1)
    budget.spend(2 + size**3 / _PRODUCTS_PER_STEP)
    return np.asarray(np.linalg.solve(np.eye(size) - loop.T, entering.T).T, np.float64)
