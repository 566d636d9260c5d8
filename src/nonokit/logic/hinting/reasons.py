"""The scenes that lead up to a hint's step, such as those that only rule colours out.

Reasons that are alike are gathered into one sentence, whose scene shows all of their cells.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from nonokit.bitsets import positions, union
from nonokit.clues import Axis, Line
from nonokit.logic.line.line_facts import Rule
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.scenes import Scene, scenes_of
from nonokit.logic.steps import LineChange, Step
from nonokit.logic.wording import cells, listed, numbered, sentence

_REACH_RULES = Rule.COLOR_REACH, Rule.OUT_OF_REACH, Rule.LAST_BLOCK, Rule.PULL_AWAY
_BLANKING_RULES = Rule.ALL_FILLED, Rule.OUT_OF_REACH, Rule.LAST_BLOCK, Rule.PULL_AWAY
"""Unless they name some colours, these rule out all of them at once."""
_LENGTH_RULES = Rule.FULL_LENGTH, Rule.SPLIT, Rule.TOO_LONG


class Reason(NamedTuple):
    step: Step
    implied: bool = False
    """An implied reason has no scene, because the words of the hint's own step cover it."""


class _Kind(Enum):
    """This says why some lines cannot have a colour in some cells."""

    SPENT = auto()
    NO_ROOM = auto()
    HELD = auto()
    TOO_LONG = auto()
    NONE_TO_SPARE = auto()


class _Likeness(NamedTuple):
    """Reasons are alike if they rule colours out of parallel lines, at the same cells, alike."""

    kind: _Kind
    axis: Axis
    cells: int


def spent_colors(state: LineState) -> int:
    """Returns a bit for each colour of which a line has no more cells to place."""
    colors = range(1, len(state.possible))
    return union(1 << c for c in colors if state.known(c).bit_count() == state.total(c))


def colors_in(lost: CellsByColor) -> int:
    return union(1 << color for color, gone in enumerate(lost) if gone)


def is_spent(state: LineState, lost: CellsByColor) -> bool:
    """Tells whether a line loses only colours of which it has no more to place."""
    return not colors_in(lost) & ~spent_colors(state)


def scenes_of_reasons(reasons: Sequence[Reason], names: Sequence[str]) -> list[Scene]:
    """Returns the scenes that lead up to a hint's step."""
    scenes = []
    for likeness, steps in _gathered([step for step, implied in reasons if not implied]):
        # Without colours a hint has few reasons, so one that stands alone can be told in full.
        if likeness and (len(steps) > 1 or len(names) > 2):
            scenes.append(_scene(_words(likeness, steps, names), steps))
        elif steps[0].argument:
            scenes += scenes_of(steps[0])
        else:
            scenes.append(_scene(steps[0].text, steps))
    return scenes


def eliminates(step: Step) -> bool:
    """Tells whether a step in colour only rules some colours out, and so happens to mark cells."""
    lost = _change(step).lost
    if len(lost) == 2 or lost[0] or not step.facts:
        return False
    return bool(step.facts.colors) or step.facts.rule not in _BLANKING_RULES


def by_elimination(step: Step, implied: bool, names: Sequence[str]) -> str:
    """Returns the reason for a step that marks its cells by ruling out their last colours.

    `implied` is true if no scene rules out the colours of which the line has no more to place.
    """
    _, state, lost = _change(step)
    line, marked = Line(step.axis, step.line), union(lost)
    where = cells(marked, step.axis)
    left = "only one colour" if marked & state.filled else "no colour"
    needed = (1 << len(names)) - 2 & ~spent_colors(state)
    if needed and is_spent(state, lost):
        has = f"{line} has only {_named(needed, names, 'and')} {_to_place([state], ~needed)}"
        return sentence(f"{has}, so {left} is left for {where}")
    if implied:
        return f"{step.reason} So {left} that {line} needs is left for {where}."
    return f"{step.reason} That leaves {left} for {where}."


def _change(step: Step) -> LineChange:
    assert step.change, "the step is on one line"
    return step.change


def _likeness(step: Step) -> _Likeness | None:
    if not step.facts:
        return None
    facts, (_, state, lost) = step.facts, _change(step)
    if is_spent(state, lost):
        return _Likeness(_Kind.SPENT, step.axis, 0)
    if facts.rule is Rule.NO_CELL_TO_SPARE and not facts.colors:
        return _Likeness(_Kind.NONE_TO_SPARE, step.axis, lost[0])
    if lost[0] or len(set(lost) - {0}) > 1:
        return None
    if facts.rule in _LENGTH_RULES:
        return _Likeness(_Kind.TOO_LONG, step.axis, union(lost))
    if facts.rule in _REACH_RULES:
        kind = _Kind.HELD if facts.covers_filled or facts.runs else _Kind.NO_ROOM
        return _Likeness(kind, step.axis, union(lost))
    return None


_Group = tuple[_Likeness | None, list[Step]]


def _gathered(steps: Iterable[Step]) -> list[_Group]:
    """Moves each step up to those like it, but never past one on which it may lean."""
    groups: list[_Group] = []
    for step in steps:
        likeness = _likeness(step)
        if likeness and likeness.kind is _Kind.SPENT:
            # Having no more of a colour to place leans on nothing but the player's own marks.
            alike = [group for like, group in groups if like == likeness]
            if not alike:
                groups.insert(0, (likeness, [step]))
                continue
        else:
            alike = [group for like, group in _passed(groups, step) if like and like == likeness]
        if alike:
            alike[0].append(step)
        else:
            groups.append((likeness, [step]))
    return groups


def _passed(groups: Sequence[_Group], step: Step) -> Iterator[_Group]:
    """Yields the latest groups, back to the first that changes a cell of the step's line."""
    for group in reversed(groups):
        yield group
        if any(mark[step.axis == "column"] == step.line for s in group[1] for mark in s.cells):
            return


def _words(likeness: _Likeness, steps: Sequence[Step], names: Sequence[str]) -> str:
    kind, axis, which = likeness
    lines_by_colors = _lines_by_colors(steps)
    if kind is _Kind.SPENT:
        return sentence(
            "; ".join(_lack(lines, colors, steps, names) for colors, lines in lines_by_colors)
        )
    where = cells(which, axis)
    (colors, lines), *others = lines_by_colors
    if kind is _Kind.NONE_TO_SPARE:
        needs = "need" if lines.bit_count() > 1 else "needs"
        every = f"{numbered(axis, lines)} {needs} every cell that is not crossed"
        return sentence(f"{every}, so {where} cannot be blank there")
    if kind is _Kind.TOO_LONG:
        spoils = f"{where} would make a block too long"
        clauses = [
            f"in {numbered(axis, lines)}, {_filling(colors, names)} {spoils}"
            for colors, lines in lines_by_colors
        ]
        return sentence("; ".join(clauses))
    why = "however the blocks slide"
    if kind is _Kind.HELD:
        why = "while the filled cells stay covered"
    reach = f"in {numbered(axis, lines)}, {_blocks(colors, names)} cannot reach {where} {why}"
    if others:
        more = (f"{_blocks(colors, names)} in {numbered(axis, lines)}" for colors, lines in others)
        reach += f"; nor can {listed(more, 'or')}"
    return sentence(reach)


def _lines_by_colors(steps: Iterable[Step]) -> list[tuple[int, int]]:
    """Pairs sets of colours with the sets of lines that lose them, in as few pairs as it can."""
    colors_of, lines_of = defaultdict[int, int](int), defaultdict[int, int](int)
    for step in steps:
        colors = colors_in(_change(step).lost)
        colors_of[step.line] |= colors
        for color in positions(colors):
            lines_of[color] |= 1 << step.line
    by_line = list(_inverted(colors_of).items())
    by_color = [(colors, lines) for lines, colors in _inverted(lines_of).items()]
    return min(by_line, by_color, key=len)


def _inverted(sets: dict[int, int]) -> dict[int, int]:
    """Returns, for each different set, a bit for each of the keys that have it."""
    keys = defaultdict[int, int](int)
    for key, members in sets.items():
        keys[members] |= 1 << key
    return keys


def _lack(lines: int, colors: int, steps: Sequence[Step], names: Sequence[str]) -> str:
    """Returns a clause such as "rows 2 and 5 have no red left to place"."""
    states = [_change(step).before for step in steps if lines >> step.line & 1]
    has = "have" if lines.bit_count() > 1 else "has"
    lack = _named(colors, names, "or") if len(names) > 2 else "cells"
    return f"{numbered(steps[0].axis, lines)} {has} no {lack} {_to_place(states, colors)}"


def _to_place(states: Iterable[LineState], spent: int) -> str:
    """Says "left" if one of the lines has placed blocks of a spent colour."""
    placed = any(spent >> block.color & 1 for state in states for block in state.blocks)
    return "left to place" if placed else "to place"


def _named(colors: int, names: Sequence[str], word: str) -> str:
    return listed([names[color] for color in positions(colors)], word)


def _blocks(colors: int, names: Sequence[str]) -> str:
    return _named(colors, names, "and") if len(names) > 2 else "a block"


def _filling(colors: int, names: Sequence[str]) -> str:
    return f"{_named(colors, names, 'or')} in" if len(names) > 2 else "filling"


def _scene(text: str, steps: Sequence[Step]) -> Scene:
    """Shows each cell as the last step leaves it."""
    marks = {mark[:2]: mark for step in steps for mark in step.cells}
    lines = dict.fromkeys(Line(step.axis, step.line) for step in steps)
    # A reason that stands alone is drawn too, unless a look at its clue is all that it takes.
    _, state, lost = _change(steps[0])
    drawn = steps[0] if len(steps) == 1 and not is_spent(state, lost) else None
    return Scene(text, tuple(lines), cells=tuple(marks.values()), drawn=drawn)
