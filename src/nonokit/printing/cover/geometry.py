"""Where the parts of a cover lie, by KDP's rules.

Distances are in points, rightwards and downwards from the top left corner of the bleed.
"""

from typing import NamedTuple, Self

from nonokit.printing import kdp
from nonokit.printing.papers import Paper

_MARGIN_SHARE = 0.075  # Text keeps this share of the cover's shorter side from its edges.


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> Self:
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, margin: float) -> "Area":
        return Area.around(*self.middle, self.width - 2 * margin, self.height - 2 * margin)

    def between(self, top: float, bottom: float) -> "Area":
        return self._replace(y=top, height=bottom - top)

    def fitted(self, width: float, height: float) -> "Area":
        """Returns the largest area of these proportions that fits in the middle of this one."""
        scale = min(self.width / width, self.height / height)
        return Area.around(*self.middle, width * scale, height * scale)


class Wrap(NamedTuple):
    """The sheet that wraps a book. Its back, spine and front are as they are after trimming."""

    sheet: Area
    back: Area
    spine: Area
    front: Area
    pages: int

    @classmethod
    def of(cls, paper: Paper, pages: int) -> Self:
        back = Area(kdp.BLEED, kdp.BLEED, paper.width, paper.height)
        spine = back._replace(x=back.right, width=pages * paper.stock.page_thickness)
        front = back._replace(x=spine.right)
        sheet = Area(0, 0, front.right + kdp.BLEED, front.bottom + kdp.BLEED)
        return cls(sheet, back, spine, front, pages)

    @property
    def unit(self) -> float:
        """Sizes are given in this unit, a hundredth of the width of an upright cover."""
        return min(self.front.width, 0.72 * self.front.height) / 100

    @property
    def margin(self) -> float:
        return max(kdp.COVER_MARGIN, _MARGIN_SHARE * min(self.front.width, self.front.height))

    @property
    def barcode(self) -> Area:
        """KDP prints its barcode here, in the back's lower corner beside the spine."""
        width, height = kdp.BARCODE_SIZE
        corner = self.back.inset(kdp.COVER_MARGIN)
        return Area(corner.right - width, corner.bottom - height, width, height)
