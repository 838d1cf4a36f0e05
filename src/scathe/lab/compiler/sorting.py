"""The compiled form of `sort_first`, since compiled lists have no `sort`."""

_FEW = 16


def sort_first(numbers: list[int], count: int) -> None:
    if count <= _FEW:
        _sort_few(numbers, count)
    else:
        _shell_sort(numbers, count)


def _sort_few(numbers: list[int], count: int) -> None:
    """Comparing every pair is quicker here than having the processor guess where each number belongs."""
    for end in range(1, count):
        number = numbers[end]
        for index in range(end):
            numbers[index], number = min(numbers[index], number), max(numbers[index], number)
        numbers[end] = number


def _shell_sort(numbers: list[int], count: int) -> None:
    gap = 1
    while gap * _FEW < count:
        gap = gap * 3 + 1
    while gap:
        for start in range(gap, count):
            number, index = numbers[start], start
            while index >= gap and numbers[index - gap] > number:
                numbers[index] = numbers[index - gap]
                index -= gap
            numbers[index] = number
        gap //= 3
