"""The licences of everything in the site. licenses.toml lists the parts."""

import json
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from html import escape
from importlib.metadata import files as installed_files
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from nonokit.web.builder import downloads
from nonokit.web.builder.cache import Say, SiteError
from nonokit.web.builder.snapshot import DEPENDENCIES

FOLDER = "licenses"
_DIVIDER = f"\n\n{'=' * 78}\n\n"
# In an SPDX expression, these words are not the names of licences.
_NOT_LICENSES = r"\bWITH \S+|\bAND\b|\bOR\b|[()]"


class _Holder(NamedTuple):
    piece: str
    owner: str
    license: str
    """This is an SPDX expression, such as `MIT OR Apache-2.0`."""


def license_files(say: Say) -> dict[str, bytes]:
    """A text file for each part."""
    parts = _parts()
    texts = defaultdict(list, _packaged_texts(say))
    holders = {
        key: [_Holder(*row) for row in part["holders"]]
        for key, part in parts.items()
        if "holders" in part
    }
    holders["python-calamine"] = _crates(downloads.CALAMINE.path(say))
    standard = _standard_texts(
        _license_names(holder for some in holders.values() for holder in some), say
    )
    for key, some in holders.items():
        texts[key] += [_notice(some), *(standard[name] for name in _license_names(some))]
    for key in parts:
        if not texts[key]:
            raise SiteError(f"{key} is installed without its licence, so install it again with pip")
    # A host may not say that a text is UTF-8, and then a browser goes by this encoding's mark.
    return {f"{FOLDER}/{key}.txt": _DIVIDER.join(texts[key]).encode("utf-8-sig") for key in parts}


def license_list() -> str:
    """The HTML that names each part, and links to its licence and its source."""
    items = []
    for key, part in _parts().items():
        links = [f'<a href="{FOLDER}/{key}.txt">{escape(part["license"])}</a>']
        if "source" in part:
            links.append(f'<a href="{escape(part["source"])}" rel="noreferrer">Source code</a>')
        items.append(
            f'<li class="card"><h2>{escape(part["name"])}</h2><p>{escape(part["purpose"])}</p>'
            f"<p>{''.join(links)}</p></li>"
        )
    return "".join(items)


def _parts() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _packaged_texts(say: Say) -> dict[str, list[str]]:
    """The licences and notices that come in the parts' own packages."""
    found = {
        name: [
            path.read_binary()
            for path in installed_files(name) or ()
            if path.name.startswith("LICENSE")
        ]
        for name in ("nonokit", *DEPENDENCIES)
    }
    for wheel in downloads.CALAMINE, downloads.NUMPY, downloads.ONNX_RUNTIME_NOTICES:
        with ZipFile(wheel.path(say)) as archive:
            pattern = r"\.dist-info/licenses/.*[^/]$|^[^/]+/(LICENSE|ThirdPartyNotices\.txt)$"
            names = [name for name in archive.namelist() if re.search(pattern, name)]
            found[wheel.name] = [archive.read(name) for name in names]
    found["libheif"] = [*downloads.LIBHEIF.files(["libheif-wasm/LICENSE"], say).values()]
    return {key: [text.decode() for text in texts] for key, texts in found.items()}


def _crates(wheel: Path) -> list[_Holder]:
    """The Rust libraries in a wheel, from its bill of materials."""
    with ZipFile(wheel) as archive:
        (name,) = (name for name in archive.namelist() if name.endswith(".cyclonedx.json"))
        crates = json.loads(archive.read(name))["components"]
    return [
        _Holder(
            crate["name"],
            crate.get("author", f"The authors of {crate['name']}"),
            crate["licenses"][0]["expression"],
        )
        for crate in crates
    ]


def _license_names(holders: Iterable[_Holder]) -> list[str]:
    expressions = " ".join(holder.license for holder in holders)
    return [*dict.fromkeys(re.sub(_NOT_LICENSES, " ", expressions).split())]


def _standard_texts(names: Sequence[str], say: Say) -> dict[str, str]:
    files = downloads.LICENSE_TEXTS.files([f"licenses/{name}.json" for name in names], say)
    texts = {}
    for name in names:
        text = json.loads(files[f"{name}.json"])["licenseText"]
        # The standard text has a blank for the copyright, which the notice above it fills.
        filled = re.sub(r"(?m)^Copyright \(c\) <year> .*", "Copyright as stated above.", text)
        texts[name] = f"[{name}]\n\n{filled}"
    return texts


def _notice(holders: Iterable[_Holder]) -> str:
    entries = ["This part holds the following code. The text of each licence follows."]
    for piece, owner, license in holders:
        copyright = f"\n  Copyright (c) {owner}" if owner else ""
        entries.append(f"{piece}{copyright}\n  Licence: {license}")
    return "\n\n".join(entries)
