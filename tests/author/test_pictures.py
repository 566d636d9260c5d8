import io
import sys

import pytest
from PIL import Image, ImageDraw

import nonokit
from nonokit import MissingExtraError, ParseError, Puzzle, PuzzleError, from_picture
from nonokit.author.options import TracingOptions
from nonokit.author.tracing.pixels import pixels_of
from nonokit.author.tracing.tracer import candidates
from nonokit.formats.files import images

FLAG = ("#####..", "#..####", "#####..", "#......", "##...#.")
PAINTED = ("rrrbb..", "r..byyy", "rrrbb..", "r......", "rr...y.")
COLORS = {".": "#ffffff", "#": "#000000", "r": "#dd2222", "b": "#2244dd", "y": "#ffdd22"}


def pixels(rows, scale=1, margin=0):
    data = bytes.fromhex("".join(COLORS[cell][1:] for cell in "".join(rows)))
    small = Image.frombytes("RGB", (len(rows[0]), len(rows)), data)
    size = round(small.width * scale), round(small.height * scale)
    paper = Image.new("RGB", (size[0] + 3 * margin, size[1] + 2 * margin), "white")
    paper.paste(small.resize(size, Image.Resampling.NEAREST), (margin, margin))
    return paper


def saved(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def traced(picture, size=None, **options):
    return from_picture(picture, size, as_drawn=True, **options).goal.rows


def ellipse(**style):
    image = Image.new("RGB", (700, 500), "white")
    ImageDraw.Draw(image).ellipse((90, 120, 490, 320), **style)
    return image


@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "PPM", "BMP", "WEBP", "TIFF"])
@pytest.mark.parametrize("scale", [5.4, 8, 13])
def test_enlarged_pixel_art_is_recovered_exactly(format, scale):
    assert traced(saved(pixels(FLAG, scale, margin=7), format)) == FLAG


@pytest.mark.parametrize("scale", [1, 6, 9.7])
def test_pixel_art_keeps_its_colours(scale):
    puzzle = from_picture(pixels(PAINTED, scale), colors=3, as_drawn=True)
    assert puzzle.goal.rows == PAINTED
    assert puzzle.palette == {letter: COLORS[letter] for letter in "rby"}


@pytest.mark.parametrize(("scale", "size"), [(1, "10x7"), (1, 10), (1, None), (7, (10, 7))])
def test_a_picture_of_the_size_asked_for_keeps_its_margins(scale, size):
    framed = ("." * 10, *(f".{row}.." for row in FLAG), "." * 10)
    assert traced(pixels(framed, scale), size) == framed


def test_a_frame_is_not_a_margin():
    framed = ("rrrrr", "r...r", "r.b.r", "rrrrr")
    assert traced(pixels(framed, 10), colors=2) == framed
    assert traced(pixels(framed, 10))[0] == "#####"


def test_margins_go_and_proportions_stay():
    image = ellipse(fill="black")
    rows = traced(image, 20)
    assert (len(rows[0]), len(rows)) == (20, 10)
    assert rows[5] == "#" * 20
    assert traced(image, "20x14") == ("." * 20,) * 2 + rows + ("." * 20,) * 2
    assert all("#" in row for row in traced(image, "20x14", stretch=True))
    assert traced(image, 21, crop=False)[0] == "." * 21


def test_thin_lines_survive_beside_solid_shapes():
    image = ellipse(fill="black")
    ImageDraw.Draw(image).line((281, 300, 281, 490), fill="black", width=5)
    assert all("#" in row for row in traced(image, 20))


def test_threshold_and_invert():
    shades = Image.frombytes("L", (4, 1), bytes([0, 90, 160, 255]))
    assert traced(shades) == ("##..",)
    assert traced(shades, threshold=200) == ("###.",)
    assert traced(shades, invert=True) == ("..##",)


@pytest.mark.parametrize("ink", ["black", "white"])
def test_transparent_pixels_are_blank(ink):
    image = Image.new("RGBA", (7, 5), ink)
    image.putalpha(pixels(FLAG).convert("L").point(lambda level: 255 - level))
    assert traced(saved(image)) == FLAG


def test_exif_rotation_is_followed():
    exif = Image.Exif()
    exif[0x0112] = 6
    on_its_side = pixels(FLAG, 16).rotate(90, expand=True)
    assert traced(saved(on_its_side, "JPEG", exif=exif)) == FLAG


def test_sixteen_bits_and_pbm():
    assert traced(b"P2 3 1 65535 9000 60000 9000\n") == ("#.#",)
    assert traced(b"P1\n# a comment\n3 2\n1 0 1\n0 1 1\n") == ("#.#", ".##")


@pytest.mark.parametrize(
    ("mode", "white"), [("I", 255), ("I", 65535), ("I", 2**31 - 1), ("I;16", 255), ("F", 1)]
)
def test_a_deep_tiff_in_whatever_part_of_its_range(mode, white):
    image = Image.new(mode, (3, 1))
    image.putpixel((1, 0), white)
    assert traced(saved(image, "TIFF")) == ("#.#",)


def test_colours_are_reduced_and_a_backdrop_is_blank():
    image = Image.new("RGB", (600, 600), "#99ccff")
    pen = ImageDraw.Draw(image)
    pen.ellipse((50, 50, 550, 550), fill="#ffdd22")
    pen.ellipse((250, 250, 350, 350), fill="#dd2222")
    rows = traced(saved(image, "JPEG"), 15, colors=2)
    assert (rows[0][0], rows[7][2], rows[7][7], set("".join(rows))) == (".", "y", "r", set(".yr"))
    assert traced(image, 15)[7] == "######...######"  # though the yellow is no darker than the blue


def test_the_puzzle_is_fair_at_the_grade():
    image = ellipse(outline="black", width=9)
    assert nonokit.grade(from_picture(image, 8, as_drawn=True)).level != "easy"
    assert nonokit.grade(from_picture(image, 8, grade="easy")).level == "easy"


def test_grids_and_puzzles_need_pillow_only_to_be_resized_but_a_bitmap_always_does(monkeypatch):
    puzzle = Puzzle.from_goal(["#.", "##"], title="Step")
    doubled = from_picture(puzzle, 4)
    assert (doubled.goal.rows, doubled.title) == (("##..", "##..", "####", "####"), "Step")
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    assert from_picture(puzzle) == puzzle
    assert traced(list(FLAG)) == traced("\n".join(FLAG).encode()) == FLAG
    with pytest.raises(MissingExtraError, match="pip install pillow"):
        from_picture(b"P1 1 1 1")


@pytest.mark.parametrize("title", ["GIFT", "BMW", "MZ 250"])
def test_a_title_is_not_taken_for_a_signature(title):
    assert from_picture(f"{title}\n2\n1\n\n2\n1\n".encode()).title == title


def test_too_many_pixels_are_refused_before_decoding(monkeypatch):
    monkeypatch.setattr(images, "MAX_PIXELS", 34)
    with pytest.raises(ParseError, match="more than 34 pixels"):
        from_picture(saved(pixels(FLAG))[:45])


def test_a_damaged_file_is_named(tmp_path):
    whole = saved(ellipse(fill="black"))
    for length in 6, 30, len(whole) // 2:
        (tmp_path / "cut.png").write_bytes(whole[:length])
        with pytest.raises(ParseError, match=r"cut\.png: the picture is damaged"):
            from_picture(tmp_path / "cut.png")


@pytest.mark.parametrize(
    ("picture", "options", "message"),
    [
        (Image.new("RGB", (90, 90), "white"), {}, "blank"),
        (pixels(FLAG), {"size": 201}, "from 1 to 200"),
        (pixels(FLAG), {"colors": 0}, "colors must be"),
        (pixels(FLAG), {"threshold": 256}, "threshold must be"),
        (pixels(FLAG), {"colors": 2, "invert": True}, "black and white"),
        (pixels(FLAG), {"style": "cubist"}, "style must be one of"),
        (pixels(FLAG), {"style": "silhouette", "colors": 2}, "with colors the style is"),
        (pixels(FLAG), {"style": "outline", "invert": True}, "cannot be inverted"),
        ("no such file.png", {}, "cannot be read"),
        (b'{"rows": [[1]], "columns": [[1]]}\n' * 2, {}, "not several"),
        (5, {}, "expected a file"),
    ],
)
def test_refusals(picture, options, message):
    with pytest.raises(PuzzleError, match=message):
        from_picture(picture, **options)


def face():
    image = Image.new("RGB", (110, 110), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((20, 20, 89, 89), fill="#ff9900")
    pen.rectangle((50, 50, 59, 59), fill="#101010")
    return image


@pytest.mark.parametrize(
    ("options", "middle"),
    [
        ({"style": "threshold"}, "#######"),
        ({"style": "silhouette"}, "###.###"),
        ({"style": "outline"}, "#..#..#"),
        ({"style": "outline", "crop": False, "size": 11}, "..#..#..#.."),
        ({"colors": 3}, "oookooo"),
        ({"colors": 3, "style": "outline"}, "kookook"),
    ],
)
def test_styles(options, middle):
    rows = traced(face(), **{"size": 7} | options)
    assert rows[len(rows) // 2] == middle


def test_a_candidate_knows_where_its_grid_lies_in_the_picture():
    (found,) = candidates(pixels_of(face()), TracingOptions((11, 7)), 1)
    assert (found.puzzle.goal.rows[0], found.place) == ("..#######..", (0, 20, 110, 90))
