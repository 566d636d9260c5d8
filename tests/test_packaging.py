"""What the build puts in each package, with a stand-in compiler. `.ci/run` does real installs."""

import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from packaging.tags import mac_platforms, platform_tags

import hatch_build
import nonokit
from nonokit.engine import binding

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
    (folder / "src/nonokit/engine" / hatch_build.LIBRARY).write_text("stale")
    return folder


def backend(folder, call, compiler=(sys.executable, "-c", COMPILER)):
    """Calls the build back end as pip does, and returns its answer as text."""
    command = [sys.executable, "-c", f"from hatchling.build import *; print({call})"]
    with TemporaryDirectory() as stand_ins:
        # Windows always builds with zig, so that has a stand-in too.
        Path(stand_ins, "ziglang.py").write_text(COMPILER)
        env = os.environ | {"CXX": shlex.join(compiler), "PYTHONPATH": stand_ins}
        return subprocess.check_output(command, cwd=folder, env=env, text=True).strip()


def wheel_of(folder):
    name = backend(folder, "build_wheel('dist')")
    with zipfile.ZipFile(folder / "dist" / name) as wheel:
        assert len(set(wheel.namelist())) == len(wheel.namelist())
        return name, {path: wheel.read(path) for path in wheel.namelist()}


def test_the_wheel_has_a_fresh_library_and_the_core_source(project):
    name, files = wheel_of(project)
    assert name.startswith(f"nonokit-{nonokit.__version__}-py3-none-")
    assert name.removesuffix(".whl").rpartition("-")[2] in platform_tags()
    assert f"nonokit/engine/{binding._NAME}" in files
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
    assert ("ziglang" in backend(project, call)) == (sys.platform == "win32")
    assert "ziglang" in backend(project, call, [str(project / "missing")])
    assert "ziglang" in backend(project, call, [])


@pytest.fixture
def mac(monkeypatch):
    """Makes this machine a Mac, whose Python was built for two architectures and an old system."""

    def become(version, machine, **variables):
        monkeypatch.setattr(sys, "platform", "darwin")
        monkeypatch.setattr(platform, "mac_ver", lambda: (version, ("", "", ""), machine))
        monkeypatch.setattr(platform, "machine", lambda: machine)
        monkeypatch.setattr(sysconfig, "get_platform", lambda: "macosx-10.13-universal2")
        for name in "MACOSX_DEPLOYMENT_TARGET", "ARCHFLAGS":
            monkeypatch.setenv(name, variables.get(name, ""))

    return become


@pytest.mark.parametrize(
    ("version", "machine", "asked", "oldest"),
    [
        ("14.6.1", "arm64", "", "14.0"),
        ("26.1", "arm64", "", "26.0"),
        ("13.7", "x86_64", "", "13.0"),
        ("10.15.7", "x86_64", "", "10.15"),
        ("14.6", "arm64", "14.6", "14.0"),
        ("15.2", "arm64", "13", "13.0"),
        ("15.2", "arm64", "10.13", "11.0"),
        ("15.2", "x86_64", "10.13", "10.13"),
    ],
)
def test_a_mac_accepts_its_tag_and_the_compiler_keeps_to_it(mac, version, machine, asked, oldest):
    mac(version, machine, MACOSX_DEPLOYMENT_TARGET=asked)
    tag, flags = hatch_build.target(is_zig=False)
    assert tag in mac_platforms()
    assert tag == f"macosx_{oldest.replace('.', '_')}_{machine}"
    assert flags == ["-arch", machine, f"-mmacosx-version-min={oldest}"]
    processor = {"arm64": "aarch64", "x86_64": "x86_64"}[machine]
    assert hatch_build.target(is_zig=True) == (tag, ["-target", f"{processor}-macos.{oldest}"])


def test_a_wheel_is_universal_only_when_both_architectures_are_compiled(mac):
    mac("14.6", "arm64", ARCHFLAGS="-arch x86_64 -arch arm64")
    tag, flags = hatch_build.target(is_zig=False)
    assert all(tag in mac_platforms((14, 6), machine) for machine in ("arm64", "x86_64"))
    assert flags[:4] == ["-arch", "arm64", "-arch", "x86_64"]
    with pytest.raises(ValueError, match="two architectures"):
        hatch_build.target(is_zig=True)
