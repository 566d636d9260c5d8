"""The scenes that lead up to a hint's step, such as those that only rule colours out."""

from collections import defaultdict
from collections.abc import Sequence

from nonokit.bitsets import positions
from nonokit.clues import Axis, Line
from nonokit.logic.hinting.hint_steps import Reason
from nonokit.logic.scenes import Scene, scenes_of
from nonokit.logic.wording import listed, numbered, sentence


def scenes_of_reasons(reasons: Sequence[Reason], names: Sequence[str]) -> list[Scene]:
    """Returns the scenes that lead up to a hint's step.

    Lines that merely have none of some colours to place come first, as they lean on nothing.
    """
    spent = [reason for reason in reasons if reason.spent]
    told = [_joined(scenes_of(reason.step)) for reason in spent]
    scenes = [_joined(told)._replace(text=_none_to_place(spent, names))] if spent else []
    for step in (reason.step for reason in reasons if not reason.spent):
        scenes += scenes_of(step) if step.argument else [_joined(scenes_of(step))]
    return scenes


def _none_to_place(reasons: list[Reason], names: Sequence[str]) -> str:
    colors, alike = defaultdict[Line, int](int), defaultdict[tuple[Axis, int], int](int)
    for step, spent in reasons:
        colors[Line(step.axis, step.line)] |= spent
    for (axis, number), spent in colors.items():
        alike[axis, spent] |= 1 << number
    sentences = []
    for (axis, spent), numbers in alike.items():
        lack = listed((names[color] for color in positions(spent)), "or")
        has = "have" if numbers.bit_count() > 1 else "has"
        noun = " cells" if len(names) == 2 else ""
        sentences.append(sentence(f"{numbered(axis, numbers)} {has} no {lack}{noun} to place"))
    return " ".join(sentences)


def _joined(scenes: Sequence[Scene]) -> Scene:
    return Scene(
        " ".join(scene.text for scene in scenes),
        tuple(dict.fromkeys(line for scene in scenes for line in scene.lines)),
        cells=tuple(mark for scene in scenes for mark in scene.cells),
    )
