"""`nonokit web`: building, caching and serving."""

import os
import shutil
import socket
import subprocess
import sys
import zipfile
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import nonokit
from nonokit.web.builder import steps_page, toolchain
from nonokit.web.builder.building import SOURCE, build_site
from nonokit.web.builder.bundling import bundle
from tests.support.command import COMMAND, environment, run


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_a_second_build_needs_no_tools_and_gives_the_same_site(site, tmp_path):
    (tmp_path / "CNAME").write_text("mine")
    done = run("web", "--build", tmp_path, PATH="")
    assert (done.returncode, len(done.stderr.splitlines())) == (0, 1)
    (tmp_path / "index.html").write_text("from an earlier build")
    build_site(tmp_path)
    assert contents(tmp_path) == contents(site) | {Path("CNAME"): b"mine"}


def test_a_build_overwrites_nothing_but_a_site(site, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    for place, cause in (tmp_path, "is in the way"), (tmp_path / "index.html", "is a file"):
        done = run("web", "--build", place)
        assert done.returncode == 2
        assert f"index.html {cause}" in done.stderr
    assert contents(tmp_path) == {Path("index.html"): b"mine"}


def test_a_build_keeps_the_one_before_it_and_no_older(site, tmp_path):
    for age, name in enumerate(["last", "older", "oldest"]):
        (tmp_path / "app" / name).mkdir(parents=True)
        (tmp_path / "app" / name / "nonokit.zip").touch()
        os.utime(tmp_path / "app" / name / "nonokit.zip", (1e9 - age, 1e9 - age))
    (tmp_path / "app/mine").mkdir()
    build_site(tmp_path)
    (build,) = (site / "app").iterdir()
    assert {path.name for path in (tmp_path / "app").iterdir()} == {build.name, "last", "mine"}


def test_the_browser_gets_the_package_but_no_native_code(site):
    with zipfile.ZipFile(next(site.glob("app/*/nonokit.zip"))) as archive:
        names = archive.namelist()
        assert archive.read("nonokit/__init__.py") == Path(nonokit.__file__).read_bytes()
    assert not {Path(name).suffix for name in names} & {".so", ".dll", ".dylib", ".hpp", ".pyc"}


def test_the_page_of_steps_lists_exactly_the_scripts_that_it_imports(site):
    bundled = bundle(toolchain.esbuild(print), SOURCE, {"page": steps_page.SCRIPTS[0]})
    assert sorted(steps_page.SCRIPTS) == bundled.sources


def test_a_script_with_a_fault_fails_the_build_with_the_cause(site, tmp_path):
    (tmp_path / "main.js").write_text('import "./absent.js";')
    with pytest.raises(nonokit.NonogramError, match=r'Could not resolve "\./absent\.js"'):
        bundle(toolchain.esbuild(print), tmp_path, {"main": "main.js"})


def test_without_npm_the_first_build_says_what_to_install(tmp_path):
    done = run("web", "--build", tmp_path / "site", PATH="", NONOKIT_CACHE=str(tmp_path / "cache"))
    assert done.returncode == 2
    assert done.stderr.endswith("so install Node.js first\n")
    assert not (tmp_path / "site").exists()


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The core's source where a wheel has it, and a stand-in compiler that copies its input."""
    shutil.copytree(toolchain.core_source(), tmp_path / "nonokit/core")
    (tmp_path / "ziglang.py").write_text(
        "import shutil, sys\n"
        "source = open(sys.argv[-3]).read()\n"
        "sys.exit(source) if source.startswith('error') else shutil.copy(*sys.argv[-3::2])\n"
    )
    monkeypatch.setattr(toolchain, "PACKAGE", tmp_path / "nonokit")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("NONOKIT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "nonokit/core"


def test_the_core_is_compiled_again_only_when_its_source_changes(installed):
    said = []
    first = toolchain.core_module(said.append)
    assert first.read_bytes() == (installed / "nonokit.cpp").read_bytes()
    assert (toolchain.core_module(said.append), len(said)) == (first, 1)
    (installed / "lines/line.hpp").write_text("changed")
    assert toolchain.core_module(said.append) != first
    assert len(said) == 2


def test_a_failed_compile_is_reported_and_not_kept(installed, tmp_path):
    (installed / "nonokit.cpp").write_text("error: no such type")
    with pytest.raises(nonokit.NonogramError, match="did not compile: error: no such type"):
        toolchain.core_module(print)
    assert contents(tmp_path / "cache") == {}


def test_without_ziglang_the_extra_is_named(installed, monkeypatch):
    monkeypatch.setitem(sys.modules, "ziglang", None)
    with pytest.raises(nonokit.MissingExtraError, match=r"\[web\]"):
        toolchain.core_module(print)


def test_the_command_serves_on_loopback(site, tmp_path):
    command = [*COMMAND, "web", "--port", "0"]
    env = environment(TMPDIR=str(tmp_path))
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = urlsplit(server.stdout.readline().strip())
            assert address.hostname == "127.0.0.1"
            connection = HTTPConnection(address.netloc, timeout=30)
            connection.request("GET", "/nonokit.wasm")
            with connection.getresponse() as response:
                assert response.headers["Content-Type"] == "application/wasm"
                assert response.read() == (site / "nonokit.wasm").read_bytes()
        finally:
            server.terminate()


def test_a_port_that_cannot_be_used_is_reported():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        busy = run("web", "--port", port)
    assert busy.returncode == 2
    assert f"cannot serve on port {port}" in busy.stderr
    assert "is not a port" in run("web", "--port", "70000").stderr
