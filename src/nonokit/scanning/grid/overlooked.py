"""Finds the puzzles that no reading accounts for, so that none is left out in silence.

Answers, previews, keypads and calendars are grids too. A puzzle's grid differs from them in having
no numbers inside it and some beside it, or in being quite empty and alone on bare paper.
"""

from collections.abc import Iterator

import numpy as np

from nonokit.scanning.grid.blocks import blocks_in, is_blurred_grid, paper_of
from nonokit.scanning.grid.detection import Detections, detect
from nonokit.scanning.grid.lattices import Lattice, lattices_in
from nonokit.scanning.grid.meshes import Mesh
from nonokit.scanning.grid.proposals import numbers_on
from nonokit.scanning.grid.regions import USUAL_SIDES, Region, regions_in
from nonokit.scanning.networks import MOST_DETECTION_PIXELS, RunNetwork
from nonokit.scanning.ocr.digits import AXES
from nonokit.scanning.pixels import Flags, Floats, Points, Pyramid
from nonokit.scanning.unreadable import BLURRED, NO_CLUES, Box, Unread

FEWEST_GRID_CELLS = 20
"""A lattice with fewer cells may be there by chance."""
WIDEST_EXAMPLE = 5
"""The grids that illustrate a book's instructions have no more columns than this."""
_FEWEST_LINES, _FEWEST_CROSSES = 4, 4
_LONGEST_CAPTION = 11  # The finder takes up to this many of a caption's letters for numbers.
_EMPTY = 0.95  # A grid has no marks if more than this share of its cells seem blank.
_BLANK_IN_NOISE = 0.25  # The finder sees cells in mere noise too, but few of them are blank.
_MOST_LATTICES = 150
_LEGIBLE_PITCH = 10  # The finder misses the clues of cells that are fewer pixels wide than this.
_BLOCK_GAP = 10
# A block whose sides lie between these is enlarged, in case it is a tiny puzzle.
_SMALLEST_BLOCK, _LARGEST_BLOCK = 40, 200
_ENLARGED_SIDES = 280, 1500  # An enlargement has at least and at most this many pixels a side.
_MOST_ENLARGED = 24
_LIKE_PAPER = 30  # A blank cell is within this many levels of grey of the others.


async def overlooked_puzzles(
    run: RunNetwork,
    pyramid: Pyramid,
    detections: Detections,
    grids: list[Lattice],
    known: list[Box],
    may_instruct: bool,
) -> list[Unread]:
    """`known` has a box round each puzzle that is accounted for already.

    If the page `may_instruct`, a small grid with marks is taken for an illustration.
    """
    search = _Search(pyramid, detections, known, may_instruct)
    lattices = [one for one in grids[:_MOST_LATTICES] if len(one.cells) >= FEWEST_GRID_CELLS]
    for lattice in _finest(lattices):
        search.examine_lattice(lattice)
    for block in filter(search.is_new, blocks_in(pyramid.levels[0], _BLOCK_GAP)):
        search.examine_block(block)
    for box in filter(search.is_new, search.to_enlarge[:_MOST_ENLARGED]):
        if await _is_tiny_puzzle(run, pyramid, box):
            search.add(box, BLURRED)
    return search.found


class _Search:
    def __init__(
        self, pyramid: Pyramid, detections: Detections, known: list[Box], may_instruct: bool
    ) -> None:
        self._pyramid, self._taken, self._may_instruct = pyramid, list(known), may_instruct
        # A known puzzle's numbers are no clues of the wallpaper beside it.
        weights = detections.weights * self._are_free(detections.numbers)
        self._detections = detections._replace(weights=weights)
        self.found: list[Unread] = []
        self.to_enlarge: list[Box] = []

    def is_new(self, box: Box) -> bool:
        return not any(map(box.meets, self._taken))

    def add(self, box: Box, why: str) -> None:
        self.found.append(Unread(box, why))
        self._taken.append(box)

    def examine_lattice(self, lattice: Lattice) -> None:
        box, mesh = _box_of(lattice), lattice.mesh
        if _pitch_of(mesh) < _LEGIBLE_PITCH:
            self._enlarge(box.grown(max(box.size) / 3))
            return
        # Puzzles that are printed side by side may share one lattice.
        while (free := self._are_free(mesh.at(lattice.cells))).sum() >= FEWEST_GRID_CELLS:
            rest, is_alone = Lattice(mesh, lattice.cells[free]), bool(free.all())
            region = _clued_region(self._pyramid, rest, self._detections, is_alone)
            if not region and is_alone and self._is_bare_puzzle(lattice):
                region = _whole(lattice)
            if not (region and self.is_new(box := box_round(mesh, region))):
                return
            if self._is_example(mesh, region):
                return
            self.add(box, NO_CLUES)

    def examine_block(self, block: Box) -> None:
        shorter, longer = sorted(block.size)
        if is_blurred_grid(self._pyramid.levels[0][block.slices]):
            self.add(block, BLURRED)
        elif shorter >= max(_SMALLEST_BLOCK, longer / 2) and longer < _LARGEST_BLOCK:
            self._enlarge(block.grown(2))

    def _enlarge(self, box: Box) -> None:
        if self.is_new(box) and not any(map(box.meets, self.to_enlarge)):
            self.to_enlarge.append(box)

    def _are_free(self, points: Points) -> Flags:
        free = np.ones(len(points), bool)
        for box in self._taken:
            free &= ~box.holds(points)
        return free

    def _is_example(self, mesh: Mesh, region: Region) -> bool:
        cells = region.cells()
        is_small = min(cells.shape) <= WIDEST_EXAMPLE
        return self._may_instruct and is_small and _blank_share(self._pyramid, mesh, cells) < _EMPTY

    def _is_bare_puzzle(self, lattice: Lattice) -> bool:
        """An empty grid that is much smaller than every puzzle is the preview of one."""
        smallest = min((max(box.size) for box in self._taken), default=0)
        return max(_box_of(lattice).size) > smallest / 3 and _is_bare(self._pyramid, lattice)


def box_round(mesh: Mesh, region: Region) -> Box:
    return Box.around(mesh.at(region.cells())).grown(_pitch_of(mesh) / 2)


def _pitch_of(mesh: Mesh) -> float:
    return float(np.abs(mesh.steps(np.zeros(1, complex))).mean())


def _box_of(lattice: Lattice) -> Box:
    return Box.around(lattice.mesh.at(lattice.cells))


def _finest(lattices: list[Lattice]) -> Iterator[Lattice]:
    """Leaves out a lattice whose cells are groups of an earlier one's, as seen from afar."""
    earlier: list[tuple[Box, float]] = []
    for lattice in lattices:
        box, pitch = _box_of(lattice), _pitch_of(lattice.mesh)
        if not any(finer < pitch / 2.5 and box.meets(other) for other, finer in earlier):
            yield lattice
        earlier.append((box, pitch))


async def _is_tiny_puzzle(run: RunNetwork, pyramid: Pyramid, box: Box) -> bool:
    step = max(box.size) / np.clip(1.7 * max(box.size), *_ENLARGED_SIDES)
    downs = np.arange(box.top, box.bottom, step)[:, None]
    enlarged = Pyramid(pyramid.view(np.arange(box.left, box.right, step) + 1j * downs))
    detections = await detect(run, enlarged, MOST_DETECTION_PIXELS)
    return any(_clued_region(enlarged, one, detections) for one in lattices_in(detections)[:2])


def _clued_region(
    pyramid: Pyramid, lattice: Lattice, detections: Detections, is_alone: bool = True
) -> Region | None:
    """Returns a part of the lattice that has no numbers in it, and what seem to be clues.

    Where the lattice has another puzzle on it, one strip is too little: a spreadsheet has one too.
    """
    numbers, _, weights = numbers_on(lattice.mesh, detections)
    clear = numbers[weights > 0.5]
    # A player's cross may be mistaken for a digit.
    numbered = np.setdiff1d(np.round(clear), np.round(lattice.mesh.cells_at(detections.crosses)))
    for region in _regions_of(lattice, numbers, weights):
        cells = region.cells()
        if (
            min(cells.shape) < _FEWEST_LINES
            or cells.size < FEWEST_GRID_CELLS
            or np.isin(cells, lattice.cells).mean() < 0.7
            or np.isin(cells, numbered).mean() > 0.08
        ):
            continue
        (fewer, _), (more, lines) = sorted(_clued_shares(region, clear))
        blank = _blank_share(pyramid, lattice.mesh, cells)
        has_two_strips, has_strip = fewer >= 0.3 and fewer + more >= 1, is_alone and more >= 0.7
        if blank > _EMPTY:
            is_puzzle = has_two_strips or has_strip
        else:
            # An answer has a caption along one side, but a short one, and it has no crosses.
            is_no_answer = more * lines > _LONGEST_CAPTION or (
                cells.size >= len(lattice.cells)
                and _crosses_in(pyramid, lattice.mesh, region, detections) >= _FEWEST_CROSSES
            )
            is_puzzle = blank > _BLANK_IN_NOISE and (has_two_strips or (has_strip and is_no_answer))
        if is_puzzle:
            return region
    return None


def _crosses_in(pyramid: Pyramid, mesh: Mesh, region: Region, detections: Detections) -> int:
    """Counts only those with ink, as the finder takes a finished grid's blanks for crosses too."""
    cells = np.unique(np.round(mesh.cells_at(detections.crosses)))
    greys = _greys_in(pyramid, mesh, cells[region.holds(cells)])
    return int((np.ptp(greys, 1) > _LIKE_PAPER).sum())


def _regions_of(lattice: Lattice, numbers: Points, weights: Floats) -> Iterator[Region]:
    """Yields the whole lattice, and then its likeliest parts, since clues may have cells too."""
    yield _whole(lattice)
    yield from regions_in(lattice.cells, numbers, weights)[:3]


def _whole(lattice: Lattice) -> Region:
    columns, rows = (
        range(int(some.min()), int(some.max()) + 1)
        for some in (lattice.cells.real, lattice.cells.imag)
    )
    return Region(columns, rows, USUAL_SIDES, 0)


def _clued_shares(region: Region, numbers: Points) -> Iterator[tuple[float, int]]:
    """Yields the share of each axis's lines with a number at one end, and how many lines it has."""
    for axis in AXES:
        counts = []
        for side in region._replace(sides=USUAL_SIDES), region._replace(sides=-USUAL_SIDES):
            places = side.to_strips(axis, numbers[side.strips_hold(axis, numbers)])
            counts.append(len(np.unique(np.round(places.imag[places.real < 2]))))
        lines = len(region.lines(axis))
        yield max(counts) / lines, lines


def _is_bare(pyramid: Pyramid, lattice: Lattice) -> bool:
    """Says whether a lattice is a whole, empty grid, with only paper round it."""
    region, mesh = _whole(lattice), lattice.mesh
    cells = region.cells()
    wider = region._replace(
        columns=range(region.columns.start - 1, region.columns.stop + 1),
        rows=range(region.rows.start - 1, region.rows.stop + 1),
    ).cells()
    paper = paper_of(pyramid.levels[0]).mean()
    return bool(
        min(cells.shape) > _FEWEST_LINES
        and len(lattice.cells) > 0.95 * cells.size
        and pyramid.holds(mesh.at(wider)).all()
        and _blank_share(pyramid, mesh, wider, paper) > 0.97
    )


def _blank_share(pyramid: Pyramid, mesh: Mesh, cells: Points, paper: float | None = None) -> float:
    """Returns the share of the cells that have no ink, against the paper or else one another."""
    greys = _greys_in(pyramid, mesh, cells)
    ground = np.median(greys) if paper is None else paper
    return float((np.abs(greys - ground) < _LIKE_PAPER).all(1).mean())


def _greys_in(pyramid: Pyramid, mesh: Mesh, cells: Points) -> Floats:
    """Samples each cell at its middle, and at four spots round that."""
    spots = cells.reshape(-1, 1) + 0.2 * np.array([0, 1, -1, 1j, -1j])
    return np.asarray(pyramid.colors_at(mesh.at(spots)).mean(-1))
