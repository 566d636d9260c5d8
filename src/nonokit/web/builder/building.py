"""Assembles the static site.

Each build has a folder of its own under `app/`, named by a digest, so that no cache can give a page
the scripts of another build. Pyodide and the scanner seldom change, and have their own folders.
"""

import gzip
import shutil
from pathlib import Path

from nonokit.formats.files.saving import whole_file
from nonokit.logic.colors import COLOR_WORDS
from nonokit.web.builder import (
    content,
    course,
    installing,
    javascript_module,
    licenses,
    snapshot,
    toolchain,
)
from nonokit.web.builder.bundling import bundle
from nonokit.web.builder.cache import Say, SiteError, digest
from nonokit.web.builder.collection.editions import Edition, stock_edition
from nonokit.web.builder.collection.library_files import library_files
from nonokit.web.builder.downloads import CALAMINE, PYODIDE
from nonokit.web.builder.embedded_page import embedded_page
from nonokit.web.builder.pages import PAGES, site_pages, styles_of

Files = dict[str, bytes]

SOURCE = Path(__file__).parents[1] / "app"
# Every build has this file, so it shows that a folder holds a site.
_MARKER = "nonokit.zip"
# The pages go into the digest that names the build's folder, so they have this until it is known.
_UNNAMED_APP = "app/BUILD"

_PAGE_SCRIPTS = {
    "solve": "js/solve/main.js",
    "play": "js/play/main.js",
    "make": "js/make/main.js",
    "learn": "js/learn/main.js",
    "keeping": "js/keeping/main.js",
    "offline-copy": "js/offline-copy.js",
    # Tests and benchmarks import this one, to call the page's own Python.
    "python": "js/python.js",
}
_EARLY_SCRIPTS = {"invitation": "js/learn/invitation.js", "entrance": "js/entrance.js"}
_WORKERS = {
    "python-worker": "js/pyodide/worker.js",
    "snapshot-worker": "js/pyodide/snapshot-worker.js",
    "heic-worker": "js/scan/heic-worker.js",
}


def build_site(
    folder: Path, say: Say = lambda message: None, edition: Edition | None = None
) -> None:
    """Writes the site into a folder. It replaces an earlier site, and no other file.

    Every file is made before any is written, so a build that fails leaves the folder as it was.
    """
    if folder.exists() and not folder.is_dir():
        raise SiteError(f"{folder} is a file, and the site needs a folder")
    files = _site_files(say, edition or stock_edition())
    holds_site = any(folder.glob(f"app/*/{_MARKER}")) or (folder / _MARKER).exists()
    if not holds_site:
        for name in files:
            if (folder / name).exists():
                raise SiteError(f"{folder / name} is in the way, so choose another folder")
    # The marker goes first, so that a build that was broken off can be done again. The rest keep
    # their order, in which no file comes before one that it names.
    for name in sorted(files, key=lambda name: not name.endswith(_MARKER)):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with whole_file(folder / name) as file:
            file.write(files[name])
    _remove_old_builds(folder, files)


def _remove_old_builds(folder: Path, files: Files) -> None:
    """The build before this one stays, for pages that are still open or in a browser's cache."""
    for marker in f"app/*/{_MARKER}", "scanner/*/finder.onnx":
        earlier = [
            path for path in folder.glob(marker) if path.relative_to(folder).as_posix() not in files
        ]
        for path in sorted(earlier, key=lambda path: path.stat().st_mtime)[:-1]:
            shutil.rmtree(path.parent)


def _site_files(say: Say, edition: Edition) -> Files:
    esbuild = toolchain.esbuild(say)
    pyodide, scanner = toolchain.pyodide_files(say), toolchain.scanner_files(say)
    license_texts = licenses.license_files(say)
    app = _python_files(pyodide, say)
    constants = {
        "COLOR_WORDS": COLOR_WORDS,
        "PYODIDE_VERSION": PYODIDE.version,
        "PYODIDE_LOCK": snapshot.empty_lock(pyodide),
        "SCANNER_VERSION": digest(scanner),
        "SITE_MARK": edition.mark,
    }
    styles = {name: f"css/{name}.css" for page in PAGES for name in styles_of(page)}
    scripts = bundle(esbuild, SOURCE, _PAGE_SCRIPTS, "--minify", "--splitting", constants=constants)
    # Programs may load these from the site's root. The pages use the copies of their own build.
    public = {"nonokit.wasm": toolchain.core_module(say).read_bytes()}
    app |= scripts.files | public | javascript_module.worker_files(esbuild, SOURCE, constants)
    app |= bundle(esbuild, SOURCE, _WORKERS | styles, "--minify", constants=constants).files
    # These scripts hold up a page until they have run, so they cannot be modules.
    app |= bundle(esbuild, SOURCE, _EARLY_SCRIPTS, "--minify", "--format=iife").files
    app |= course.lesson_files(app["nonokit.zip"], say)
    app["core.bin"] = gzip.compress(public["nonokit.wasm"], mtime=0)
    app |= library_files(edition.members, edition.calendar, edition.page) | content.examples()
    app["icon.svg"] = installing.icon_svg()
    installable = installing.app_files(edition)

    pyodide_folder = f"pyodide/{PYODIDE.version}"
    # The module names the build's folder, as the pages do.
    unnamed = javascript_module.python_paths(_UNNAMED_APP, pyodide_folder)
    pages = javascript_module.module_files(esbuild, SOURCE, unnamed)
    pages |= site_pages(SOURCE, _UNNAMED_APP, scripts, edition)
    pages["embed.html"] = embedded_page(esbuild, SOURCE, _UNNAMED_APP, app["core.bin"], constants)
    app_folder = f"app/{digest(app | installable | pages)}"
    kept_offline = (
        _within(pyodide_folder, _pyodide_files(pyodide))
        | _within(app_folder, app)
        | public
        | installable
        | {
            name: html.replace(_UNNAMED_APP.encode(), app_folder.encode())
            for name, html in pages.items()
        }
    )
    site = {"app": app_folder, "files": sorted(kept_offline)}
    service_worker = bundle(
        esbuild, SOURCE, {"offline": "service-worker.js"}, constants={"SITE": site}
    )
    python_paths = javascript_module.python_paths(app_folder, pyodide_folder)
    for_npm = javascript_module.npm_files(SOURCE, python_paths)
    scanner = _within(f"scanner/{constants['SCANNER_VERSION']}", scanner)
    unkept = license_texts | scanner | for_npm | edition.root_files()
    return unkept | kept_offline | service_worker.files


def _within(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def _pyodide_files(pyodide: Files) -> Files:
    # The gzipped files are named .bin, because some hosts would unpack a .gz on its way.
    names = "pyodide.mjs", "pyodide.asm.mjs", "python_stdlib.zip"
    files = {name: pyodide[name] for name in names}
    return files | {"interpreter.bin": snapshot.interpreter(pyodide)}


def _python_files(pyodide: Files, say: Say) -> Files:
    package = snapshot.package_zip()
    return {
        "nonokit.zip": package,
        "snapshot.bin": snapshot.snapshot(package, pyodide, say),
        "workbooks.zip": CALAMINE.path(say).read_bytes(),
    }
