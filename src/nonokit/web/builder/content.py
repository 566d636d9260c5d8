"""The parts of the site that come from the package: its examples, its rules and its formats."""

import json
from html import escape

from nonokit.formats import registry
from nonokit.library.catalog import pictures
from nonokit.logic.lessons import lessons
from nonokit.web.browser.bridge import fields_of

DOWNLOADS = {
    "To open again": {
        "draft": "Whole draft, to edit later (.json)",
        "json": "Whole puzzle, to reopen (.json)",
    },
    "To send": {
        "link": "Link, to play in a browser (.link)",
        "text": "Clues, to read or paste (.txt)",
    },
    "To print or show": {
        "svg-blank": "Empty sheet, to print (.svg)",
        "svg-solved": "Solved sheet, to print (.svg)",
        "png": "Picture, a pixel for each cell (.png)",
        "grid": "Picture as text, to paste (.grid)",
    },
    "For other programs": {
        "xml": "For webpbn and pbnsolve (.xml)",
        "non": "For Nonny and Simpson's solver (.non)",
        "gno": "For gnonograms (.gno)",
        "pattern": "For Simon Tatham's Pattern (.pattern)",
        "puzzlink": "For puzz.link (.puzzlink)",
        "olsak": "For the Olšáks' solver (.g)",
        "mk": "For solvers that read MK files (.mk)",
        "nin": "For solvers that read NIN files (.nin)",
        "cwd": "For solvers that read CWD files (.cwd)",
        "dzn": "For MiniZinc models (.dzn)",
        "taai": "For tournament solvers (.taai)",
        "spoj": "For SPOJ's JCROSS (.spoj)",
        "rosetta": "For Rosetta Code's solvers (.rosetta)",
        "golf": "For code golf (.golf)",
        "pbm": "For Netpbm's tools (.pbm)",
    },
}
"""The download dialog's formats by their purpose, each with its label."""


def examples() -> dict[str, bytes]:
    """The solve page offers these in turn."""
    chosen = sorted(pictures(size=15, grade="medium", color=False), key=lambda one: one.number)
    return {"examples.json": json.dumps([fields_of(one.puzzle) for one in chosen]).encode()}


def rules() -> str:
    return "\n".join(
        f'<article class="card rule" id="{escape(lesson.anchor)}">'
        f"<h3>{escape(lesson.name.capitalize())}</h3><p>{escape(lesson.description)}</p>"
        f'<div class="example">{lesson.html}</div>'
        f'<a class="button" href="learn.html#{escape(lesson.anchor)}">'
        f"Practise {escape(lesson.name)}</a></article>"
        for lesson in lessons()
    )


def rule_links() -> str:
    return "".join(
        f'<a href="#{escape(lesson.anchor)}">{escape(lesson.name.capitalize())}</a>'
        for lesson in lessons()
    )


def format_options() -> str:
    names = sorted(set(registry.WRITTEN) - {"png", "cnf"})
    return "".join(f"<option>{name}</option>" for name in names)


def download_options() -> str:
    return "".join(
        f'<optgroup label="{purpose}">'
        + "".join(
            f'<option value="{name}">{escape(label)}</option>' for name, label in labels.items()
        )
        + "</optgroup>"
        for purpose, labels in DOWNLOADS.items()
    )
