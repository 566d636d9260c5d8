"""The tools and binary parts that the builder fetches or compiles. Each is made once and kept."""

import re
import sys
import sysconfig
import tarfile
from pathlib import Path
from zipfile import ZipFile

from nonokit.extras import require
from nonokit.web.builder.cache import Say, SiteError, cached, digest, node_program, run_tool

ESBUILD = "0.28.2"
# The site relies on the experimental snapshots of this very version. After a change, run the
# tests in all three browsers.
PYODIDE = "314.0.8"
CALAMINE = "0.12.0"
NUMPY = "2.6.0rc1"  # This is the first version that is published for Pyodide.
ONNX_RUNTIME = "1.31.1"
LIBHEIF = "1.23.7"
_WHEELS = "pyemscripten_2026_0_wasm32"  # Wheels for that Pyodide have this platform tag.
_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_ONNX_FILES = ("dist/ort.wasm.bundle.min.mjs", "dist/ort-wasm-simd-threaded.wasm")
_HEIF_FILES = ("libheif-wasm/libheif-bundle.mjs", "libheif-wasm/LICENSE")
_UNUSED_IN_NUMPY = r"^numpy/(.*/)?(tests|include|random|fft|f2py|testing)/|\.(pyi|pxd|a)$"
_FLAGS = (
    "--target=wasm32-wasi -mexec-model=reactor -std=c++20 -O3 -DNDEBUG -msimd128"
    " -ffp-contract=off -fno-exceptions -fno-rtti -fvisibility=hidden -s -w -Wl,--export-dynamic"
)
PACKAGE = Path(__file__).parents[2]


def esbuild(say: Say) -> Path:
    """The bundler is a native program, so once it has been fetched it needs no Node.js."""
    name = "esbuild.exe" if sys.platform == "win32" else "esbuild"

    def fetch(scratch: Path) -> None:
        npm = node_program("npm", "fetches esbuild")
        say(f"Fetching esbuild {ESBUILD} with npm (5 MB, once)...")
        # npm picks the package that holds the program for this platform.
        options = ["--prefix", ".", "--ignore-scripts", "--include=optional", "--no-audit"]
        command = [npm, "install", *options, f"esbuild@{ESBUILD}"]
        run_tool("npm could not fetch esbuild", command, scratch)
        program = next(scratch.glob(f"node_modules/@esbuild/**/{name}"), None)
        if program is None:
            raise SiteError("npm has no esbuild for this kind of machine")
        program.rename(scratch / name)

    return cached(f"esbuild-{ESBUILD}-{sysconfig.get_platform()}", [name], fetch)[0]


def pyodide_files(say: Say) -> dict[str, Path]:
    note = f"Fetching Pyodide {PYODIDE} with npm (6 MB, once)..."
    return {path.name: path for path in _from_npm("pyodide", PYODIDE, _PYODIDE_FILES, say, note)}


def workbook_reader(say: Say) -> Path:
    """python-calamine, as its makers build it for Pyodide."""

    def fetch(scratch: Path) -> None:
        say("Fetching the page's reader of workbooks with pip (1 MB, once)...")
        _wheel("python-calamine", CALAMINE, scratch).rename(scratch / "workbooks.zip")

    return cached(f"calamine-{CALAMINE}-{_WHEELS}", ("workbooks.zip",), fetch)[0]


def scanner_files(say: Say) -> list[Path]:
    """numpy, the runtime for the networks, the networks, and a decoder of HEIC with its licence."""

    def fetch_numpy(scratch: Path) -> None:
        say("Fetching numpy for the page's scanner with pip (5 MB, once)...")
        with (
            ZipFile(_wheel("numpy", NUMPY, scratch)) as wheel,
            ZipFile(scratch / "numpy.zip", "w") as slim,
        ):
            for member in wheel.infolist():
                if not re.search(_UNUSED_IN_NUMPY, member.filename):
                    slim.writestr(member, wheel.read(member))

    note = "Fetching {} for the page's scanner with npm (once)...".format
    return [
        *cached(f"numpy-{NUMPY}-{_WHEELS}", ("numpy.zip",), fetch_numpy),
        *_from_npm("onnxruntime-web", ONNX_RUNTIME, _ONNX_FILES, say, note("ONNX Runtime")),
        *_from_npm("libheif-js", LIBHEIF, _HEIF_FILES, say, note("libheif")),
        *sorted((PACKAGE / "scanning" / "models").glob("*.onnx")),
    ]


def _from_npm(
    package: str, version: str, members: tuple[str, ...], say: Say, note: str
) -> list[Path]:
    names = tuple(member.rpartition("/")[2] for member in members)

    def fetch(scratch: Path) -> None:
        npm = node_program("npm", f"fetches {package}")
        say(note)
        run_tool(f"npm could not fetch {package}", [npm, "pack", f"{package}@{version}"], scratch)
        with tarfile.open(scratch / f"{package}-{version}.tgz") as archive:
            for member, name in zip(members, names, strict=True):
                file = archive.extractfile(f"package/{member}")
                assert file
                (scratch / name).write_bytes(file.read())

    return cached(f"{package}-{version}", names, fetch)


def _wheel(package: str, version: str, scratch: Path) -> Path:
    target = ["--platform", _WHEELS, "--python-version", "3.14", "--only-binary", ":all:"]
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", *target]
    run_tool(f"pip could not fetch {package}", [*pip, f"{package}=={version}"], scratch)
    return next(scratch.glob("*.whl"))


def core_module(say: Say) -> Path:
    source = core_source()
    files = {
        path.relative_to(source).as_posix(): path.read_bytes() for path in source.rglob("*.[ch]*")
    }
    key = f"core-{digest(files | {'flags': _FLAGS.encode()})}"

    def compile_core(scratch: Path) -> None:
        require("ziglang", "web")
        say("Compiling the solver to WebAssembly (up to two minutes, once)...")
        zig = [sys.executable, "-m", "ziglang", "c++", *_FLAGS.split()]
        command = [*zig, f"-I{source}", str(source / "nonokit.cpp"), "-o", "nonokit.wasm"]
        run_tool("the solver did not compile", command, scratch)

    return cached(key, ("nonokit.wasm",), compile_core)[0]


def core_source() -> Path:
    """The core's folder: inside the package in a wheel, and beside `src` in a checkout."""
    for folder in PACKAGE / "core", PACKAGE.parents[1] / "core":
        if (folder / "nonokit.cpp").is_file():
            return folder
    raise SiteError("the solver's source is missing, so install nonokit again")
