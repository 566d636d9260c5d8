"""The site's links. tests/web/links.test.mjs holds the site's own code to the same fixtures."""

import json
from pathlib import Path

import pytest

from nonokit import ParseError, Puzzle, PuzzleError, parse, read, read_all, to_text
from tests.support.command import objects, run
from tests.support.puzzles import EASY, EASY_ROWS

LINKS = json.loads(Path(__file__).with_name("links.json").read_text(encoding="utf-8"))
LINK = "v=2&rows=1.1_3_1&columns=2_1_3&end"


@pytest.mark.parametrize(("fragment", "fields"), (LINKS["read"] | LINKS["written"]).items())
def test_a_link_is_read(fragment, fields):
    assert parse(f"https://example.org/play.html#{fragment}") == Puzzle(**fields)


@pytest.mark.parametrize(("fragment", "fields"), LINKS["written"].items())
def test_a_link_is_written(fragment, fields):
    assert to_text(Puzzle(**fields), "link") == f"play.html#{fragment}\n"


@pytest.mark.parametrize(("fragment", "cause"), LINKS["refused"].items())
def test_a_bad_link_is_refused(fragment, cause):
    with pytest.raises(ParseError, match=f"line 1: .*{cause}"):
        parse(f"index.html#{fragment}")


@pytest.mark.parametrize("fragment", LINKS["written"])
def test_every_cut_is_noticed(fragment):
    for end in range(2, len(fragment)):
        with pytest.raises(ParseError, match="cut short"):
            parse(f"play.html#{fragment[:end]}")


def test_a_link_of_version_1_with_too_few_columns_opens_with_a_warning():
    said = []
    assert parse("#v=1&rows=1.1_3_1&columns=2_1", warn=said.append).width == 2
    assert "Assumed that the link is whole" in said[0]


@pytest.mark.parametrize("end", ["2_1_x", "2_1&title=Whole"])
def test_a_withheld_column_or_a_field_after_the_columns_is_no_sign_of_a_cut(end):
    said = []
    parse(f"#v=1&rows=1.1_3_1&columns={end}", warn=said.append)
    assert said == []


@pytest.mark.parametrize(
    "form",
    ["{}", "#{}", "http://host/#{}", "http://host/play?a=1#{}", "Try this: <http://host/a/#{}>"],
)
def test_a_link_in_place_of_a_file(form):
    assert read(form.format(LINK)) == EASY


def test_a_list_of_links_with_a_title_and_names(tmp_path):
    (tmp_path / "mine.txt").write_text(f"My puzzles\n\nplay.html#{LINK}\nB: play.html#{LINK}\n")
    assert list(read_all(tmp_path / "mine.txt")) == [EASY, EASY]


def test_a_puzzle_that_only_mentions_a_link_is_not_one():
    other = Puzzle([[1]], [[1]], title=f"After play.html#{LINK}")
    for name in "text", "non", "json", "xml":
        assert parse(to_text(other, name)) == other


def test_the_command_reads_and_writes_links_and_hints_from_their_marks():
    done = run("convert", "--to", "link", text=to_text(EASY.replace(saved=["?#?", "???", "???"])))
    link = f"https://example.org/{done.stdout.strip()}"
    assert objects(run("solve", "--json", link))[0]["solutions"] == [list(EASY_ROWS)]
    assert objects(run("hint", "--json", link))[0]["cells"] == [[0, 1, "#"]]


def test_no_link_is_written_that_the_site_would_refuse():
    with pytest.raises(PuzzleError, match="150 cells"):
        to_text(Puzzle([[]], [[]] * 151), "link")
