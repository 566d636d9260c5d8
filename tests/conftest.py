"""Plain `pytest` runs the quick tests. With a path, `-m` or `-k`, it runs all that those select."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from nonokit.engine.solver import Solver
from tests.support.waiting import Engines

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")

# The tests start the command hundreds of times, and each start would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# Every test that needs npm or a browser uses one of these, which tests/web/conftest.py defines.
SLOW_FIXTURES = {"site", "chromium"}
QUICK = "not slow"


def pytest_configure(config):
    has_paths = config.args_source is pytest.Config.ArgsSource.ARGS
    if not (has_paths or config.option.markexpr or config.option.keyword):
        config.option.markexpr = QUICK


def pytest_report_header(config):
    if config.option.markexpr == QUICK:
        return "These are the quick tests. `pytest -m slow` runs the rest, and `pytest tests` all."
    return None


@pytest.hookimpl(tryfirst=True)  # The marks must be there before pytest selects by them.
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


def pytest_xdist_auto_num_workers(config):
    """Runs named files in this process, which starts sooner and is easier to debug."""
    if all(Path(name.partition("::")[0]).is_file() for name in config.args):
        return 0
    return None


@pytest.fixture(params=["native", "python"])
def engine(request):
    return request.param


@pytest.fixture
def engines(monkeypatch):
    return Engines(monkeypatch, Solver)
