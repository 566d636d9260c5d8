"""`nonokit scan`, and pictures given to the other commands."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from PIL import Image

import nonokit
from nonokit.cli import main
from tests.support.command import objects, run, shown
from tests.support.extras import needs_scanner
from tests.support.pages import BLANK_PAGE, side_by_side, small_sheet, smudged
from tests.support.pictures import COLORED, OTHER, PUZZLE, begun, clues_of, misprinted, sheet

pytestmark = needs_scanner


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sheet(PUZZLE, begun(PUZZLE)).save("game.png")
    sheet(misprinted()[0]).save("misprint.jpg", quality=95)
    Image.new("RGB", (300, 200), "teal").save("wall.jpg")


def test_json_has_a_line_for_each_picture_and_the_worst_exit():
    done = run("scan", "--json", "game.png", "wall.jpg", "misprint.jpg")
    game, wall, misprint = objects(done)
    assert done.returncode == 3
    assert clues_of(nonokit.Puzzle(game.pop("rows"), game.pop("columns"))) == clues_of(PUZZLE)
    assert game == {
        "source": "game.png",
        "index": 0,
        "page": 0,
        "palette": {},
        "marks": list(begun(PUZZLE)),
        "doubtful_marks": [],
        "verdict": "unique",
        "sure": True,
        "doubts": [],
        "corrections": [],
    }
    assert wall["error"].startswith("wall.jpg: no puzzle was found")
    assert (misprint["sure"], misprint["verdict"]) == (False, "none")
    assert ("row", misprinted()[1]) in [(one["axis"], one["line"]) for one in misprint["doubts"]]


def test_a_picture_with_no_puzzle_is_bad_input_and_leaves_the_output_alone():
    Path("mine.non").write_text("mine")
    done = run("scan", "wall.jpg", "-o", "mine.non", "--overlay", "read.png")
    assert (done.returncode, Path("mine.non").read_text()) == (2, "mine")
    assert not Path("read.png").exists()


def test_a_colour_puzzle_is_saved_with_its_marks():
    sheet(COLORED, begun(COLORED)).save("colour.webp", quality=95)
    done = run("scan", "colour.webp", "-o", "colour.xml")
    assert (done.returncode, done.stdout) == (0, "")
    assert "Sure of every clue" in done.stderr
    puzzle = nonokit.read("colour.xml")
    assert clues_of(puzzle) == clues_of(COLORED)
    assert puzzle.saved == begun(puzzle.replace(goal=nonokit.solve(puzzle).solution))


def test_overlays_mark_doubts_and_replace_no_other_file():
    Path("read-2.png").write_text("mine")
    run("scan", "game.png", "misprint.jpg", "--overlay", "read.png")
    assert Path("read-2.png").read_text() == "mine"
    for name, doubted in ("read.png", False), ("read-3.png", True):
        with Image.open(name) as overlay:
            assert doubted == ((0xD9, 0x3A, 0) in {color for _, color in overlay.getcolors(10**6)})


def test_python_draws_the_overlay_too_but_never_over_the_picture():
    nonokit.scan("misprint.jpg", overlay=Path("drawn.png"))
    with Image.open("drawn.png") as overlay:
        assert (0xD9, 0x3A, 0) in {color for _, color in overlay.getcolors(10**6)}
    with pytest.raises(nonokit.PuzzleError, match="would be lost"):
        nonokit.scan("game.png", overlay="./game.png")


@pytest.mark.parametrize("option", ["--overlay", "-o"])
def test_the_picture_is_never_overwritten(option):
    before = Path("game.png").read_bytes()
    done = run("scan", "game.png", option, "game.png")
    assert (done.returncode, Path("game.png").read_bytes()) == (2, before)
    assert "is one of the inputs" in done.stderr


def test_a_terminal_shows_the_grid_and_the_doubts():
    screen = shown("scan", "misprint.jpg")
    assert "┌" in screen
    assert f"Row {misprinted()[1] + 1} plainly says" in screen


def test_one_page_of_a_pdf():
    sheet(PUZZLE).save("book.pdf", save_all=True, append_images=[sheet(OTHER)], quality=95)
    done = run("scan", "book.pdf", "--page", "2", "--to", "non")
    assert clues_of(nonokit.parse(done.stdout)) == clues_of(OTHER)


def test_each_page_of_a_tiff_is_read():
    sheet(PUZZLE).save("book.tiff", save_all=True, append_images=[sheet(OTHER)])
    found = [one["solutions"] for one in objects(run("solve", "book.tiff", "--json"))]
    assert found == [[list(PUZZLE.goal)], [list(OTHER.goal)]]


SCANNING = ["scan", "solve", "check", "hint", "explain", "diagnose", "convert", "print -o out.svg"]


@pytest.fixture
def book():
    """Its first and last pages are blank, and the second puzzle between them is smudged."""
    pages = [side_by_side(small_sheet(PUZZLE), smudged(OTHER)), BLANK_PAGE]
    BLANK_PAGE.save("book.tiff", save_all=True, append_images=pages)
    return "book.tiff"


# The other commands share the reading of these, and their timeouts test their exit codes.
@pytest.mark.parametrize("command", ["scan", "solve", "check", "hint"])
def test_a_command_tells_of_what_it_could_not_read(book, capsys, command):
    assert main([*command.split(), book]) == 2
    out, messages = capsys.readouterr()
    assert "book.tiff: on page 2, puzzle 2 of 2, on the right, cannot be read" in out + messages
    assert "book.tiff: Passed over pages 1 and 3, with no new puzzle." in messages
    assert out


def test_an_unreadable_puzzle_has_its_line_of_json_and_its_place_in_the_overlay(book, capsys):
    assert main(["scan", book, "--json", "--page", "2", "--overlay", "read.png"]) == 2
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    found = [(one["index"], one["page"], "error" in one) for one in lines]
    assert found == [(0, 1, False), (1, 1, True)]
    with Image.open("read.png") as overlay:
        halves = [
            overlay.crop((x, 0, x + overlay.width // 2, overlay.height))
            for x in (0, overlay.width // 2)
        ]
    assert [
        (0xD9, 0x3A, 0) in {color for _, color in half.getcolors(10**6)} for half in halves
    ] == [False, True]


@pytest.mark.parametrize("command", SCANNING)
def test_every_commands_timeout_covers_scanning(book, capsys, command):
    assert main([*command.split(), book, "--timeout", "0"]) == 3
    said = "book.tiff: the time limit of 0 s came before pages 1 to 3 could be scanned"
    assert said in "".join(capsys.readouterr())


def test_a_default_timeout_does_not_cut_a_scan_short(monkeypatch, capsys):
    monkeypatch.setattr("nonokit.cli.commands.check.TIMEOUT", 0)
    main(["check", "game.png", "--json"])
    assert json.loads(capsys.readouterr().out)["width"] == PUZZLE.width


def test_a_check_that_ran_out_of_time_in_a_picture_can_be_resumed(book, capsys):
    command = ["check", book, "--timeout", "0", "-o", "report.csv", "--resume"]
    assert (main(command), main(command)) == (3, 3)
    assert "Kept 1 earlier result, and 1 of them gave up." in capsys.readouterr().err


def test_a_hint_starts_from_the_marks_in_the_picture():
    wanted = nonokit.hint(PUZZLE, begun(PUZZLE))
    assert wanted.text != nonokit.hint(PUZZLE).text
    done = run("hint", "game.png", "--json")
    assert objects(done)[0]["text"] == wanted.text
    assert "Marks were read from the picture" in done.stderr


def test_solve_explain_and_convert_take_a_picture():
    assert objects(run("solve", "game.png", "--json"))[0]["solutions"] == [list(PUZZLE.goal)]
    assert (
        objects(run("explain", "game.png", "--json"))[0]["grade"] == nonokit.explain(PUZZLE).grade
    )
    assert clues_of(nonokit.parse(run("convert", "game.png").stdout)) == clues_of(PUZZLE)


def test_an_unsure_reading_is_said_before_the_verdict_and_diagnosed():
    assert run("solve", "misprint.jpg").stderr.startswith("misprint.jpg: Not sure of the clues")
    fixes = objects(run("diagnose", "misprint.jpg", "--json"))[0]["fixes"]
    assert ("row", misprinted()[1]) in [(fix["axis"], fix["line"]) for fix in fixes]


@pytest.mark.parametrize("side", [12, 130])
def test_a_png_with_a_pixel_for_each_cell_is_still_that(side):
    random = Random(side)
    puzzle = nonokit.Puzzle.from_goal("".join(random.choices("#.", k=side)) for _ in range(side))
    nonokit.write(puzzle, "pixels.png")
    done = run("convert", "pixels.png")
    assert (nonokit.parse(done.stdout), done.stderr) == (puzzle, "")


def test_each_frame_of_a_png_with_a_pixel_for_each_cell_is_a_puzzle():
    first, second = Image.new("1", (3, 2), "black"), Image.new("1", (3, 2), "white")
    first.save("frames.png", save_all=True, append_images=[second])
    assert [list(one.goal) for one in nonokit.read_all("frames.png")] == [["###"] * 2, ["..."] * 2]


def test_without_the_extra_the_message_says_what_to_install():
    program = "import sys, nonokit.cli as c; sys.modules['onnxruntime'] = None; sys.exit(c.main())"
    for command in "scan", "solve":
        done = subprocess.run(
            [sys.executable, "-c", program, command, "wall.jpg"], capture_output=True, text=True
        )
        assert done.returncode == 2
        assert "[scan] extra; install it with: pip install" in done.stderr


def test_scanning_leaves_nothing_in_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    (home := tmp_path / "home").mkdir()
    done = run("scan", "game.png", HOME=str(home), XDG_CACHE_HOME=str(home))
    assert (done.returncode, list(home.iterdir())) == (0, [])
