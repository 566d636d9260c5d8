"""The techniques' names. They stand apart so that listing them loads none of the rules."""

from typing import Literal, TypeAlias, get_args

TechniqueName: TypeAlias = Literal[
    "simple boxes",
    "finished line",
    "punctuating",
    "glue",
    "simple spaces",
    "forcing",
    "joining",
    "splitting",
    "mercury",
    "every arrangement",
    "edge logic",
    "internal edge logic",
    "two-way logic",
    "smile logic",
    "summing",
    "lookahead",
]

TECHNIQUES: tuple[TechniqueName, ...] = get_args(TechniqueName)
"""These are the names that steps have, in the order in which they are taught."""
