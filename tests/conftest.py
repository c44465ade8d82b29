import pytest
from hypothesis import HealthCheck, settings

from tests.support.board import ENCODER_BUILD, PlayedBoard
from tests.support.daemon import LiveSim

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# These import libraries that `make test` does not install, so they run only when they are named.
collect_ignore = ["browser", "hardware"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "broker" in item.fixturenames:
            item.add_marker("broker")


@pytest.fixture(autouse=True)
def own_places(tmp_path_factory, monkeypatch):
    """Keeps tests away from the developer's own settings and games."""
    home = tmp_path_factory.mktemp("places")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))


@pytest.fixture
def board():
    """The reference build, which stores nothing."""
    return PlayedBoard()


@pytest.fixture
def stored_board(tmp_path):
    played = PlayedBoard(data_dir=tmp_path / "data")
    yield played
    played.database.close()


@pytest.fixture(params=["", ENCODER_BUILD], ids=["colour buttons", "encoder"])
def any_build(request, tmp_path):
    """A board that stores its games, on each of the two ways to choose a colour."""
    played = PlayedBoard(request.param, data_dir=tmp_path / "data")
    yield played
    played.database.close()


@pytest.fixture
def live_sim(tmp_path):
    """Starts `pegboard sim` with the given flags, and stops it after the test."""
    started = []

    def start(*flags, data_dir=tmp_path / "data", **options):
        started.append(LiveSim(data_dir, *flags, **options))
        return started[-1]

    yield start
    for sim in started:
        if sim.process.returncode is None:
            sim.stop()
