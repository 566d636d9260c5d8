"""The page that puts one playable puzzle in a frame on someone else's page.

Its script, its styles and the core are all inside it. In a sandbox, a page may load no module and
read no file from a plain host. A copy in a cache also goes on working once its build is gone.
"""

import hashlib
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from string import Template

from nonokit.web.builder.bundling import bundle
from nonokit.web.builder.pages import shared_parts

# A script that is no module has no address of its own, and needs one to find Python's files.
_AS_PLAIN_SCRIPT = (
    "--format=iife",
    "--banner:js=const buildUrl = new URL(document.body.dataset.build, location.href).href;",
    "--define:import.meta.url=buildUrl",
)


def embedded_page(
    esbuild: Path, source: Path, app: str, core: bytes, constants: Mapping[str, object]
) -> bytes:
    """`app` is the build's folder within the site, and `core` is gzipped."""
    entry = {"embed": "js/embed/main.js"}
    scripts = bundle(esbuild, source, entry, "--minify", *_AS_PLAIN_SCRIPT, constants=constants)
    script = scripts.files["embed.js"]
    styles = bundle(esbuild, source, {"embed": "css/embed.css"}, "--minify").files["embed.css"]
    template = Template((source / "pages/embed.html").read_text(encoding="utf-8"))
    return template.substitute(
        shared_parts(source),
        app=app,
        core=b64encode(core).decode(),
        script=script.decode(),
        script_hash=_policy_hash(script),
        styles=styles.decode(),
        styles_hash=_policy_hash(styles),
    ).encode()


def _policy_hash(content: bytes) -> str:
    """By this, the page's Content Security Policy allows its own script or styles and no others."""
    return f"sha256-{b64encode(hashlib.sha256(content).digest()).decode()}"
