"""The rules of the package's layout."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path
from typing import get_origin

import pytest

import nonokit

ROOT = Path(nonokit.__file__).parent
MODULES = sorted(path.relative_to(ROOT) for path in ROOT.rglob("*.py"))

# From the top down. A module imports from its own layer and from those below it.
LAYERS = [
    ("__main__", "cli"),
    ("__init__",),
    ("web",),
    ("batch", "review"),
    ("scanning", "course"),
    ("author", "library", "printing"),
    ("typos",),
    ("logic",),
    ("formats",),
    ("engine",),
    ("drawing",),
    ("triddler", "hexagon", "blots"),
    (
        "puzzle",
        "packed",
        "clues",
        "caps",
        "palette",
        "variants",
        "grid",
        "geometry",
        "chosen_cells",
    ),
    ("arguments", "bitsets", "errors", "remedies", "extras", "version"),
]
DEPTH = {place: depth for depth, places in enumerate(LAYERS) for place in places}
# The model's Jupyter display imports drawing when it is called.
DISPLAY_METHODS = ("_repr_svg_", "_repr_html_", "_repr_png_", "_repr_mimebundle_")
# These modules import the others in a folder by name, which no import statement shows.
LOADED_BY_NAME = {
    "nonokit.formats.registry": "nonokit.formats.kinds.",
    "nonokit.cli.__init__": "nonokit.cli.commands.",
}


def imports(node, package, function=None):
    """The full name of everything imported, with the function in which that happens."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import):
            yield from ((alias.name, function) for alias in child.names)
        elif isinstance(child, ast.ImportFrom):
            module = resolve_name("." * child.level + (child.module or ""), package)
            yield from ((f"{module}.{alias.name}", function) for alias in child.names)
        else:
            inside = child.name if isinstance(child, ast.FunctionDef) else function
            yield from imports(child, package, inside)


def upward_imports(module, source):
    depth, found = DEPTH[module.with_suffix("").parts[0]], []
    for name, function in imports(ast.parse(source), ".".join(["nonokit", *module.parent.parts])):
        package, place, *_ = [*name.split("."), "__init__"]
        display = place == "drawing" and function in DISPLAY_METHODS
        if package == "nonokit" and DEPTH.get(place, DEPTH["__init__"]) < depth and not display:
            found.append(name)
    return found


@pytest.mark.parametrize("module", MODULES, ids=str)
def test_imports_point_down(module):
    assert upward_imports(module, (ROOT / module).read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    "source",
    ["import nonokit", "from nonokit import solve", "def f():\n from ..logic import hints"],
)
def test_an_upward_import_is_noticed(source):
    assert upward_imports(Path("formats/new.py"), source)


def import_graph(sources):
    """What each module imports, whether at its top, in a function or only for type checking."""
    names = {".".join(["nonokit", *path.with_suffix("").parts]): path for path in sources}
    graph = {}
    for name, path in names.items():
        found = {
            imported
            for imported, function in imports(ast.parse(sources[path]), name.rpartition(".")[0])
            if function not in DISPLAY_METHODS
        }
        if folder := LOADED_BY_NAME.get(name):
            found |= {other for other in names if other.startswith(folder)}
        graph[name.removesuffix(".__init__")] = found
    # A name that is not a module's is one that was imported from a module.
    return {
        name: graph.keys() & {one if one in graph else one.rpartition(".")[0] for one in found}
        for name, found in graph.items()
    }


def test_no_modules_import_one_another_in_a_circle():
    graph = import_graph({path: (ROOT / path).read_text(encoding="utf-8") for path in MODULES})
    assert "nonokit.formats.kinds.json" in graph["nonokit.formats.registry"]
    TopologicalSorter(graph).prepare()  # This raises an error that lists any circle.


@pytest.mark.parametrize(
    "back",
    [
        "import nonokit.formats.registry",
        "from nonokit.formats import registry",
        "def f():\n from ..registry import named",
        "if TYPE_CHECKING:\n from nonokit.formats.registry import named",
    ],
)
def test_a_circle_is_noticed(back):
    graph = import_graph({Path("formats/registry.py"): "", Path("formats/kinds/new.py"): back})
    with pytest.raises(CycleError):
        TopologicalSorter(graph).prepare()


def test_the_three_lists_of_public_names_agree():
    lazy = [f"nonokit.{home}.{n}" for home, names in nonokit._HOMES.items() for n in names.split()]
    tree = ast.parse((ROOT / "__init__.py").read_text(encoding="utf-8"))
    typed = [name for name, _ in imports(tree, "nonokit") if name.startswith("nonokit.")]
    assert sorted([*lazy, "nonokit.version.__version__"]) == sorted(typed)
    assert sorted(name.rpartition(".")[2] for name in lazy) == sorted(nonokit.__all__)
    values = {name: getattr(nonokit, name) for name in nonokit.__all__}
    assert all(get_origin(value) or value.__name__ == name for name, value in values.items())
    assert not hasattr(nonokit, "no_such_name")


def test_no_module_shares_a_name_with_a_public_function():
    # Importing it would replace the function, as both are attributes of the package.
    assert not {module.with_suffix("").parts[0] for module in MODULES} & set(nonokit.__all__)


def test_every_error_is_a_nonogram_error():
    errors = [getattr(nonokit, name) for name in nonokit.__all__ if name.endswith("Error")]
    assert {error for error in errors if issubclass(error, nonokit.NonogramError)} == set(errors)
