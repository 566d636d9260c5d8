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


@pytest.fixture(params=["native", "python"])
def engine(request):
    return request.param


@pytest.fixture
def engines(monkeypatch):
    return Engines(monkeypatch, Solver)
