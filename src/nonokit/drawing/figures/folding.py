"""Folds away the parts of a long line or clue that matter least, so that the rest can be large."""

from collections.abc import Iterable, Iterator

from nonokit.drawing.figures.figure import Figure, Kind, stretches_of

_SHORTEST_FOLD = 3


class Slots:
    """The line as it is shown. A slot holds one cell, or is a fold that hides several.

    Cells that the figure says nothing about are folded until `roomy` slots are left. To get down to
    `most`, it then folds the insides of long bars, then the other blocks, and last the insides of
    what the step decides. The key cells are never folded, and may still be too many.
    """

    def __init__(self, figure: Figure, roomy: int, most: int) -> None:
        size, key = len(figure.cells), key_cells(figure)
        spans = [*(bar.cells for bar in figure.bars), *_leaned_stretches(figure)]
        needed = key | figure.targets.keys()
        used = needed | {cell for span in spans for cell in span}
        squeezes = [(kept, most) for kept in (needed | _ends(spans), needed, key)]
        self.slots = _folded(size, [(used, roomy), *squeezes])
        self.of = [i for i, slot in enumerate(self.slots) for _ in slot]
        """This has each cell's slot."""
        self.shown = {slot.start for slot in self.slots if len(slot) == 1}
        """These cells are in no fold."""
        self.folds = [i for i, slot in enumerate(self.slots) if len(slot) > 1]

    def __len__(self) -> int:
        return len(self.slots)


def key_cells(figure: Figure) -> set[int]:
    """Returns the cells at which the things that a reason speaks of begin and end."""
    spans = [bar.cells for bar in figure.bars if bar.kind is not Kind.OTHER]
    for track in figure.tracks:
        spans += stretches_of(track.faults)
    for options in set(figure.targets.values()):
        spans += stretches_of(cell for cell, left in figure.targets.items() if left == options)
    return _ends(spans)


def clue_slots(figure: Figure, most: int) -> list[range]:
    """Returns the blocks in each slot of the clue. The lit ones are the last to be folded."""
    lit = set(figure.lit)
    placed = {bar.block for bar in figure.bars if bar.block is not None}
    keeps = lit | placed, lit, _ends(stretches_of(lit))
    return _folded(len(figure.clue), [(kept, most) for kept in keeps])


def _leaned_stretches(figure: Figure) -> Iterator[range]:
    leaned = [cell for cell in figure.leaned_on if 0 <= cell < len(figure.cells)]
    for options in {figure.cells[cell] for cell in leaned}:
        yield from stretches_of(cell for cell in leaned if figure.cells[cell] == options)


def _ends(spans: Iterable[range]) -> set[int]:
    return {cell for span in spans for cell in (span[0], span[-1])}


def _folded(size: int, passes: Iterable[tuple[set[int], int]]) -> list[range]:
    """Each pass folds the longest stretches outside its set, until the slots fit its room."""
    slots = [range(i, i + 1) for i in range(size)]
    for kept, room in passes:
        for stretch in sorted(stretches_of(set(range(size)) - kept), key=len, reverse=True):
            excess = len(slots) - room
            if excess <= 0 or len(stretch) < _SHORTEST_FOLD:
                break
            inside = [i for i, slot in enumerate(slots) if slot.start in stretch]
            # No more is hidden than has to be, and what is spared borders on the kept cells.
            spared = max(len(inside) - max(excess + 1, _SHORTEST_FOLD), 0)
            before = spared // 2
            if stretch.start == 0:
                before = 0
            elif stretch.stop == size:
                before = spared
            first, last = inside[before], inside[before - spared - 1]
            slots[first : last + 1] = [range(slots[first].start, slots[last].stop)]
    return slots
