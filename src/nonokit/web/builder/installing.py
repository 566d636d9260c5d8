"""The site's icons, and the manifest that lets a browser install it as an app."""

import json

from nonokit.drawing.fonts import Fonts
from nonokit.drawing.png import to_png
from nonokit.drawing.shapes import WHITE, Box, Drawing
from nonokit.extras import require
from nonokit.web.builder.collection.editions import Edition

PAGE_COLORS = {"light": "#f6f3ec", "dark": "#13181c"}
"""These are `--page` in base.css, so that the window's frame runs into the page."""

_GREEN, _GOLD = "#17695f", "#f2b84b"
_ICON_SIDE = 32
_ICON_CELLS = [
    Box(6 + 7 * column, 6 + 7 * row, 6, 6, color)
    for row, colors in enumerate([(WHITE, WHITE, None), (WHITE, None, WHITE), (WHITE, None, _GOLD)])
    for column, color in enumerate(colors)
    if color
]
# A launcher may cut a maskable icon down to a circle of 80% of its side, so it gets a margin.
_MARGINS = {"any": 0, "maskable": 4}
_LISTED_ICONS = [(192, "any"), (512, "any"), (192, "maskable"), (512, "maskable")]
_APPLE_PIXELS = 180


def icon_svg() -> bytes:
    cells = "".join(
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{color}"/>'
        for x, y, width, height, color in _ICON_CELLS
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_ICON_SIDE} {_ICON_SIDE}">'
        f'<rect width="{_ICON_SIDE}" height="{_ICON_SIDE}" rx="7" fill="{_GREEN}"/>{cells}</svg>'
    ).encode()


def app_files(edition: Edition) -> dict[str, bytes]:
    """These go in the site's root, since an installed app knows them by their addresses."""
    require("PIL.Image", "web")
    files = {"icons/apple-touch-icon.png": _icon_png(_APPLE_PIXELS, "any")}
    icons = []
    for pixels, purpose in _LISTED_ICONS:
        name = f"icons/{purpose}-{pixels}.png"
        files[name] = _icon_png(pixels, purpose)
        icons.append(
            {"src": name, "sizes": f"{pixels}x{pixels}", "type": "image/png", "purpose": purpose}
        )
    manifest = {
        "name": edition.title,
        "short_name": edition.title,
        "description": edition.description,
        "lang": "en",
        # An `id` would be resolved against the host's root, where two sites under different paths
        # would clash. Without one, this address is the app's identity, so it must never change.
        "start_url": "play.html",
        "scope": "./",
        "display": "standalone",
        "background_color": PAGE_COLORS["light"],
        "theme_color": PAGE_COLORS["light"],
        "icons": icons,
    }
    return files | {"manifest.json": json.dumps(manifest, indent=2).encode() + b"\n"}


def _icon_png(pixels: int, purpose: str) -> bytes:
    margin = _MARGINS[purpose]
    # A whole number of pixels to the unit keeps every cell and every gap the same size.
    scale = pixels // (_ICON_SIDE + 2 * margin)
    corner = (pixels - scale * _ICON_SIDE) // 2
    cells = Drawing(_ICON_SIDE, _ICON_SIDE, [*_ICON_CELLS]).placed(corner, corner, scale)
    return to_png(Drawing(pixels, pixels, [Box(0, 0, pixels, pixels, _GREEN), *cells]), Fonts())
