"""`nonokit web`: building, caching and serving."""

import hashlib
import os
import re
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
from nonokit.web.builder.cache import cache_folder
from nonokit.web.builder.downloads import Wheel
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


def cache_without(tmp_path, file_name):
    """A copy of the usual cache of downloads, with one of them missing."""
    downloads = tmp_path / "cache/downloads"
    downloads.mkdir(parents=True)
    for folder in cache_folder().glob("esbuild-*"):
        shutil.copytree(folder, downloads.with_name(folder.name))
    for path in (cache_folder() / "downloads").glob("*.*"):
        if not path.name.startswith(file_name):
            shutil.copy(path, downloads)
    return downloads.parent


@pytest.mark.parametrize("part", ["onnxruntime-web", "python-calamine"])
def test_a_part_that_cannot_be_fetched_fails_the_build_and_spares_the_site(site, tmp_path, part):
    earlier = tmp_path / "site"
    (earlier / "app/earlier").mkdir(parents=True)
    (earlier / "app/earlier/nonokit.zip").touch()
    (earlier / "index.html").write_text("from an earlier build")
    before = contents(earlier)
    offline = {"PIP_NO_INDEX": "1", "PIP_NO_CACHE_DIR": "1", "PATH": ""}
    done = run(
        "web", "--build", earlier, NONOKIT_CACHE=str(cache_without(tmp_path, part)), **offline
    )
    assert done.returncode == 2
    assert part in done.stderr.splitlines()[-1]
    assert contents(earlier) == before


def test_a_download_is_used_only_with_its_pinned_hash(tmp_path, monkeypatch):
    monkeypatch.setenv("NONOKIT_CACHE", str(tmp_path))
    wheel = Wheel("part", "1.0", hashlib.sha256(b"as published").hexdigest())
    served = iter([b"altered", b"as published"])
    monkeypatch.setattr(
        Wheel, "fetch", lambda _, folder: (folder / "a.whl").write_bytes(next(served))
    )
    with pytest.raises(nonokit.NonogramError, match=r"part 1\.0 does not match its pinned hash"):
        wheel.path(print)
    assert contents(tmp_path) == {}
    assert wheel.path(print).read_bytes() == b"as published"
    wheel.path(print).write_bytes(b"damaged in the cache")
    with pytest.raises(nonokit.NonogramError, match="does not match its pinned hash"):
        wheel.path(print)


def test_an_altered_bundler_is_not_run(site, tmp_path, monkeypatch):
    (tmp_path / "downloads").mkdir()
    shutil.copy(next(cache_folder().glob("downloads/esbuild-*")), tmp_path / "downloads")
    altered = tmp_path / toolchain.esbuild(print).relative_to(cache_folder())
    altered.parent.mkdir()
    altered.write_bytes(b"altered")
    monkeypatch.setenv("NONOKIT_CACHE", str(tmp_path))
    with pytest.raises(nonokit.NonogramError, match="esbuild's program does not match"):
        toolchain.esbuild(print)


LICENSE_WORDS = {
    "nonokit": "The nonokit authors",
    "c-libraries": "Apache License",
    "pyodide": "Mozilla Public License Version 2.0",
    "cpython": "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
    "charset-normalizer": "Permission is hereby granted",
    "olefile": "Philippe Lagadec",
    "python-calamine": "Johann Tuffe",
    "numpy": "NumPy Developers",
    "onnxruntime": "Copyright (c) Microsoft Corporation",
    "libheif": "GNU LESSER GENERAL PUBLIC LICENSE",
}


def test_the_site_carries_the_licence_of_each_part_and_links_to_it(site):
    page = (site / "licenses.html").read_text(encoding="utf-8")
    assert sorted(re.findall(r'href="licenses/(.*?)\.txt"', page)) == sorted(LICENSE_WORDS)
    for part, words in LICENSE_WORDS.items():
        text = (site / f"licenses/{part}.txt").read_text(encoding="utf-8")
        assert words in text
        assert "<copyright holders>" not in text
    assert 'href="licenses.html"' in (site / "play.html").read_text(encoding="utf-8")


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
