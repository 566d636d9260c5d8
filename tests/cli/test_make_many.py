"""From a folder of pictures to a book, and what is said on the way."""

from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageDraw
from pypdf import PdfReader

import nonokit
from tests.support.command import objects, run


@pytest.fixture
def pictures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("art/more").mkdir(parents=True)
    for name, color in ("01_red-ball.png", "#cc2222"), ("more/black_ball.jpg", "black"):
        image = Image.new("RGB", (200, 200), "white")
        ImageDraw.Draw(image).ellipse((10, 10, 190, 190), color)
        ImageDraw.Draw(image).rectangle((60, 60, 90, 90), "#4f7f1f" if "red" in name else "white")
        image.save(Path("art", name))
    return Path("art")


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_folder_goes_on_past_bad_files_and_becomes_a_book(pictures, jobs):
    (pictures / "02_cut.png").write_bytes((pictures / "01_red-ball.png").read_bytes()[:90])
    Image.new("RGB", (90, 90), "white").save(pictures / "03_blank.png")
    done = run("make", pictures, "-o", "made/", "--contact-sheet", "sheet.png", "-j", jobs)
    assert done.returncode == 2
    assert "02_cut.png: the picture is damaged" in done.stderr
    assert "03_blank.png: the picture is blank" in done.stderr
    assert "Made 2 puzzles of 4 files" in done.stderr
    assert "Colours were dropped in 1 of them" in done.stderr
    made = {path.name: nonokit.read(path) for path in Path("made").iterdir()}
    titles = {name: puzzle.title for name, puzzle in made.items()}
    assert titles == {"01_red-ball.json": "Red ball", "black_ball.json": "Black ball"}
    assert made["black_ball.json"].goal == nonokit.from_picture("art/more/black_ball.jpg").goal
    assert (204, 34, 34) in {color for _, color in Image.open("sheet.png").getcolors(10**6)}

    done = run(
        "print", "made", "-o", "book.pdf", "--trim", "6x9in", "--sort", "effort", "--sections"
    )
    assert (done.returncode, "KDP binds from 24" in done.stderr) == (0, True)
    assert "Red ball" in "".join(page.extract_text() for page in PdfReader("book.pdf").pages)


def test_json_has_a_line_for_each_file(pictures):
    made, gone = objects(run("make", pictures / "more", "gone.png", "-o", "made/", "--json"))
    assert (made["title"], made["warnings"], gone["source"]) == ("Black ball", [], "gone.png")
    assert "cannot be read" in gone["error"]


def test_one_picture_is_numbered_in_a_folder_and_its_json_reads_back(pictures):
    done = run("make", pictures / "01_red-ball.png", "-o", "made/", "--json")
    assert nonokit.read("made/0001.json") == nonokit.parse(done.stdout)


def test_no_picture_is_lost_to_a_puzzle_of_its_name(pictures):
    before = (pictures / "01_red-ball.png").read_bytes()
    done = run("make", pictures, "-o", pictures, "--to", "png")
    assert (done.returncode, (pictures / "01_red-ball.png").read_bytes()) == (0, before)
    assert nonokit.solve(nonokit.read(pictures / "01_red-ball-2.png")).line_solvable


def test_the_contact_sheet_may_go_in_the_new_folder(pictures):
    done = run("make", pictures, "-o", "made/", "--contact-sheet", "made/sheet.png")
    assert (done.returncode, len([*Path("made").iterdir()])) == (0, 3)


def test_puzzles_beside_their_pictures_are_not_made_again(pictures):
    for _ in range(2):
        assert run("make", pictures / "more", "-o", pictures / "more").returncode == 0
    assert len([*(pictures / "more").iterdir()]) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["make", "art"], "add -o puzzles/"),
        (["make", "art", "-o", "all.json"], "add -o puzzles/"),
        (["make", "art", "-o", "made/", "--title", "One"], "--title is for one picture"),
        (["make", "art", "-o", "made/", "--contact-sheet", "art/01_red-ball.png"], "would be lost"),
        (["make", "art", "-o", "made/", "--contact-sheet", "sheet.svg"], "must end in .png"),
        (["make", "art", "-o", "made/", "--jobs", "0"], "--jobs must be"),
        (["print", "art", "-o", "book.pdf", "--trim", "6x9"], "as in 6x9in"),
        (["print", "art", "-o", "book.svg", "--sections"], "--sections is for a booklet"),
    ],
)
def test_refusals_write_nothing(pictures, arguments, message):
    before = {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}
    done = run(*arguments)
    assert (done.returncode, message in done.stderr) == (2, True)
    assert {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")} == before


def test_an_impossible_layout_leaves_the_earlier_book(file):
    puzzle = file(nonokit.to_text(nonokit.Puzzle.from_goal(["#" * 30] * 30)) * 12)
    Path("book.pdf").write_bytes(b"earlier")
    done = run("print", *[puzzle] * 12, "-o", "book.pdf", "--trim", "4x6in", "--per-page", 12)
    assert (done.returncode, Path("book.pdf").read_bytes()) == (2, b"earlier")
    assert "12 puzzles do not fit a page" in done.stderr


def test_dropped_colours_resampling_and_confusable_colours_are_told_of(pictures):
    sprite = Image.new("RGB", (8, 8), "white")
    ImageDraw.Draw(sprite).ellipse((0, 0, 7, 7), "#c0392b")
    ImageDraw.Draw(sprite).rectangle((2, 2, 4, 5), "#4f7f1f")
    ImageDraw.Draw(sprite).point([(5, 6), (5, 1)], "#2244dd")
    sprite.save("sprite.png")
    said = run("make", "sprite.png", "--size", 11).stderr
    assert "colours were dropped; --colors 3" in said
    assert "8×8 pixel art was resampled to 11×11" in said
    assert "no cell changed" not in said
    assert (
        "3 clear colours, which were merged into 2"
        in run("make", "sprite.png", "--colors", 2).stderr
    )
    (made,) = objects(run("make", "sprite.png", "--size", 16, "--colors", 3, "--json"))
    assert [warning[:22] for warning in made["warnings"]] == ["Red-green colour-blind"]


def test_a_picture_too_fine_for_its_size_gets_advice(pictures):
    lace = Image.frombytes("L", (40, 40), Random(1).randbytes(1600)).resize((400, 400))
    lace.save("lace.png")
    assert (
        "Much of the picture was lost. Try --size" in run("make", "lace.png", "--size", 12).stderr
    )
    assert "was lost" not in run("make", pictures / "01_red-ball.png", "--size", 12).stderr
