"""The JavaScript module at the site's root, and what makes that folder an npm package."""

import json
from pathlib import Path

from nonokit.version import __version__
from nonokit.web.builder import toolchain
from nonokit.web.builder.bundling import bundle
from nonokit.web.builder.cache import Say

_NPM_PACKAGE = {
    "name": "nonokit",
    "version": __version__,
    "description": "A fast nonogram solver for Node and browsers",
    "license": "MIT",
    "type": "module",
    "exports": {".": {"types": "./nonokit.d.mts", "default": "./nonokit.mjs"}},
    "files": ["nonokit.mjs", "nonokit.d.mts", "nonokit.wasm", "licenses"],
    "engines": {"node": ">=18"},
}


def module_files(esbuild: Path, source: Path, say: Say) -> dict[str, bytes]:
    """The module and its core. It is not minified, since other people's tools read it."""
    entry = {"nonokit": "engine/nonokit.mjs"}
    files = bundle(esbuild, source, entry, "--out-extension:.js=.mjs").files
    return files | {"nonokit.wasm": toolchain.core_module(say).read_bytes()}


def npm_files(source: Path) -> dict[str, bytes]:
    """The module's types and its package.json."""
    return {
        "nonokit.d.mts": (source / "engine/nonokit.d.mts").read_bytes(),
        "package.json": json.dumps(_NPM_PACKAGE, indent=2).encode() + b"\n",
    }
