"""Writes the data folder of the release that is installed. Run it once, from the project's root:

    python -m tests.releases.freezing CHECKOUT

CHECKOUT is that release's source, since only what its user docs show is promised. Each release's
inputs include those of the one before, so the tests need to run only the newest.
"""

import io
import json
import re
import sys
from pathlib import Path

from PIL import Image, ImageOps

import nonokit
from tests.releases import surface

DEVELOPERS_PAGES = {"development.md", "development.md#the-engine", "performance.md"}
# Each format that can be read again, with the extension of its file where that is not its name.
FORMATS = "json text golf non xml nin mk cwd olsak pattern puzzlink link taai rosetta dzn gno spoj"
FORMATS += " grid pbm png"
EXTENSIONS = {"text": "txt", "olsak": "g"}
# These seeds cover every grade that can be asked for, and a grid that is not square.
SEEDED = {
    "any": "--size 15x10 --count 4 --seed 3",
    "easy": "--size 8 --count 3 --seed 7 --grade easy",
    "medium": "--size 10 --count 3 --seed 7 --grade medium",
    "hard": "--size 8 --count 3 --seed 7 --grade hard",
    "expert": "--size 10 --count 2 --seed 7 --grade expert",
    "lookahead": "--size 8 --count 3 --seed 7 --grade lookahead",
}
# These reach the fields that the first release's collection does not.
MORE_PUZZLES = [
    # Only the last resort, which has `assumed` and `chain`, gets this one going.
    {
        "rows": [[], [2], [1, 1, 1], [1, 2, 1], [1, 1], [2]],
        "columns": [[1], [1], [2], [3], [1], [1, 1], [3]],
    },
    # Edge logic, summing and smile logic each fill in other parts of an argument.
    {"rows": [[2], [1, 2], [1, 1], [1, 1]], "columns": [[1, 1], [1], [1, 1], [2], [2]]},
    {"rows": [[1], [1, 2], [1, 1], [1, 1], []], "columns": [[2], [1, 1], [2], [1], [1]]},
    {"rows": [[1], [], [2], [1, 1]], "columns": [[], [1, 1], [1], [1], [1]]},
    # This one has two typos.
    {
        "rows": [[4], [1, 2], [5], [1], [2, 2]],
        "columns": [[3, 1], [1, 1, 1], [1, 1], [1, 1, 1], [5]],
    },
    # Its hint has obvious crosses to skip.
    {"rows": [[1, 1], [3], [1]], "columns": [[2], [1], [3]], "saved": ["???", "###", "???"]},
    # Its hint finds marks that cannot stand together.
    {"rows": [[1], [1]], "columns": [[1], [1]], "saved": ["##", "??"]},
    # Its hint has reasons.
    {
        "rows": [[[1, "b"]], [[1, "r"]], [[1, "r"]]],
        "columns": [[[1, "b"]], [[1, "r"]], [[1, "r"]]],
        "palette": {"r": "#d02020", "b": "#2040c0"},
    },
]


def write_json(path, value):
    path.write_text(json.dumps(value, indent=0, ensure_ascii=False) + "\n", encoding="utf-8")


def write_formats(stored, earlier):
    """Writes a puzzle in every format, and returns what each file reads as."""
    plain, color = (nonokit.read(earlier / name) for name in ("plain.json", "color.json"))
    readings = {}
    for format in FORMATS.split():
        for stem, puzzle in ("plain", plain), ("color", color):
            if (stem, format) == ("plain", "rosetta"):
                puzzle = nonokit.read(earlier / "plain.rosetta")  # It cannot hold an empty line.
            path = stored / f"{stem}.{EXTENSIONS.get(format, format)}"
            try:
                nonokit.write(puzzle, path, format)
            except nonokit.PuzzleError:
                assert puzzle is color, f"{format} refuses a black-and-white puzzle"
            else:
                readings[path.name] = repr(nonokit.read(path))
    return readings


def write_inputs(stored, earlier):
    lines = (earlier / "collection.jsonl").read_text(encoding="utf-8").splitlines()
    lines += [line for line in map(json.dumps, MORE_PUZZLES) if line not in lines]
    (stored / "collection.jsonl").write_text("\n".join(lines) + "\n", encoding="utf-8")
    (stored / "impossible.json").write_text('{"rows": [[2], []], "columns": [[2], []]}\n')
    (stored / "ambiguous.grid").write_text("#....\n.#...\n...##\n...##\n.####\n")

    cat = nonokit.library_puzzles()["cat-10"]
    marks = nonokit.Grid([*cat.goal.rows[:5], *["?" * cat.width] * (cat.height - 5)])
    misprinted = nonokit.Puzzle([*cat.rows[:-1], [cat.rows[-1][0].length - 1]], cat.columns)
    for name, puzzle, grid in ("screenshot", cat, marks), ("misprint", misprinted, None):
        sheet = Image.open(io.BytesIO(nonokit.render(puzzle, grid, format="png", cell=30)))
        ImageOps.expand(sheet.convert("L"), 40, "white").save(stored / f"{name}.png", optimize=True)


def write_results(stored):
    """Writes check reports and seeded puzzles, and returns the options that gave each file."""
    for report in "report.jsonl", "report.csv":
        surface.nonokit_says("check", "collection.jsonl", "-o", report, folder=stored)
    seeds = {f"seeded-{name}.jsonl": options for name, options in SEEDED.items()}
    for name, options in seeds.items():
        done = surface.nonokit_says("generate", *options.split(), "-o", name, folder=stored)
        done.check_returncode()
    return seeds


def code_on_each_page(checkout):
    for page in checkout / "README.md", *checkout.glob("docs/*.md"):
        if page.name not in DEVELOPERS_PAGES:
            yield " ".join(re.findall(r"(?s)```.*?```|`.*?`", page.read_text(encoding="utf-8")))


def documented_surface(checkout, stored):
    pages = list(code_on_each_page(checkout))
    # A page may speak of a class by the attribute that holds its objects, such as `doubts`.
    names_on_each_page = [
        {form for name in re.findall(r"\w+", page.lower()) for form in (name, name.rstrip("s"))}
        for page in pages
    ]
    code = " ".join(pages)
    names, options = set(re.findall(r"\w+", code)), set(re.findall(r"--?[a-z][a-z-]*", code))

    def shows_python(line):
        subject, _, parameter = line.replace(" is a ", ".").partition("(")
        if parameter and re.fullmatch(r"[A-Z]\w+", subject) and f"nonokit.{subject}(" not in code:
            return False  # Programs receive objects of this class, and do not make them.
        if " unpacks as " in line or " = " in line:
            return True
        needed = set(re.findall(r"\w+", subject))
        if not re.match(r"\d+: \w+\)|$", parameter):  # A required argument may go unnamed.
            needed.add(re.search(r"[a-z_]+", parameter)[0])
        needed = {name.lower() for name in needed}
        return any(needed <= shown for shown in names_on_each_page)

    def shows_field(line):
        return " exits with " in line or set(re.findall(r"\.(\w+)", line)) <= names

    return {
        "python": sorted(set(filter(shows_python, surface.python_surface()))),
        "flags": sorted({line for line in surface.flags() if line.split()[1] in options}),
        "json": sorted(set(filter(shows_field, surface.json_fields(stored)))),
    }


def main(checkout):
    folder, earlier = surface.HERE / nonokit.__version__, surface.RELEASES[-1] / "stored"
    stored = folder / "stored"
    stored.mkdir(parents=True)
    write_json(folder / "readings.json", write_formats(stored, earlier))
    write_inputs(stored, earlier)
    write_json(folder / "seeds.json", write_results(stored))
    write_json(folder / "surface.json", documented_surface(checkout, stored))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
