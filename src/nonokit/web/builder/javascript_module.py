"""The JavaScript module at the site's root, and what makes that folder an npm package."""

import json
from collections.abc import Mapping
from pathlib import Path

from nonokit.version import __version__
from nonokit.web.builder.bundling import bundle

# Node takes a file of this name for a module wherever it is copied.
_AS_MJS = "--out-extension:.js=.mjs"
_NPM_PACKAGE = {
    "name": "nonokit",
    "version": __version__,
    "description": "Solves, explains and generates nonograms, in Node and in browsers",
    "license": "MIT",
    "type": "module",
    "exports": {
        ".": {
            "types": "./nonokit.d.mts",
            "module": "./nonokit.bundler.mjs",
            "default": "./nonokit.mjs",
        }
    },
    # Pyodide mentions this package, and never loads it. Vite's dev server would look for it.
    "browser": {"ws": False},
    "engines": {"node": ">=18"},
}


def python_paths(app: str, pyodide: str) -> dict[str, str]:
    """Where the files that `hint` and `generate` need lie, given the two folders that hold them."""
    return {
        "worker": f"{app}/module-worker.mjs",
        "snapshot": f"{app}/snapshot.bin",
        "sources": f"{app}/nonokit.zip",
        "loader": f"{pyodide}/pyodide.mjs",
        "runtime": f"{pyodide}/pyodide.asm.mjs",
        "interpreter": f"{pyodide}/interpreter.bin",
        "standardLibrary": f"{pyodide}/python_stdlib.zip",
    }


def module_files(esbuild: Path, source: Path, python: Mapping[str, str]) -> dict[str, bytes]:
    """The module is not minified, since other people's tools read it."""
    paths = {name: f"./{path}" for name, path in python.items()}
    # A bundler copies a file only if its path is spelt out where the URL is made.
    spelt_out = {f"PYTHON_PATHS.{name}": path for name, path in paths.items()}
    constants = {"PYTHON_PATHS": paths, **spelt_out}
    entries = {"nonokit": "engine/nonokit.mjs", "nonokit.bundler": "js/module/for-bundlers.js"}
    return bundle(esbuild, source, entries, _AS_MJS, constants=constants).files


def worker_files(esbuild: Path, source: Path, constants: Mapping[str, object]) -> dict[str, bytes]:
    """For the build's folder: the pages' worker for the core, and the module's for Python."""
    for_pages = bundle(esbuild, source, {"nonokit": "engine/worker.js"}, _AS_MJS, "--minify")
    # Vite would turn a smaller file into a data: URL, which a page may forbid, so this stays long.
    entry = {"module-worker": "js/module/worker.js"}
    return for_pages.files | bundle(esbuild, source, entry, _AS_MJS, constants=constants).files


def npm_files(source: Path, python: Mapping[str, str]) -> dict[str, bytes]:
    """The module's types and its package.json."""
    own = "nonokit.mjs", "nonokit.bundler.mjs", "nonokit.d.mts", "nonokit.wasm", "licenses"
    # Without the slash, npm would take a file of that name from any folder.
    files = [f"/{path}" for path in (*own, *python.values())]
    return {
        "nonokit.d.mts": (source / "engine/nonokit.d.mts").read_bytes(),
        "package.json": json.dumps(_NPM_PACKAGE | {"files": files}, indent=2).encode() + b"\n",
    }
