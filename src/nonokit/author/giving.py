"""Making a picture fair without changing it, by showing the player some of its cells."""

from random import Random

from nonokit.author.draft import Draft
from nonokit.bitsets import members

_WORK = 1_500_000
# So many open cells are tried before each one is chosen.
_TRIED = 40


def cells_to_give(draft: Draft, level: int) -> list[int]:
    """Few cells that let `level` finish the picture. Under a time limit they may be more."""
    random, given = Random(0), list[int]()
    start, seconds = draft.work, draft.limits.seconds_left

    def is_before(share: float) -> bool:
        in_time = draft.limits.seconds_left >= seconds * (1 - share / 2)
        return in_time and draft.work - start < _WORK * share

    def worth(cell: int) -> tuple[int, bool]:
        # A player would rather be given paint than a cross.
        return -draft.stuck_given([*given, cell], level).bit_count(), bool(draft.cells[cell])

    while stuck := list(members(draft.stuck_given(given, level))):
        random.shuffle(stuck)
        stuck.sort(key=lambda cell: not draft.cells[cell])  # Paint mostly tells more.
        if is_before(0.7):
            given.append(max(stuck[:_TRIED] + stuck[-_TRIED // 4 :], key=worth))
        else:
            given += stuck[: 1 + len(stuck) // 300]
    for cell in list(given):
        others = [other for other in given if other != cell]
        if is_before(1) and not draft.stuck_given(others, level):
            given = others
    return sorted(given)
