"""What the build puts in each package, with a stand-in compiler. `.ci/run` does real installs."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

import nonokit

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows always builds with zig")

ROOT = Path(__file__).parents[1]
# Its "library" is a copy of the source, which shows what was compiled and when.
COMPILER = """
import shutil, sys
if "-o" in sys.argv:
    source, _, library = sys.argv[-3:]
    shutil.copy(source, library)
"""


@pytest.fixture
def project(tmp_path):
    """A copy of what a build needs, with a stale library in it."""
    folder = tmp_path / "project"
    for name in "src", "core":
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("libnonokit.*"))
    for name in "pyproject.toml", "hatch_build.py", "README.md", "LICENSE", ".gitignore":
        shutil.copy(ROOT / name, folder)
    suffix = ".dylib" if sys.platform == "darwin" else ".so"
    (folder / f"src/nonokit/engine/libnonokit{suffix}").write_text("stale")
    return folder


def backend(folder, call, compiler=(sys.executable, "-c", COMPILER)):
    """Calls the build back end as pip does, and returns its answer as text."""
    command = [sys.executable, "-c", f"from hatchling.build import *; print({call})"]
    env = os.environ | {"CXX": shlex.join(compiler)}
    return subprocess.check_output(command, cwd=folder, env=env, text=True).strip()


def wheel_of(folder):
    name = backend(folder, "build_wheel('dist')")
    with zipfile.ZipFile(folder / "dist" / name) as wheel:
        assert len(set(wheel.namelist())) == len(wheel.namelist())
        return name, {path: wheel.read(path) for path in wheel.namelist()}


def test_the_wheel_has_a_fresh_library_and_the_core_source(project):
    name, files = wheel_of(project)
    assert name.startswith(f"nonokit-{nonokit.__version__}-py3-none-")
    assert not name.endswith("-any.whl")
    libraries = [content for path, content in files.items() if "engine/libnonokit" in path]
    assert libraries == [(project / "core/nonokit.cpp").read_bytes()]
    sources = [path.relative_to(project).as_posix() for path in project.glob("core/**/*.*")]
    assert {f"nonokit/{path}" for path in sources} <= set(files)
    assert "nonokit/py.typed" in files


def test_nothing_heavy_is_required(project):
    metadata = wheel_of(project)[1][f"nonokit-{nonokit.__version__}.dist-info/METADATA"].decode()
    needs = re.findall(r"(?m)^Requires-Dist: ([\w-]+)[^;\n]*$", metadata)
    assert needs == [
        "charset-normalizer",
        "filelock",
        "olefile",
        "platformdirs",
        "python-calamine",
        "rich",
    ]


def test_the_sdist_has_no_library_and_builds_the_same_wheel(project, tmp_path):
    name = backend(project, "build_sdist('dist')")
    with tarfile.open(project / "dist" / name) as sdist:
        assert not any("libnonokit" in path for path in sdist.getnames())
        sdist.extraction_filter = getattr(tarfile, "data_filter", None)
        sdist.extractall(tmp_path)
    assert wheel_of(tmp_path / name.removesuffix(".tar.gz")) == wheel_of(project)


def test_an_editable_install_rebuilds_the_core_in_place(project):
    (project / "core/nonokit.cpp").write_text("changed")
    backend(project, "build_editable('dist')")
    assert [path.read_text() for path in project.rglob("libnonokit.*")] == ["changed"]


@pytest.mark.parametrize("kind", ["wheel", "editable"])
def test_zig_is_asked_for_only_without_a_compiler(project, kind):
    call = f"get_requires_for_build_{kind}()"
    assert "ziglang" not in backend(project, call)
    assert "ziglang" in backend(project, call, [str(project / "missing")])
    assert "ziglang" in backend(project, call, [])
