"""An error carries its remedy as data, and each front end words it for its own users."""

import json
import pickle
import re

import pytest

import nonokit
from nonokit.cli.remedies import IN_COMMAND
from nonokit.remedies import IN_PYTHON, Action
from nonokit.web.browser.bridge import Bridge
from nonokit.web.browser.remedies import ON_PAGE
from tests.support.command import run
from tests.support.puzzles import EASY

UNHEADED = "1 1\n3\n\n2\n1\n2\n"


def on_page(page, name, **arguments):
    return json.loads(Bridge(page).answer(name, json.dumps(arguments)))


def test_only_the_command_speaks_of_flags_and_only_a_page_of_buttons():
    for wording in IN_PYTHON, *ON_PAGE.values():
        assert not [text for text in wording.values() if re.search("--|'nonokit ", text)]
    for wording in IN_PYTHON, IN_COMMAND:
        assert not [text for text in wording.values() if "press" in text]
    assert {*IN_PYTHON, *IN_COMMAND} == set(Action)


def test_one_error_in_python_and_in_the_command(tmp_path):
    with pytest.raises(nonokit.PuzzleError, match="format=") as caught:
        nonokit.write(EASY, tmp_path / "cat.unknown")
    assert caught.value.remedy.action == Action.NAME_FORMAT
    done = run("convert", "-o", tmp_path / "cat.unknown", text=UNHEADED)
    assert "--to" in done.stderr and "format=" not in done.stderr


def test_a_remedy_comes_back_from_a_worker_process():
    with pytest.raises(nonokit.ParseError) as caught:
        nonokit.parse("<!DOCTYPE html><html><title>nonograms.org</title></html>")
    assert pickle.loads(pickle.dumps(caught.value)).remedy.action == Action.SCAN_SCREENSHOT


def test_one_remark_in_four_places():
    said = []
    nonokit.parse(UNHEADED, warn=said.append)
    assert "columns_first=True" in said[0]
    assert "--columns-first" in run("solve", text=UNHEADED).stderr
    assert "press Swap" in str(on_page("solve", "read", data=UNHEADED))
    assert "write Columns above" in str(on_page("make", "read", data=UNHEADED))


def test_a_semicolon_in_a_files_name_cuts_nothing():
    error = on_page("solve", "read", data="width 2\nrows\nx\n", source="cat; dog.non")["error"]
    assert re.match(r"cat; dog\.non, line \d: \w", error)
