"""Dividing a whole number among claimants, none of whom can take more than it holds."""

from collections.abc import Sequence


def equal_shares(sizes: Sequence[int], total: int) -> list[int]:
    """As even as can be: a claimant too small for its share passes the surplus on."""
    shares = [0] * len(sizes)
    smallest_first = sorted(range(len(sizes)), key=lambda index: sizes[index])
    for served, index in enumerate(smallest_first):
        shares[index] = min(sizes[index], total // (len(sizes) - served))
        total -= shares[index]
    return shares


def proportional_shares(sizes: Sequence[int], total: int) -> list[int]:
    """In proportion to size; what rounding leaves goes to the largest remainders."""
    whole = sum(sizes)
    if total >= whole:
        return list(sizes)
    shares = [size * total // whole for size in sizes]
    by_remainder = sorted(range(len(sizes)), key=lambda index: -(sizes[index] * total % whole))
    for index in by_remainder[: total - sum(shares)]:
        shares[index] += 1
    return shares
