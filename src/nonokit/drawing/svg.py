"""Writes a drawing as SVG. It has no styles, ids or scripts, so any number can share a page."""

from html import escape

from nonokit.drawing.plain import printable
from nonokit.drawing.shapes import WHITE, Box, Drawing, Shape, Stroke


def to_svg(drawing: Drawing, label: str) -> str:
    """`label` is what a screen reader says."""
    width, height = _short(drawing.width), _short(drawing.height)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img" aria-label="{escape(printable(label))}"'
        ' font-family="Helvetica, Arial, sans-serif" stroke-linecap="square">'
    )
    shapes = [Box(0, 0, drawing.width, drawing.height, WHITE), *drawing.shapes]
    return "\n".join([head, *map(_element, shapes), "</svg>\n"])


def _element(shape: Shape) -> str:
    x, y = _short(shape.x), _short(shape.y)
    if isinstance(shape, Box):
        size = f'width="{_short(shape.width)}" height="{_short(shape.height)}"'
        return f'<rect x="{x}" y="{y}" {size} fill="{shape.color}"/>'
    if isinstance(shape, Stroke):
        path = f"M{x} {y}L{_short(shape.to_x)} {_short(shape.to_y)}"
        return f'<path d="{path}" stroke="{shape.color}" stroke-width="{_short(shape.weight)}"/>'
    look = f'font-size="{_short(shape.size)}" fill="{shape.color}" text-anchor="{shape.anchor}"'
    return f'<text x="{x}" y="{y}" {look}>{escape(shape.words)}</text>'


def _short(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")
