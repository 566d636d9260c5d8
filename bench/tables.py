"""Figures as Markdown."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence


def figure(value: float) -> str:
    """Writes a number with at least three significant digits, and never with an exponent."""
    places = max(0, 2 - math.floor(math.log10(value))) if value > 0 else 0
    return f"{value:,.{places}f}"


def ratio(value: float, base: float) -> str:
    return f"{figure(value / base)}×" if base else "-"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], labels: int = 1) -> str:
    """The first `labels` columns are text, and the others numbers, set to the right."""
    rule = ["---"] * labels + ["--:"] * (len(headings) - labels)
    return "".join(f"| {' | '.join(row)} |\n" for row in (headings, rule, *rows))


def shares(kind: str, unit: str, counts: Counter[str]) -> str:
    """Makes a table of how often each kind occurs, with the commonest first."""
    rows = ([name, f"{n:,}", f"{n / counts.total():.2%}"] for name, n in counts.most_common())
    return table([kind, unit, "Share"], rows)
