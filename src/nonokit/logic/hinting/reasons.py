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
from nonokit.logic.wording import cells, has_palette, listed, numbered_lines, sentence, spoken_line
from nonokit.puzzle import geometry_of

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
    return union(1 << c for c in colors if state.has_all(c))


def colors_in(lost: CellsByColor) -> int:
    return union(1 << color for color, gone in enumerate(lost) if gone)


def is_spent(state: LineState, lost: CellsByColor) -> bool:
    """Tells whether a line loses only colours of which it has no more to place."""
    return not colors_in(lost) & ~spent_colors(state)


def scenes_of_reasons(reasons: Sequence[Reason], names: Sequence[str]) -> list[Scene]:
    """Returns the scenes that lead up to a hint's step."""
    scenes, told = [], set[_Kind]()
    for likeness, steps in _gathered([step for step, implied in reasons if not implied]):
        # Without colours a hint has few reasons, so one that stands alone can be told in full.
        if likeness and (len(steps) > 1 or len(names) > 2):
            words = _words(likeness, steps, names, again=likeness.kind in told)
            scenes.append(_scene(sentence(words), steps))
            told.add(likeness.kind)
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
    line, marked = _line_of(step), union(lost)
    where, colour = cells(marked, line), "colour" if has_palette(names) else "shape"
    kept = colors_in(tuple([own & marked for own in state.without(lost).possible]))
    left = f"no {colour}" if kept == 1 else f"only {_named(kept, names, 'or')}"
    needed = (1 << len(names)) - 2 & ~spent_colors(state)
    if needed and is_spent(state, lost):
        to_place = "left to place" if _has_any(state, ~needed) else "to place"
        has = f"{line} has only {_named(needed, names, 'and')} {to_place}"
        noun = "cell" if marked.bit_count() == 1 else "cells"
        return sentence(f"{has}, so {left} fits its {noun} in {where}")
    if implied and kept == 1:
        return f"{step.reason} {sentence(f'{line} has no other {colour} to put in {where}')}"
    if implied:
        return f"{step.reason} Of the {colour}s that {line} needs, that leaves {left} for {where}."
    return f"{step.reason} That leaves {left} for {where}."


def _change(step: Step) -> LineChange:
    assert step.change, "the step is on one line"
    return step.change


def _line_of(step: Step) -> Line:
    return spoken_line(_change(step).puzzle, Line(step.axis, step.line))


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
    if facts.rule in _LENGTH_RULES and state.is_plain:
        return _Likeness(_Kind.TOO_LONG, step.axis, union(lost))
    if facts.rule in _REACH_RULES:
        kind = _Kind.HELD if facts.covers_filled or facts.runs else _Kind.NO_ROOM
        return _Likeness(kind, step.axis, union(lost))
    return None


_Group = tuple[_Likeness | None, list[Step]]


def _gathered(steps: Iterable[Step]) -> list[_Group]:
    """Moves each step up to those like it, but never past one on which it may lean.

    Lines that have no more of a colour to place come first, as they lean on no other reason.
    """
    spent = defaultdict[_Likeness, list[Step]](list)
    groups: list[_Group] = []
    for step in steps:
        likeness = _likeness(step)
        if likeness and likeness.kind is _Kind.SPENT:
            spent[likeness].append(step)
        elif likeness and (alike := dict(_passed(groups, step)).get(likeness)):
            alike.append(step)
        else:
            groups.append((likeness, [step]))
    return [*spent.items(), *groups]


def _passed(groups: Sequence[_Group], step: Step) -> Iterator[_Group]:
    """Yields the latest groups, back to the first that changes a cell of the step's line."""
    geometry = geometry_of(_change(step).puzzle)
    own = geometry.number(_line_of(step))
    for group in reversed(groups):
        yield group
        marks = (mark for each in group[1] for mark in each.cells)
        if any(line == own for mark in marks for line, _ in geometry.places(*mark[:2])):
            return


def _words(likeness: _Likeness, steps: Sequence[Step], names: Sequence[str], again: bool) -> str:
    """Words some reasons that are alike. `again` is true if their kind has been told before."""
    kind, axis, which = likeness
    if kind is _Kind.SPENT:
        return _lacks(steps, names)
    where = cells(which, _line_of(steps[0]))
    if kind is _Kind.NONE_TO_SPARE:
        lines = union(1 << step.line for step in steps)
        needs = "need" if lines.bit_count() > 1 else "needs"
        every = f"{numbered_lines(axis, lines)} {needs} every cell that is not crossed"
        return f"{every}, so {where} cannot be blank there"
    losers = [
        (_blocks(colors, names, kind), numbered_lines(axis, lines))
        for colors, lines in _lines_by_colors(steps)
    ]
    (blocks, within), others = losers[0], [f"{who} in {lines}" for who, lines in losers[1:]]
    if kind is _Kind.TOO_LONG:
        words = f"in {within}, {blocks} would be too long if it covered {where}"
        return f"{words}; so would {listed(others)}" if others else words
    words = f"in {within}, {blocks} cannot reach {where}"
    if kind is _Kind.HELD:
        words += " while the filled cells stay covered"
    elif not again:
        words += " however the blocks slide"
    return f"{words}; nor can {listed(others, 'or')}" if others else words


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


def _lacks(steps: Sequence[Step], names: Sequence[str]) -> str:
    """Returns words such as "rows 2 and 5 have no red to place, and row 3 no blue"."""
    axis, ((colors, lines), *others) = steps[0].axis, _lines_by_colors(steps)
    has = "have" if lines.bit_count() > 1 else "has"
    lack = _named(colors, names, "or") if len(names) > 2 else "cells"
    left = any(_has_any(state, colors_in(lost)) for _, state, lost in map(_change, steps))
    clauses = [f"{numbered_lines(axis, lines)} {has} no {lack} {'left ' if left else ''}to place"]
    for colors, lines in others:
        clauses.append(f"{numbered_lines(axis, lines)} no {_named(colors, names, 'or')}")
    if others:
        clauses[-1] = f"and {clauses[-1]}"
    return ", ".join(clauses)


def _has_any(state: LineState, colors: int) -> bool:
    """Tells whether a line's clue has any of some colours."""
    return any(
        colors >> color & 1 and state.total(color) for color in range(1, len(state.possible))
    )


def _named(colors: int, names: Sequence[str], word: str) -> str:
    return listed([names[color] for color in positions(colors)], word)


def _blocks(colors: int, names: Sequence[str], kind: _Kind) -> str:
    """Names the blocks of some colours, as the subject of a sentence of some kind."""
    if len(names) == 2:
        return "a block"
    if kind is _Kind.TOO_LONG:
        return f"any {_named(colors, names, 'or')} block"
    return _named(colors, names, "and")


def _scene(text: str, steps: Sequence[Step]) -> Scene:
    """Shows each cell as the last step leaves it."""
    marks = {mark[:2]: mark for step in steps for mark in step.cells}
    lines = dict.fromkeys(Line(step.axis, step.line) for step in steps)
    # A reason that stands alone is drawn too, unless a look at its clue is all that it takes.
    _, state, lost = _change(steps[0])
    drawn = steps[0] if len(steps) == 1 and not is_spent(state, lost) else None
    return Scene(text, tuple(lines), cells=tuple(marks.values()), drawn=drawn)
