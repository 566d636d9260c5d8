"""The site, built and served on loopback, with a Chromium to visit it."""

import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from bench.errors import BenchError
from nonokit.web.builder.building import build_site
from nonokit.web.builder.serving import Server

if TYPE_CHECKING:
    from playwright.sync_api import Browser


@contextmanager
def served_site() -> Iterator[tuple["Browser", str]]:
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        raise BenchError("this needs chromium on PATH")
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), 0) as server:
        build_site(Path(folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with sync_playwright() as playwright:
            options = ["--disable-gpu", "--disable-background-networking"]
            yield playwright.chromium.launch(executable_path=chromium, args=options), server.address
        server.shutdown()
