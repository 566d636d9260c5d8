"""The advice for an optional package that is missing."""

import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from nonokit import MissingExtraError
from nonokit.extras import require

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
PYTHONS = [name.split()[-1] for name in PROJECT["classifiers"] if "Python :: 3." in name]


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("extra", ["pictures", "print", "scan", "cluster", "web"])
def test_installing_is_advised_only_where_the_whole_extra_installs(extra, python, monkeypatch):
    needs = list(map(Requirement, PROJECT["optional-dependencies"][extra]))
    with monkeypatch.context() as patch, pytest.raises(MissingExtraError) as raised:
        patch.setattr(sys, "version_info", (*map(int, python.split(".")), 0))
        require("no_such_module", extra)
    message = str(raised.value)
    if all(not need.marker or need.marker.evaluate({"python_version": python}) for need in needs):
        assert all(need.name in message.partition("pip install ")[2] for need in needs)
    else:
        assert message.endswith(f"[{extra}] extra, which installs only on Python 3.14 or older")
