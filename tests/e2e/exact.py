"""The program's statistics, worked out another way: in whole numbers, or by bisection."""

from fractions import Fraction
from math import comb
from statistics import NormalDist


def mcnemar(one_way, other_way):
    moved = one_way + other_way
    ways = [comb(moved, k) for k in range(moved + 1)]
    return float(Fraction(sum(w for w in ways if w <= ways[one_way]), 2**moved))


def fisher(count_a, of_a, count_b, of_b):
    total = count_a + count_b
    ways = [comb(of_a, k) * comb(of_b, total - k) for k in range(total + 1)]
    return float(Fraction(sum(w for w in ways if w <= ways[count_a]), sum(ways)))


def wilson(count, of):
    """The shares that the score test does not reject."""
    z, share = NormalDist().inv_cdf(0.975), count / of

    def edge(outside):
        inside = share
        for _ in range(60):
            middle = (inside + outside) / 2
            if of * (share - middle) ** 2 <= z * z * middle * (1 - middle):
                inside = middle
            else:
                outside = middle
        return inside

    return edge(0), edge(1)
