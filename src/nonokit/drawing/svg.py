"""Writes a drawing as SVG. It has no styles, ids or scripts, so any number can share a page."""

from html import escape
from itertools import groupby

from nonokit.drawing.plain import printable
from nonokit.drawing.scheme import Role
from nonokit.drawing.shapes import Box, Drawing, Shape, Stroke, Text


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
        elements = [_elements(look, list(alike)) for look, alike in groupby(shapes, _look)]
    else:
        elements = [_elements(_look(shape), [shape]) for shape in shapes]
    return "\n".join([head, *elements, "</svg>\n"])


def _look(shape: Shape) -> str:
    """Returns the attributes that a shape may share with its neighbours."""
    role = ""
    if isinstance(shape.color, Role):
        role = f' class="as-{shape.color.name.lower().replace("_", "-")}"'
    if isinstance(shape, Box):
        return f'fill="{shape.color}"{role}'
    if isinstance(shape, Stroke):
        return f'stroke="{shape.color}" stroke-width="{_short(shape.weight)}"{role}'
    size = _short(shape.size)
    return f'font-size="{size}" fill="{shape.color}" text-anchor="{shape.anchor}"{role}'


def _elements(look: str, shapes: list[Shape]) -> str:
    """Writes shapes that look alike, and says only once how they look."""
    if strokes := [shape for shape in shapes if isinstance(shape, Stroke)]:
        path = "".join(
            f"M{_short(x)} {_short(y)}L{_short(to_x)} {_short(to_y)}"
            for x, y, to_x, to_y, _, _ in strokes
        )
        return f'<path d="{path}" {look}/>'
    others = [shape for shape in shapes if not isinstance(shape, Stroke)]
    if len(others) == 1:
        return _element(others[0], f" {look}")
    return f"<g {look}>{''.join(_element(shape, '') for shape in others)}</g>"


def _element(shape: Box | Text, look: str) -> str:
    place = f'x="{_short(shape.x)}" y="{_short(shape.y)}"'
    if isinstance(shape, Box):
        size = f'width="{_short(shape.width)}" height="{_short(shape.height)}"'
        return f"<rect {place} {size}{look}/>"
    return f"<text {place}{look}>{escape(shape.words)}</text>"


def _short(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")
