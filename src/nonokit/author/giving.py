"""Making a picture fair without changing it, by showing the player some of its cells."""

from random import Random

from nonokit.author.draft import OPEN, Draft

_WORK = 1_500_000
_TRIED = 40  # open cells, before each is chosen


def cells_to_give(draft: Draft, level: int) -> list[int]:
    """Few cells that let `level` finish the picture. Under a time limit they may be more."""
    random, given = Random(0), list[int]()
    start, seconds = draft.work, draft.limits.seconds_left

    def is_before(share: float) -> bool:
        in_time = draft.limits.seconds_left >= seconds * (1 - share / 2)
        return in_time and draft.work - start < _WORK * share

    def worth(cell: int) -> tuple[int, bool]:
        # A player would rather be given paint than a cross.
        return -draft.known_given([*given, cell], level).count(OPEN), bool(draft.cells[cell])

    while OPEN in (known := draft.known_given(given, level)):
        stuck = [cell for cell, color in enumerate(known) if color == OPEN]
        random.shuffle(stuck)
        stuck.sort(key=lambda cell: not draft.cells[cell])  # as paint mostly tells more
        if is_before(0.7):
            given.append(max(stuck[:_TRIED] + stuck[-_TRIED // 4 :], key=worth))
        else:
            given += stuck[: 1 + len(stuck) // 300]
    for cell in list(given):
        others = [other for other in given if other != cell]
        if is_before(1) and OPEN not in draft.known_given(others, level):
            given = others
    return sorted(given)
