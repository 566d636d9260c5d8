"""A font's licence, tested on copies of ReportLab's own font in which the bits are changed."""

import struct
from pathlib import Path

import pytest
import reportlab

from nonokit import PuzzleError, booklet, sheet, worked_solution
from nonokit.drawing import fonts
from tests.support.command import run
from tests.support.puzzles import EASY

OBLIQUE = Path(reportlab.__path__[0], "fonts", "VeraBI.ttf")


def licensed(folder, fs_type, is_collection=False):
    data = bytearray(OBLIQUE.read_bytes())
    (tables,) = struct.unpack_from(">H", data, 4)
    header = b"ttcf" + struct.pack(">III", 0x10000, 1, 16) if is_collection else b""
    for entry in range(12, 12 + 16 * tables, 16):
        tag, _, start = struct.unpack_from(">4sII", data, entry)
        struct.pack_into(">I", data, entry + 8, start + len(header))
        if tag == b"OS/2":
            struct.pack_into(">H", data, start + 8, fs_type)
    path = folder / ("font.ttc" if is_collection else "font.ttf")
    path.write_bytes(header + data)
    return path


@pytest.mark.parametrize("fs_type", [0, 4, 8, 2 | 4, 2 | 8, 1])
def test_a_font_that_permits_embedding_is_embedded(tmp_path, fs_type):
    assert b"BoldOblique" in booklet([EASY], font=licensed(tmp_path, fs_type))


@pytest.mark.parametrize("is_collection", [False, True])
@pytest.mark.parametrize(
    ("fs_type", "forbidden"),
    [(2, "it"), (2 | 1, "it"), (0x200, "its outlines"), (0x104, "only some"), (0x108, "only some")],
)
def test_a_font_that_forbids_it_is_refused_for_a_pdf(tmp_path, fs_type, forbidden, is_collection):
    font = licensed(tmp_path, fs_type, is_collection)
    for make in (
        lambda: booklet([EASY], font=font),
        lambda: sheet([EASY], "pdf", font=font),
        lambda: worked_solution(EASY, font=font),
    ):
        with pytest.raises(PuzzleError, match=f"font.tt.: .* forbids embedding {forbidden} "):
            make()


def test_a_png_embeds_no_font_and_so_takes_any(tmp_path):
    drawn = sheet([EASY], "png", font=licensed(tmp_path, 2))
    assert drawn == sheet([EASY], "png", font=OBLIQUE) != sheet([EASY], "png")


@pytest.mark.slow
def test_the_command_refuses_before_it_reads_a_puzzle(tmp_path):
    done = run("print", "-o", tmp_path / "a.pdf", "--font", licensed(tmp_path, 2), text="{}")
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "licence forbids embedding" in done.stderr


@pytest.mark.parametrize(("fs_type", "is_used"), [(8, True), (2, False), (0x200, False)])
def test_an_installed_font_is_used_only_if_it_permits(tmp_path, monkeypatch, fs_type, is_used):
    installed = [str(licensed(tmp_path, fs_type)), str(OBLIQUE.with_stem("Vera"))]
    monkeypatch.setattr(fonts, "_installed", lambda: installed)
    assert (b"BoldOblique" in booklet([EASY])) == is_used
