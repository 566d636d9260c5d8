"""The spine: the title and the author, read from the top down, if the book is thick enough."""

from nonokit.drawing.shapes import WHITE
from nonokit.printing import kdp
from nonokit.printing.cover.design import Design
from nonokit.printing.cover.painting import baseline_for
from nonokit.printing.cover.typesetting import Block, ink_extent
from nonokit.printing.items import Warn

_AUTHOR_SHARE = 0.75  # This is the size of the author's name, as a share of the title's.
_GAP = 2  # At least this many times the font size lies between the two.


def paint_spine(design: Design, warn: Warn) -> None:
    """Leaves out the author, and then the title too, rather than set either under 7 pt.

    A spine's margins leave room for 7 pt only from about 90 pages.
    """
    title, author = design.book.title_and_subtitle[0], design.book.author.strip()
    if design.wrap.pages < kdp.LEAST_PAGES_FOR_SPINE_TEXT or not title.strip():
        return
    if _size_across(design, [title]) < kdp.LEAST_FONT_SIZE:
        return
    if not (author and _painted(design, [title, author])) and not _painted(design, [title]):
        warn("The title is too long for the spine, which is blank. Put a colon before a subtitle.")


def _size_across(design: Design, texts: list[str]) -> float:
    """Returns the font size at which the texts' ink just fills the room between the folds."""
    room = design.wrap.spine.width - 2 * kdp.SPINE_MARGIN
    return room / max(sum(ink_extent(text, design.fonts.bold())) for text in texts)


def _painted(design: Design, texts: list[str]) -> bool:
    """Paints the first text at the top and any second at the foot, and says whether they fit."""
    wrap, bold = design.wrap, design.fonts.bold()
    top, bottom = wrap.spine.y + wrap.margin, design.above_band - wrap.unit
    length = sum(Block([text], 1, 1, bold).width + _GAP for text in texts) - _GAP
    size = min(_size_across(design, texts), (bottom - top) / length)
    if size < kdp.LEAST_FONT_SIZE:
        return False
    # Text that fills its room would look cramped, so it leaves some wherever it can afford to.
    size = min(size, max(kdp.LEAST_FONT_SIZE, 0.45 * wrap.spine.width), 7 * wrap.unit)
    sizes = size, max(kdp.LEAST_FONT_SIZE, _AUTHOR_SHARE * size)
    with design.painter.turned(wrap.spine.middle[0], 0, 90):
        for number, text in enumerate(texts):
            above, below = ink_extent(text, bold)
            block = Block([text], sizes[number], 0, bold)
            start = bottom - block.width if number else top
            # This centres the ink between the folds.
            y = (above - below) / 2 * block.size - baseline_for(0, block.size)
            design.painter.text(block, start, y, design.scheme.accent if number else WHITE, "start")
    return True
