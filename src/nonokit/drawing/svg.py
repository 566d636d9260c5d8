"""Writes a drawing as SVG. It has no styles, ids or scripts, so any number can share a page."""

from html import escape
from itertools import groupby

from nonokit.drawing.plain import printable
from nonokit.drawing.scheme import Role
from nonokit.drawing.shapes import Box, Drawing, Polygon, Shape, Stroke, Text

# The site's style sheet gives every role a fill, which only the opacity can then hide.
_UNFILLED = ' fill="none" fill-opacity="0" stroke-linejoin="round"'


def to_svg(drawing: Drawing, label: str) -> str:
    """`label` is what a screen reader says."""
    width, height = _short(drawing.width), _short(drawing.height)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img" aria-label="{escape(printable(label))}"'
        ' font-family="Helvetica, Arial, sans-serif" stroke-linecap="square">'
    )
    shapes = [Box(0, 0, drawing.width, drawing.height, drawing.background), *drawing.shapes]
    # A page may hold hundreds of reasons, so their shapes share attributes. A sheet keeps each
    # shape apart, for whoever edits it.
    if isinstance(drawing.background, Role):
        elements = [_together(look, list(alike)) for look, alike in groupby(shapes, _look)]
    else:
        elements = [_element(shape, _look(shape)) for shape in shapes]
    return "\n".join([head, *elements, "</svg>\n"])


def _look(shape: Shape) -> str:
    """Returns the attributes that a shape may share with its neighbours."""
    role = ""
    if isinstance(shape.color, Role):
        role = f' class="as-{shape.color.name.lower().replace("_", "-")}"'
    if isinstance(shape, Text):
        size = _short(shape.size)
        return f' font-size="{size}" fill="{shape.color}" text-anchor="{shape.anchor}"{role}'
    if isinstance(shape, Box) or (isinstance(shape, Polygon) and not shape.weight):
        return f' fill="{shape.color}"{role}'
    unfilled = _UNFILLED if isinstance(shape, Polygon) else ""
    return f' stroke="{shape.color}" stroke-width="{_short(shape.weight)}"{unfilled}{role}'


def _element(shape: Shape, look: str) -> str:
    if isinstance(shape, Polygon):
        return f'<path d="{_outline(shape)}"{look}/>'
    x, y = _short(shape.x), _short(shape.y)
    if isinstance(shape, Box):
        size = f'width="{_short(shape.width)}" height="{_short(shape.height)}"'
        return f'<rect x="{x}" y="{y}" {size}{look}/>'
    if isinstance(shape, Stroke):
        return f'<path d="M{x} {y}L{_short(shape.to_x)} {_short(shape.to_y)}"{look}/>'
    return f'<text x="{x}" y="{y}"{look}>{escape(shape.words)}</text>'


def _together(look: str, shapes: list[Shape]) -> str:
    """Writes shapes that look alike, and says only once how they look."""
    if outlines := [_outline(shape) for shape in shapes if not isinstance(shape, Text)]:
        return f'<path d="{"".join(outlines)}"{look}/>'
    if len(shapes) == 1:
        return _element(shapes[0], look)
    return f"<g{look}>{''.join(_element(shape, '') for shape in shapes)}</g>"


def _outline(shape: Box | Polygon | Stroke) -> str:
    """Returns a shape as part of a path."""
    if isinstance(shape, Polygon):
        return "M" + " ".join(f"{_short(x)} {_short(y)}" for x, y in shape.corners) + "z"
    start = f"M{_short(shape.x)} {_short(shape.y)}"
    if isinstance(shape, Box):
        width = _short(shape.width)
        return f"{start}h{width}v{_short(shape.height)}h-{width}z"
    across, down = _short(shape.to_x - shape.x), _short(shape.to_y - shape.y)
    if down == "0":
        return f"{start}h{across}"
    return f"{start}v{down}" if across == "0" else f"{start}l{across} {down}"


def _short(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")
