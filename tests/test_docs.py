"""The README and the manual: their examples run, and their links and lists are true."""

import doctest
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import nonokit

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", text_of(page))


def shell(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path}
    return subprocess.run(command, shell=True, cwd=ROOT, env=env, capture_output=True, text=True)


@each_page
def test_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    # A closing fence ends an example's output, as a blank line does.
    text = re.sub(r"(?m)^```$", "", text_of(page))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(verbose=False).run(examples).failed == 0
    for script in blocks(page, "python"):
        if not script.startswith(">>>"):
            exec(script, {})


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@each_page
def test_console_examples(page):
    for block in blocks(page, "console"):
        for example in re.split(r"(?m)^\$ ", block)[1:]:
            command, _, expected = example.partition("\n")
            assert shell(command).stdout == expected


@each_page
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", text_of(target))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[2:] if f"(docs/{page.name})" not in text_of(PAGES[0])] == []


def test_every_public_name_is_documented():
    assert set(nonokit.__all__) <= set(re.findall(r"\w+", text_of("docs/library.md")))


def test_the_documented_options_are_the_real_ones():
    def options(text):
        return set(re.findall(r"--[a-z][a-z-]+", text)) - {"--help"}

    assert options(text_of("docs/command.md")) == options(shell("nonokit solve --help").stdout)


def test_every_json_field_is_documented():
    fields = json.loads(shell("nonokit solve --json --count examples/sailboat.non").stdout)
    assert set(fields) <= set(re.findall(r"`(\w+)`", text_of("docs/command.md")))


def test_the_readme_example_has_one_solution():
    example = blocks("README.md", "sh")[0].split()[-1]
    assert nonokit.solve(nonokit.read(ROOT / example)).verdict == "unique"
