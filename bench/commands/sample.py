"""Copy out the 60 pictures on which tracing is judged, for `nonokit make --contact-sheet`.

They come from Debian's fonts-noto-color-emoji and openclipart-png. sample.csv names them, with a
model's label of whether each can be recognised at 25x25. Do not tune on them.
"""

import csv
import shutil
from argparse import ArgumentParser, Namespace
from itertools import chain
from pathlib import Path

_EMOJI = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf"
_CLIP_ART = Path("/usr/share/openclipart/png")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="to write them to")


def run(arguments: Namespace) -> int:
    from PIL import Image, ImageFont

    font = ImageFont.truetype(_EMOJI, 109)  # The font has only this one size.
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with Path(__file__).parents[1].joinpath("sample.csv").open(encoding="utf-8") as file:
        for number, row in enumerate(csv.DictReader(file), 1):
            name = row["picture"]
            path = arguments.folder / f"{number:02}_{Path(name).stem}.png"
            if name.startswith("U+"):
                glyph, _ = font.getmask2(chr(int(name[2:], 16)), "RGBA")
                Image.frombytes("RGBA", glyph.size, bytes(chain(*glyph))).save(path)
            else:
                shutil.copy(_CLIP_ART / name, path)
    return 0
